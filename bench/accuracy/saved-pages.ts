import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import wcxbOffers from './wcxb-offers.json' with { type: 'json' };

/** A label that is missing is unknown. An empty list says that the page has none. */
export interface Labels {
  isProduct: boolean;
  /** Each of them is a right answer. */
  prices?: number[];
  currency?: string;
  soldOut?: boolean;
  skus?: string[];
  gtins?: string[];
}

export interface SavedPage extends Labels {
  id: string;
  set: 'zyte' | 'wcxb' | 'shops' | 'tr-pl';
  /** The shop's name in its host, so that its sites for several countries, which share their templates, are one. */
  shop: string;
  url: string | null;
  bytes: Buffer;
  /** The page plainly contradicts its label. Figures count it all the same, but nothing is fitted on it. */
  mislabelled: boolean;
}

/** The labels of the Zyte benchmark, whose form the model-labelled sets follow. */
interface OfferLabels {
  price?: string[];
  availability?: string[] | string;
  sku?: string[];
  gtin?: string[] | string;
}

interface ShopLabels {
  id: string;
  url: string;
  kind: 'product' | 'other';
  price: number | null;
  prices?: number[];
  currency: string | null;
  availability: string | null;
}

/**
 * Zyte's labels take the thousands in Rs 23,450, $3.340 and $5.000 for decimals. They call an advertisement that says
 * "NOT SOLD" out of stock, and a page in stock whose markup and Hebrew text both say that it is not.
 */
const MISLABELLED = ['0d1c8923ac06', '3f5c52ae7614', '9f0c6ced874a', 'b4298c1b23f7', 'c9f80eb2d0f9'];

const shopOf = (url: string) =>
  new URL(url).hostname
    .replace(/(?:\.(?:com?|org|net))?\.\w+$/, '')
    .split('.')
    .at(-1)!;

const offerLabels = ({ price = [], availability, sku = [], gtin }: OfferLabels) =>
  ({
    prices: price.map(Number),
    soldOut: availability && [availability].flat().includes('OutOfStock'),
    skus: sku,
    gtins: gtin && [gtin].flat(),
  }) as Partial<Labels>;

function filesOf(folder: string, set: SavedPage['set']) {
  const root = join(folder, 'product-pages', set);
  const text = (name: string) => readFileSync(join(root, name), 'utf8');

  return {
    root,
    text,
    labels: <Entry>() => Object.entries(JSON.parse(text('labels.json')) as Record<string, Entry>),
    page: (file: string, url: string | null, labels: Labels): SavedPage => ({
      id: `${set}/${file}`,
      set,
      shop: url ? shopOf(url) : file.split(/[-.]/)[1]!,
      url,
      bytes: gunzipSync(readFileSync(join(root, file))),
      mislabelled: MISLABELLED.some((id) => file.includes(id)),
      ...labels,
    }),
  };
}

export function zytePages(folder: string): SavedPage[] {
  const { labels, page } = filesOf(folder, 'zyte');

  return labels<OfferLabels & { url: string }>().map(([id, entry]) =>
    page(`html/${id}.html.gz`, entry.url, { isProduct: true, ...offerLabels(entry) }),
  );
}

function wcxbPages(folder: string): SavedPage[] {
  const { labels, page } = filesOf(folder, 'wcxb');
  const offers = new Map<string, OfferLabels>(Object.entries(wcxbOffers));

  return labels<{ url: string; pageType: string }>().map(([id, { url, pageType }]) => {
    const offer = offers.get(id);

    return page(`${pageType}/${id}.html.gz`, url, {
      isProduct: pageType === 'product',
      ...(offer && offerLabels(offer)),
    });
  });
}

function shopPages(folder: string): SavedPage[] {
  const { text, page } = filesOf(folder, 'shops');
  const entries = text('labels.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as ShopLabels);

  return entries.map(({ id, url, kind, price, prices = [], currency, availability }) =>
    page(`${id}.html.gz`, url, {
      isProduct: kind === 'product',
      prices: price === null ? undefined : [price, ...prices],
      currency: currency ?? undefined,
      soldOut: availability === null ? undefined : availability === 'out_of_stock',
    }),
  );
}

function turkishAndPolishPages(folder: string): SavedPage[] {
  const { root, labels, page } = filesOf(folder, 'tr-pl');
  const listings = readdirSync(root).filter((file) => file.startsWith('listing-'));

  return [
    ...labels<OfferLabels & { currency: string }>().map(([file, entry]) =>
      page(file, null, { isProduct: true, ...offerLabels(entry), currency: entry.currency, skus: undefined }),
    ),
    ...listings.map((file) => page(file, null, { isProduct: false })),
  ];
}

export const savedPages = (folder: string) =>
  [zytePages, wcxbPages, shopPages, turkishAndPolishPages].flatMap((pagesIn) => pagesIn(folder));
