import type { Offer } from './offer/index.ts';

/** What one source on a page, such as its JSON-LD, says of an offer. */
export interface SourceOffer extends Offer {
  /** The shop's own id for a variant, by which an address may select it. */
  variantId?: string | null;
  /** The top of a price range; `price` is then only its bottom. */
  highPrice?: string | null;
  /** The source gives a price of 0: the thing is free, or its price is left to a script. */
  pricedAtZero?: boolean;
  /** The price as written, if it has a dot before three digits, which may be a decimal point or group thousands. */
  dottedPrice?: string | null;
}

/** What one source says of the page's product. */
export interface SourceProduct {
  name: string | null;
  /** The code of the product as a whole, which its variants may not share. */
  sku: string | null;
  offers: SourceOffer[];
}

export const isPriced = (product: SourceProduct) => product.offers.some((offer) => offer.price);

export type Thing = Record<string, unknown>;

export const isThing = (value: unknown): value is Thing =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value == null ? [] : [value];

export const thingsOf = (value: unknown): Thing[] => listOf(value).flat().filter(isThing);

/** `offer`, with what it does not know taken from `other`. */
export function filledFrom(offer: SourceOffer, other: Partial<SourceOffer> | undefined): SourceOffer {
  const filled: Thing = { ...offer };
  for (const key in other) {
    const value = (other as Thing)[key];
    if (value != null && (filled[key] == null || filled[key] === 'unknown')) filled[key] = value;
  }

  return filled as unknown as SourceOffer;
}

/** A variant's full name: its own, if that repeats the product's, else the two together. */
export function variantName(product: string | null, variant: string | null): string | null {
  if (!product || !variant || variant === 'Default Title') return product ?? variant;
  if (product.toLowerCase() === variant.toLowerCase()) return product;

  return variant.length > product.length / 2 && variant.includes(product.slice(0, product.length / 2))
    ? variant
    : `${product} - ${variant}`;
}
