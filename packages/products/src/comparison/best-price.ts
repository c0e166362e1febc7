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

/** The least and the most that one store asks for a product. */
interface StoreRange {
  source: string;
  low: number;
  high: number;
}

/** Only prices in the same market say anything of each other. */
const marketOf = (quote: Quote) => `${quote.currency} ${isNew(quote)}`;

function storeRanges(quotes: Quote[], market: string): StoreRange[] {
  const ranges = new Map<string, StoreRange>();

  for (const quote of quotes) {
    if (quote.price === null || quote.priceKind !== 'outright' || marketOf(quote) !== market) continue;

    const { source } = quote;
    const price = Number(quote.price);
    const { low = price, high = price } = ranges.get(source) ?? {};
    ranges.set(source, { source, low: Math.min(low, price), high: Math.max(high, price) });
  }

  return [...ranges.values()];
}

/**
 * Far below what half the stores ask, or far above what most do. Where the stores are evenly divided the low price
 * gives way, since a shop will take too much money but will not honour a slipped decimal point.
 */
function isOutlier(quote: Quote, stores: StoreRange[]): boolean {
  const price = Number(quote.price);
  const others = stores.filter(({ source }) => source !== quote.source);
  const far = others.length > 1 ? FAR.fromSeveral : FAR.fromOne;
  const half = (others.length + 1) / 2;

  return (
    others.filter(({ low }) => low / price > far).length >= half ||
    others.filter(({ high }) => high / price < 1 / far).length > half
  );
}

/** False if these prices lie so close together that no mix of them has an outlier. */
export function mayHoldOutlier(prices: Pick<Quote, 'price'>[]): boolean {
  const amounts = prices.flatMap(({ price }) => (price === null ? [] : Number(price)));
  const least = amounts.reduce((a, b) => Math.min(a, b), Infinity);

  return amounts.some((amount) => amount / least >= FAR.fromSeveral);
}

/** Given all of a product's quotes, tells why a shopper cannot be expected to get it for one of them. */
export function exclusionsAmong(quotes: Quote[]): (quote: Quote) => Exclusion | null {
  const markets = new Map<string, StoreRange[]>();

  return (quote) => {
    if (quote.price === null) return null;
    if (quote.priceKind !== 'outright') return 'contract';

    const market = marketOf(quote);
    if (!markets.has(market)) markets.set(market, storeRanges(quotes, market));

    return isOutlier(quote, markets.get(market)!) ? 'outlier' : null;
  };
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
  const exclusionOf = exclusionsAmong(quotes);
  const ranked = contenders(quotes).filter((quote) => !exclusionOf(quote));
  const byCurrency = [...groupBy(ranked, (quote) => quote.currency).values()] as [Q, ...Q[]][];

  return byCurrency.sort(
    (a, b) => Number(canBeBought(b[0])) - Number(canBeBought(a[0])) || b.length - a.length,
  );
}

/** The head of each currency's ranking, unless it is sold out. */
export function bestToBuy<Q extends Quote>(quotes: Q[]): Map<string, Q> {
  const exclusionOf = exclusionsAmong(quotes);
  const best = new Map<string, Q>();

  for (const quote of contenders(quotes))
    if (!best.has(quote.currency!) && canBeBought(quote) && !exclusionOf(quote))
      best.set(quote.currency!, quote);

  return best;
}
