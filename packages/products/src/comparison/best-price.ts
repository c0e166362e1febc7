// The one rule for a product's best price. The ranking, the cards, the 30-day low and the alerts all ask it.
import { groupBy } from '@mannerly/platform';
import type { Availability } from '@mannerly/page-reader/offer';
import type { PriceKind } from '../offers/fields.ts';

/** What one offer asks at one moment. */
export interface Quote {
  /** The offer's. */
  id: number;
  source: string;
  price: string | null;
  currency: string | null;
  availability: Availability;
  condition: string | null;
  priceKind: PriceKind;
  /** False once it is withdrawn or stale. Its last price then only helps to tell whether another's is plausible. */
  isCurrent: boolean;
}

export const EXCLUSIONS = ['contract', 'outlier'] as const;
export type Exclusion = (typeof EXCLUSIONS)[number];

/** "Far" is over this many times dearer. It takes more when it is one store's word against another's. */
const FAR = { fromSeveral: 5, fromOne: 8 };

const STOCK_ORDER: Record<Availability, number> = { in_stock: 0, unknown: 1, preorder: 2, out_of_stock: 3 };

const hasPrice = (quote: Quote) => quote.price !== null && quote.currency !== null;
export const isNew = (quote: Pick<Quote, 'condition'>) => (quote.condition ?? 'new') === 'new';

export function canBeBought(quote: Pick<Quote, 'price' | 'availability'>): boolean {
  return quote.price !== null && quote.availability !== 'out_of_stock';
}

/**
 * Far below what half the stores ask, or far above what most do. Where the stores are evenly divided the low price
 * gives way, since a shop will take too much money but will not honour a slipped decimal point.
 */
function isOutlier(quote: Quote, quotes: Quote[]): boolean {
  const comparable = quotes.filter(
    (other) =>
      other.source !== quote.source &&
      other.price !== null &&
      other.currency === quote.currency &&
      other.priceKind === 'outright' &&
      isNew(other) === isNew(quote),
  );
  const otherStores = [...groupBy(comparable, (other) => other.source).values()];
  const far = otherStores.length > 1 ? FAR.fromSeveral : FAR.fromOne;
  const half = (otherStores.length + 1) / 2;
  const storesWhere = (holds: (ratio: number) => boolean) =>
    otherStores.filter((offers) => offers.every(({ price }) => holds(Number(price) / Number(quote.price))));

  return (
    storesWhere((ratio) => ratio > far).length >= half ||
    storesWhere((ratio) => ratio < 1 / far).length > half
  );
}

/** Why a shopper cannot be expected to get the product for this price. `quotes` are all of the product's. */
export function exclusionOf(quote: Quote, quotes: Quote[]): Exclusion | null {
  if (quote.price === null) return null;
  if (quote.priceKind !== 'outright') return 'contract';

  return isOutlier(quote, quotes) ? 'outlier' : null;
}

/** In stock first, then cheapest first. An unsure reading and a struck price come here with no price. */
function contenders<Q extends Quote>(quotes: Q[]): Q[] {
  return quotes
    .filter((quote) => quote.isCurrent && hasPrice(quote))
    .sort(
      (a, b) =>
        STOCK_ORDER[a.availability] - STOCK_ORDER[b.availability] ||
        Number(a.price) - Number(b.price) ||
        a.id - b.id,
    );
}

/** A ranking for each currency. Those in which the product can be bought come first, and then the longest. */
export function rankings<Q extends Quote>(quotes: Q[]): [best: Q, ...others: Q[]][] {
  const ranked = contenders(quotes).filter((quote) => !exclusionOf(quote, quotes));
  const byCurrency = [...groupBy(ranked, (quote) => quote.currency).values()] as [Q, ...Q[]][];

  return byCurrency.sort(
    (a, b) => Number(canBeBought(b[0])) - Number(canBeBought(a[0])) || b.length - a.length,
  );
}

/** The head of each currency's ranking, unless it is sold out. */
export function bestToBuy<Q extends Quote>(quotes: Q[]): Map<string, Q> {
  const best = new Map<string, Q>();

  for (const quote of contenders(quotes))
    if (!best.has(quote.currency!) && canBeBought(quote) && !exclusionOf(quote, quotes))
      best.set(quote.currency!, quote);

  return best;
}
