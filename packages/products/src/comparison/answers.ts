import type { Availability } from '../offer/offer.ts';

// What the product API answers. Money is a decimal string, times are ISO 8601 and unknown is null.

export interface Licence {
  name: string;
  url?: string;
}

/** The offers in one currency. Prices in different currencies are never compared. */
export interface PriceRange {
  currency: string;
  /** The first offer of the ranking: the cheapest in stock, else the cheapest. */
  price: string;
  availability: Availability;
  store: string;
  licence: Licence | null;
  offerCount: number;
}

export interface ProductSummary {
  id: number;
  name: string;
  brand: string | null;
  gtin: string | null;
  image: string | null;
  storeCount: number;
  /** The currency with the most offers first. Empty when no current offer has a price. */
  best: PriceRange[];
}

export interface SearchAnswer {
  products: ProductSummary[];
  /** The words that were searched for instead, when the query had a typo. */
  correctedTo: string | null;
  /** The `offset` of the next page. */
  nextOffset: number | null;
}

export interface ComparedOffer {
  id: number;
  source: string;
  store: string;
  url: string;
  name: string;
  price: string | null;
  listPrice: string | null;
  currency: string | null;
  availability: Availability;
  shipping: string | null;
  seller: string | null;
  condition: string | null;
  seenAt: string;
  /** Long overdue for a visit. It is listed last and counts toward nothing. */
  stale: boolean;
  /** Why it belongs to this product. */
  matchReason: string | null;
  licence: Licence | null;
}

export interface LowestPrice {
  currency: string;
  price: string;
  store: string;
  offerId: number;
}

export interface ProductAnswer extends ProductSummary {
  /** Grouped by currency in the order of `best`; within one, in stock first and then cheapest first. */
  offers: ComparedOffer[];
  /** One per currency: the lowest price at which it could be bought. */
  lowest30Days: LowestPrice[];
}

export interface PricePoint {
  price: string | null;
  listPrice: string | null;
  currency: string | null;
  availability: Availability;
  since: string;
}

export interface OfferHistory {
  offerId: number;
  source: string;
  store: string;
  licence: Licence | null;
  /** Oldest first. Each holds until the next, and the last until `seenAt`. The first may predate the period. */
  prices: PricePoint[];
  seenAt: string;
}

export interface HistoryAnswer {
  productId: number;
  offers: OfferHistory[];
}
