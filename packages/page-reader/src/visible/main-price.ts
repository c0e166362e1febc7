import { type StyleRule, matchesRule } from '../html/style-rules.ts';
import { closest, commonAncestor, textAt, textCount } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import type { ShownPrice } from './prices.ts';
import { isUntaxed } from './tax.ts';

/** The price that the page shows for its product, and the higher one it replaces. */
export interface MainPrice {
  price: ShownPrice;
  former: ShownPrice | null;
}

const COUNT = /^[^\d%]{0,12}[1-9]\d*(?: ?[-–] ?\d+)?[^\d%.,]{0,12}$/;
const TAX = /\b(?:vat|kdv|mwst|tva|iva|btw|dph|gst|tax)\b/i;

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

/** Whether the page announces a reduction, such as -15%, that leads from one amount to the other. */
function isAnnounced({ tree }: Layout, from: ShownPrice, to: ShownPrice): boolean {
  const percent = 100 * (1 - Number(to.amount) / Number(from.amount));
  const first = Math.min(from.position, to.position) - 2;
  const texts = Array.from({ length: 9 }, (_, step) => textAt(tree, first + step));

  // A percentage in a sentence comes with a condition, such as a way of paying.
  const words = texts.filter((text) => text.length <= 16).join(' ');

  return (
    !TAX.test(words) &&
    [...words.matchAll(/(\d+) ?%|% ?(\d+)/g)].some(([, a, b]) => Math.abs(Number(a ?? b) - percent) < 1)
  );
}

const isPaid = (price: ShownPrice) => price.role === 'current' || price.role === 'net';

/** Of two amounts that add up to a third, one is saved: the one with unknown words on it, or else the later. */
function isSaving(price: ShownPrice, beside: ShownPrice[]): boolean {
  const addsUp = (other: ShownPrice) =>
    beside.some((sum) => Math.abs(Number(sum.amount) - Number(price.amount) - Number(other.amount)) < 0.005);

  return beside.some(
    (other) =>
      other.role === 'current' &&
      other.amount !== price.amount &&
      other.score > price.score - 1 &&
      addsUp(other) &&
      (price.worded === other.worded ? price.position > other.position : price.worded),
  );
}

function settledRole(layout: Layout, price: ShownPrice, beside: ShownPrice[]): ShownPrice['role'] {
  const lower = beside.filter(
    (other) => isReduction(price.amount, other.amount) && other.sign === price.sign,
  );

  // A price before tax is the price only where the page gives none with tax.
  if (price.role === 'net') {
    const ratios = beside.filter(isPaid).map((other) => Number(other.amount) / Number(price.amount));
    const hasGross =
      ratios.some((ratio) => ratio > 1 && ratio < 1.3) ||
      beside.some((other) => isUntaxed(price, other) || (other.taxed && other.sign !== price.sign));
    return hasGross ? 'other' : 'current';
  }

  // Whatever a theme calls it, the amount that the price before tax leads to is the one paid.
  if (lower.some((other) => other.role === 'net' && isUntaxed(other, price))) return 'current';

  // Beside a price for members or in the basket only, the "old" price is the one on the shelf.
  // So is the lowest of several that a theme calls old or normal.
  if (price.role === 'former') {
    const isLowest =
      lower.length === 0 &&
      beside.some((other) => other.role === 'former' && isReduction(other.amount, price.amount));
    const isOnShelf = isLowest || lower.some((other) => other.role === 'conditional');

    return isOnShelf && !beside.some(isPaid) ? 'current' : 'former';
  }

  const replaces = (other: ShownPrice) =>
    other.role === 'current' &&
    other.score > price.score - 3 &&
    ((other.promoted && (!price.promoted || other.position > price.position)) ||
      isAnnounced(layout, price, other));

  const isTaxed = (other: ShownPrice) =>
    other.role === 'current' && (other.taxed || !price.promoted) && isUntaxed(price, other);
  if (price.role === 'current' && (beside.some(isTaxed) || (!price.promoted && isSaving(price, beside))))
    return 'other';

  return price.role === 'current' && lower.some(replaces) ? 'former' : price.role;
}

/** Where two likely prices stand together, a style rule may strike the higher out. Only then are the rules read. */
export function withStyles(all: ShownPrice[], strikingRules: () => StyleRule[]): ShownPrice[] {
  const likely = all.filter((price) => price.role === 'current' && price.score > 0).slice(0, 20);
  const doubted = likely.filter((price) =>
    likely.some((other) => isReduction(price.amount, other.amount) && areTogether(price, other)),
  );
  if (doubted.length === 0) return all;

  const rules = strikingRules();
  const isStruck = ({ element }: ShownPrice) =>
    closest(element, 2, (box) => rules.some((rule) => matchesRule(box, rule)));

  return all.map((price) =>
    doubted.includes(price) && isStruck(price) ? { ...price, role: 'former' } : price,
  );
}

/** Settles the roles that depend on the amounts nearby. */
export function settleRoles(layout: Layout, all: ShownPrice[]): ShownPrice[] {
  const best = Math.max(...all.filter(isPaid).map((price) => price.score));

  return all.map((price, i) => {
    // Goods that are sold by weight or length have no other price.
    if (price.role === 'unit' && price.named && price.score > best + 4) return { ...price, role: 'current' };

    const beside = all
      .slice(Math.max(0, i - 4), i + 5)
      .filter((other) => other !== price && areTogether(price, other));

    return { ...price, role: settledRole(layout, price, beside) };
  });
}

export function mainPrice(layout: Layout, all: ShownPrice[], buttons: number[]): MainPrice | null {
  // A title, a price and a button make a whole buy box. What follows it is extras and advertisements.
  const title = layout.titles[0]?.element.firstText ?? Infinity;
  const first = all.find(({ role, position, score }) => role === 'current' && position > title && score > 0);
  const boxEnd = (first && buttons.find((button) => button > first.position)) ?? Infinity;

  const bestPaid = Math.max(...all.filter(isPaid).map((price) => price.score));
  const scored = all
    .filter((price) => price.role === 'current' || price.role === 'former')
    .map((price) => {
      const byButton = buttons.some((button) => button >= price.position - 3 && button - price.position < 40);

      // A buy box may stand far from the title, in a column of its own.
      const remote = byButton ? Math.max(0, layout.distance(price.position) - 4) / 2 : 0;
      const replaces = price.role === 'current' && formerOf(price, all);

      // A lone "original price" is the price: themes give it that name whether or not there is a sale.
      const struck = price.role !== 'former' ? 0 : bestPaid > price.score - 4 ? -4 : -1;
      const late = price.position > boxEnd + 3 ? -2 : 0;
      return {
        ...price,
        score: price.score + (byButton ? 1 : 0) + remote + (replaces ? 1 : 0) + struck + late,
      };
    })
    .sort((a, b) => b.score - a.score);

  const [best] = scored;
  if (!best) return null;

  // Where only a style sheet strikes the old price out, it is the higher of two that stand side by side.
  const lower = scored.find(
    (other) =>
      other.role === 'current' &&
      other.score > best.score - 0.9 &&
      other.position !== best.position &&
      other.sign === best.sign &&
      (best.worded || !other.worded) &&
      (best.trailed || !other.trailed) &&
      Math.abs(other.position - best.position) <= 3 &&
      areTogether(best, other) &&
      Number(other.amount) > Number(best.amount) / 4 &&
      isReduction(best.amount, other.amount) &&
      !layout.placeOf(other.element).hidden &&
      !formerOf(best, all),
  );

  // With a count between them, or a third that is lower still, they are prices for larger quantities.
  const isScale = (second: ShownPrice) =>
    (second.position > best.position + 1 && COUNT.test(textAt(layout.tree, second.position - 1))) ||
    scored.some(
      (third) =>
        third.position > second.position &&
        third.position <= 2 * second.position - best.position &&
        isReduction(second.amount, third.amount) &&
        third.element.className === second.element.className,
    );

  return lower && !isScale(lower)
    ? { price: { ...lower, score: best.score }, former: best }
    : { price: best, former: formerOf(best, all) };
}
