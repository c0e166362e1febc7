import { parseAmount } from './offer/index.ts';
import { taxRateBetween, times } from './price/tax.ts';
import type { SourceOffer } from './source-offer.ts';

/** How many of a store's pages have shown each habit, such as a way of writing numbers. It is plain JSON. */
export type StoreHabits = Record<string, number>;

/** What a store's habits settle. */
export interface Lessons {
  /** The decimal point of markup that writes a price as 1.299. */
  markupPoint: '.' | ',' | null;
  /** What markup's price is multiplied by to give the shown one: 1.2 if it is before 20% tax, 0.01 if in cents. */
  markupFactors: number[];
}

/** Past this count all are halved, so that a store which changes its ways is soon believed. */
const MOST_COUNTED = 64;
const FEWEST_PAGES = 3;
const LEAST_SHARE = 0.2;

/** What is known of a store once some more of its pages have been read. */
export function addHabits(known: StoreHabits | null | undefined, pages: StoreHabits[]): StoreHabits {
  const sum = { ...known };

  for (const [habit, count] of pages.flatMap((page) => Object.entries(page))) {
    sum[habit] = (sum[habit] ?? 0) + count;
    if (sum[habit] > MOST_COUNTED)
      for (const [name, old] of Object.entries(sum)) sum[name] = Math.floor(old / 2);
  }

  return sum;
}

/** What leads from a stated price to the one that is paid, if it is a matter of tax or of cents. */
export function factorBetween(stated: string, paid: string): number | null {
  const rate = taxRateBetween(stated, paid);

  return [1, 0.01].find((factor) => times(stated, factor) === paid) ?? (rate ? (100 + rate) / 100 : null);
}

/** What a page teaches by showing `shown` as the price of an offer in its markup. */
export function habitsIn({ price, dottedPrice }: SourceOffer, shown: string): StoreHabits {
  if (dottedPrice) {
    const point = ['.', ','].find((one) => times(parseAmount(dottedPrice, one) ?? '0', 1) === shown);
    return point ? { [`point ${point}`]: 1 } : {};
  }

  const factor = price && factorBetween(price, shown);
  return factor ? { [`factor ${factor}`]: 1 } : {};
}

/** The values of a habit that enough pages have shown. */
function usual(habits: StoreHabits, kind: string): string[] {
  const counts = Object.entries(habits).filter(([habit]) => habit.startsWith(`${kind} `));
  const pages = counts.reduce((sum, [, count]) => sum + count, 0);

  return counts
    .filter(([, count]) => pages >= FEWEST_PAGES && count >= pages * LEAST_SHARE)
    .map(([habit]) => habit.slice(kind.length + 1))
    .sort();
}

export function lessonsOf(habits: StoreHabits | null | undefined): Lessons {
  const points = usual(habits ?? {}, 'point').join('');
  const factors = usual(habits ?? {}, 'factor').map(Number);

  return {
    markupPoint: points === '.' || points === ',' ? points : null,
    markupFactors: factors.some((factor) => factor !== 1) ? factors : [],
  };
}
