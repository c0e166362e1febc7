import { commonAncestor, textCount } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import type { ShownPrice } from './prices.ts';

/** The price that the page shows for its product, and the higher one it replaces. */
export interface MainPrice {
  price: ShownPrice;
  former: ShownPrice | null;
}

/** Whether two amounts are shown as one price block. */
export function areTogether(a: ShownPrice, b: ShownPrice): boolean {
  return Math.abs(a.position - b.position) <= 8 && textCount(commonAncestor(a.element, b.element)) <= 40;
}

/** A reduction of over nine tenths is more likely two unrelated amounts. */
export function isReduction(from: string, to: string): boolean {
  return Number(to) < Number(from) && Number(to) > Number(from) / 10;
}

export function formerOf(price: ShownPrice, all: ShownPrice[]): ShownPrice | null {
  return (
    all.find(
      (other) =>
        other.role === 'former' && areTogether(price, other) && isReduction(other.amount, price.amount),
    ) ?? null
  );
}

export function mainPrice(layout: Layout, all: ShownPrice[], buttons: number[]): MainPrice | null {
  const scored = all
    .filter((price) => price.role !== 'other')
    .map((price) => {
      const byButton = buttons.some((button) => button >= price.position - 3 && button - price.position < 40);
      const replaces = price.role === 'current' && formerOf(price, all);

      // A lone "original price" is the price: themes give it that name whether or not there is a sale.
      const struck = price.role === 'former' ? -4 : 0;
      return { ...price, score: price.score + (byButton ? 1 : 0) + (replaces ? 1 : 0) + struck };
    })
    .sort((a, b) => b.score - a.score);

  const [best] = scored;
  if (!best) return null;

  // Where only a style sheet strikes the old price out, it is the higher of two that stand side by side.
  const lower = scored.find(
    (other) =>
      other.role === 'current' &&
      other.score > best.score - 1.5 &&
      other.position !== best.position &&
      other.sign === best.sign &&
      Math.abs(other.position - best.position) <= 3 &&
      areTogether(best, other) &&
      Number(other.amount) > Number(best.amount) / 4 &&
      isReduction(best.amount, other.amount) &&
      !layout.placeOf(other.element).hidden &&
      !formerOf(best, all),
  );

  return lower
    ? { price: { ...lower, score: best.score }, former: best }
    : { price: best, former: formerOf(best, all) };
}
