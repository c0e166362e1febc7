import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Offer, gtinKey } from '../../packages/page-reader/src/offer/index.ts';
import { excerptsOf } from '../../packages/page-reader/src/html/excerpt.ts';
import { readPage } from '../../packages/page-reader/src/index.ts';
import { readExcerpt } from '../../packages/page-reader/src/read-excerpt.ts';
import { type Answer, type Figure, score, share } from './figure.ts';
import { type SavedPage, savedPages } from './saved-pages.ts';
import wcxbOffers from './wcxb-offers.json' with { type: 'json' };

interface OfferLabels {
  url?: string;
  price?: string[];
  availability?: string[];
  sku?: string[];
  gtin?: string[];
}

interface TypeLabels {
  url: string;
  pageType: string;
}

function mainOffer({ bytes, url }: Pick<SavedPage<unknown>, 'bytes' | 'url'>): Offer | null {
  const reading = readPage({ bytes, url });

  return reading.kind === 'product' ? (reading.offers[0] ?? null) : null;
}

const stockLabel = (offer: Offer | null) =>
  offer?.availability === 'out_of_stock' ? 'OutOfStock' : 'InStock';

function offerFigures(pages: SavedPage<OfferLabels>[]): Figure[] {
  const read = pages.map((page) => ({ labels: page.labels, offer: mainOffer(page) }));
  const soldOut = read.filter(({ labels }) => labels.availability?.includes('OutOfStock'));
  const barcoded = read.filter(({ labels }) => labels.gtin);

  return [
    score(
      'price F1',
      read.map(({ labels, offer }) => [offer?.price ? Number(offer.price) : null, labels.price?.map(Number)]),
    ),
    score(
      'availability F1',
      read.map(({ labels, offer }) => [stockLabel(offer), labels.availability]),
    ),
    share(
      'sold-out pages found',
      soldOut.map(({ offer }) => offer?.availability === 'out_of_stock'),
    ),
    score(
      'SKU F1',
      read.map(({ labels, offer }) => [offer?.sku, labels.sku]),
    ),
    share(
      'labelled barcodes found',
      barcoded.map(
        ({ labels, offer }) => !!offer?.gtin && !!labels.gtin?.map(gtinKey).includes(gtinKey(offer.gtin)),
      ),
    ),
  ];
}

function withoutMarkup(bytes: Buffer): Buffer {
  const html = bytes
    .toString('latin1')
    .replace(/<script[^>]*ld\+json.*?<\/script>/gis, '')
    .replace(/<meta[^>]*["'](?:og|product):(?!title|image)[^>]*>/gi, '')
    .replace(/\s(?:itemprop|itemtype|typeof)=(?:"[^"]*"|'[^']*')|\sitemscope/gi, '');

  return Buffer.from(html, 'latin1');
}

function typeFigures(pages: SavedPage<TypeLabels>[]): Figure[] {
  const products = pages.filter((page) => page.labels.pageType === 'product');
  const listings = pages.filter((page) => page.labels.pageType !== 'product');

  // These pages have no price labels, so the price that their markup gives is the answer.
  const stripped = products.flatMap((page): Answer<string>[] => {
    const { price, priceSource } = mainOffer(page) ?? {};
    const isMarked = price && /json-ld|microdata|rdfa|opengraph/.test(priceSource ?? '');

    return isMarked ? [[mainOffer({ ...page, bytes: withoutMarkup(page.bytes) })?.price, [price]]] : [];
  });

  return [
    share(
      'listings that yield no offer',
      listings.map((page) => !mainOffer(page)),
    ),
    share(
      'product pages that yield an offer',
      products.map((page) => !!mainOffer(page)),
    ),
    score('price F1 with the markup stripped', stripped),
  ];
}

/** The product pages of WCXB's held-out hosts, with model-labelled offers. */
function withOfferLabels(pages: SavedPage<unknown>[]): SavedPage<OfferLabels>[] {
  const labelsOf = new Map<string, OfferLabels>(Object.entries(wcxbOffers));

  return pages.flatMap((page) => {
    const labels = labelsOf.get(page.id);

    return labels ? { ...page, labels } : [];
  });
}

function bySplit<Labels>(
  set: string,
  pages: SavedPage<Labels>[],
  figuresOf: (pages: SavedPage<Labels>[]) => Figure[],
): Figure[] {
  return [false, true].flatMap((heldOut) =>
    figuresOf(pages.filter((page) => page.heldOut === heldOut))
      .filter((figure) => !Number.isNaN(figure.value))
      .map((figure) => ({
        ...figure,
        name: `${set}, ${heldOut ? 'held-out hosts' : 'tuning hosts'}: ${figure.name}`,
      })),
  );
}

function turkishAndPolish(folder: string): Figure {
  type Labels = { url?: string; price: string[]; currency: string; availability: string };

  const results = savedPages<Labels>(folder, 'tr-pl', (id) => id).map((page) => {
    const { price, currency, availability } = page.labels;
    const offer = mainOffer(page);

    return (
      price.map(Number).includes(Number(offer?.price)) &&
      offer?.currency === currency &&
      stockLabel(offer) === availability
    );
  });

  return share('Turkish and Polish pages read right', results);
}

function turkishListings(folder: string): Figure {
  const root = join(folder, 'product-pages/tr-pl');
  const files = readdirSync(root).filter((name) => name.startsWith('listing-'));

  return share(
    'Turkish listings that yield no offer',
    files.map((name) => !mainOffer({ bytes: gunzipSync(readFileSync(join(root, name))), url: null })),
  );
}

/** Whether the usual reading, of the region around the title, agrees with a reading of the whole page. */
function regionAgrees({ bytes, url }: SavedPage<unknown>): boolean {
  const readings = [
    readPage({ bytes, url }),
    readExcerpt(excerptsOf(bytes, null).at('whole'), { url }).reading,
  ];

  const [region, whole] = readings.map((reading) => {
    const offers = reading.kind === 'product' ? reading.offers : [];

    return JSON.stringify(
      offers.map(({ price, listPrice, currency, availability }) => [
        price,
        listPrice,
        currency,
        availability,
      ]),
    );
  });

  return region === whole;
}

export function productPages(folder: string): Figure[] {
  const zyte = savedPages<OfferLabels>(folder, 'zyte', (id) => `html/${id}.html.gz`);
  const wcxb = savedPages<TypeLabels>(folder, 'wcxb', (id, labels) => `${labels.pageType}/${id}.html.gz`);

  return [
    ...bySplit('Zyte', zyte, offerFigures),
    ...bySplit('WCXB', wcxb, typeFigures),
    ...bySplit('WCXB', withOfferLabels(wcxb), offerFigures),
    turkishAndPolish(folder),
    turkishListings(folder),
    share('same prices and stock as from the whole page', [...zyte, ...wcxb].map(regionAgrees)),
  ];
}
