import { decodeText } from '@mannerly/net/text';
import {
  BLANK_OFFER,
  type Offer,
  parseAvailability,
  parseCurrency,
  parseGtin,
  parseMachinePrice,
} from '../offer/index.ts';
import type { StoreSelectors } from './store-selectors.ts';

export interface PageInput {
  bytes: Buffer;
  url: string | null;
  contentType?: string | null;
  selectors?: StoreSelectors;
  /** The store's currency, for pages that do not say. */
  currency?: string | null;
}

export type PageReading = { kind: 'product'; offers: Offer[] } | { kind: 'not-product'; reason: string };

type Thing = Record<string, unknown>;

const things = (value: unknown) =>
  [value].flat().filter((v): v is Thing => typeof v === 'object' && v !== null);
const text = (value: unknown) => (typeof value === 'string' ? value : null);

function parsed(json: string): Thing[] {
  try {
    return things(JSON.parse(json)).flatMap((thing) => things(thing['@graph'] ?? thing));
  } catch {
    return [];
  }
}

export function readPage(page: PageInput): PageReading {
  const scripts = decodeText(page.bytes, page.contentType).matchAll(/ld\+json[^>]*>(.*?)<\/script/gs);
  const product = [...scripts]
    .flatMap((script) => parsed(script[1] ?? ''))
    .find((t) => t['@type'] === 'Product');
  if (!product) return { kind: 'not-product', reason: 'no product data' };

  const offers = things(product.offers).map((offer) => ({
    ...BLANK_OFFER,
    url: page.url,
    name: text(product.name),
    price: parseMachinePrice(offer.price),
    currency: parseCurrency(offer.priceCurrency) ?? page.currency ?? null,
    availability: parseAvailability(offer.availability),
    gtin: parseGtin(product.gtin13 ?? product.gtin),
    sku: text(offer.sku ?? product.sku),
    image: text(product.image),
    priceSource: 'json-ld',
  }));

  return offers.length > 0 ? { kind: 'product', offers } : { kind: 'not-product', reason: 'no product data' };
}
