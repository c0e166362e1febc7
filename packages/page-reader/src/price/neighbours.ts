import { commonAncestor, textAt, textCount } from '../html/tree.ts';
import type { Layout } from '../visible/layout.ts';
import type { ShownAmount } from '../visible/prices.ts';
import type { PriceFeatures } from './features.ts';
import { isUntaxed } from './tax.ts';

const COUNT = /^[^\d%]{0,12}[1-9]\d*(?: ?[-–] ?\d+)?[^\d%.,]{0,12}$/;
const TAX = /\b(?:vat|kdv|mwst|tva|iva|btw|dph|gst|tax)\b/i;

const sharedTexts = (a: ShownAmount, b: ShownAmount) => textCount(commonAncestor(a.element, b.element));

/** The other amounts in the same price block as the one at `index`. */
export function neighboursOf(all: ShownAmount[], index: number): ShownAmount[] {
  const price = all[index]!;

  return all
    .slice(Math.max(0, index - 4), index + 5)
    .filter(
      (other) =>
        other.amount !== price.amount &&
        Math.abs(other.position - price.position) <= 8 &&
        sharedTexts(price, other) <= 40,
    );
}

/** A reduction of over nine tenths is more likely two unrelated amounts. */
export const isReduction = (from: ShownAmount, to: ShownAmount) =>
  Number(to.amount) < Number(from.amount) && Number(to.amount) > Number(from.amount) / 10;

/** Whether two amounts are drawn by the same piece of template. */
export const looksLike = ({ element: a }: ShownAmount, { element: b }: ShownAmount) =>
  a.className === b.className && a.parent?.className === b.parent?.className;

const isCurrent = ({ role }: ShownAmount) => role === 'current';
const isPaid = ({ role }: ShownAmount) => role === 'current' || role === 'net';

const lacksTaxOf = (net: ShownAmount, gross: ShownAmount) =>
  !net.features.taxed &&
  isUntaxed(net.amount, gross.amount, {
    speaksOfTax: net.role === 'net' || !!gross.features.taxed,
    inYen: /[円¥￥]/.test(gross.sign ?? ''),
  });

/** Whether an amount is as plain to see as another, so that it can say something against it. */
const isAsPlain = ({ features: a }: ShownAmount, { features: b }: ShownAmount) =>
  (
    [
      'hidden',
      'inChoice',
      'inOverlay',
      'inFeeBox',
      'midSentence',
      'bracketed',
      'longLine',
      'noCurrency',
    ] as const
  ).every((flaw) => !a[flaw] || b[flaw]);

/** Whether the page announces a reduction, such as -15%, that leads from one amount to the other. */
function isAnnounced({ tree }: Layout, from: ShownAmount, to: ShownAmount): boolean {
  const percent = 100 * (1 - Number(to.amount) / Number(from.amount));
  const first = Math.min(from.position, to.position) - 2;
  const texts = Array.from({ length: 9 }, (_, step) => textAt(tree, first + step));

  // A percentage in a sentence comes with a condition, such as a way of paying.
  return texts.some(
    (text, i) =>
      text.length <= 16 &&
      [...`${text} ${texts[i + 1] === '%' ? '%' : ''}`.matchAll(/(\d+) ?%|% ?(\d+)/g)].some(
        ([, a, b]) => Math.abs(Number(a ?? b) - percent) < 1,
      ) &&
      !TAX.test(`${text} ${texts[i + 1]}`),
  );
}

/** Whether the page says that `now` has taken the place of `old`. A struck amount belongs to the price closest to it. */
function replaces(layout: Layout, now: ShownAmount, old: ShownAmount, block: ShownAmount[]): boolean {
  if (!isPaid(now) || !isReduction(old, now)) return false;
  if (old.role === 'former')
    return !block.some(
      (other) =>
        isCurrent(other) && isReduction(old, other) && sharedTexts(old, other) < sharedTexts(old, now),
    );

  const isPromoted = now.features.promoted && (!old.features.promoted || now.position > old.position);
  return (
    isCurrent(old) &&
    isCurrent(now) &&
    old.sign === now.sign &&
    isAsPlain(now, old) &&
    (!!isPromoted || isAnnounced(layout, old, now))
  );
}

/** With a count between them, or a third that is lower still, two amounts are prices for different quantities. */
function isScale({ tree }: Layout, first: ShownAmount, second: ShownAmount, block: ShownAmount[]): boolean {
  const isStep = (a: ShownAmount, b: ShownAmount) =>
    isCurrent(a) && isCurrent(b) && b.position > a.position && isReduction(a, b);
  const isAlike = (other: ShownAmount) => other.element.className === second.element.className;

  return (
    isStep(first, second) &&
    ((second.position > first.position + 1 && COUNT.test(textAt(tree, second.position - 1))) ||
      block.some(
        (third) =>
          isAlike(third) &&
          (isStep(second, third) || isStep(third, first) || (isStep(first, third) && isStep(third, second))),
      ))
  );
}

/** Where only a linked style sheet strikes the old price out, it is the higher of two that stand side by side. */
function arePair(layout: Layout, high: ShownAmount, low: ShownAmount, block: ShownAmount[]): boolean {
  const [a, b] = [high.features, low.features];

  return (
    isCurrent(high) &&
    isCurrent(low) &&
    isReduction(high, low) &&
    Number(low.amount) > Number(high.amount) / 4 &&
    high.sign === low.sign &&
    high.position !== low.position &&
    Math.abs(high.position - low.position) <= 3 &&
    (high.position < low.position || !looksLike(high, low)) &&
    isAsPlain(low, high) &&
    (['unknownWordsBefore', 'unknownWordsAfter', 'perSomething'] as const).every(
      (flaw) => !b[flaw] || a[flaw],
    ) &&
    (['inPriceElement', 'prominent', 'markedAsPrice'] as const).every((merit) => !a[merit] || b[merit]) &&
    !lacksTaxOf(low, high) &&
    !isSaving(
      low,
      [high, ...block].filter((other) => other !== low),
    ) &&
    !isScale(layout, high, low, block) &&
    !block.some((other) => other.role === 'former' && isReduction(other, high))
  );
}

/** Of two amounts that add up to a third, one is saved: the one with unknown words on it, or else the later. */
function isSaving(price: ShownAmount, beside: ShownAmount[]): boolean {
  const isWorded = ({ features }: ShownAmount) => !!features.unknownWordsBefore;
  const addsUp = (other: ShownAmount) =>
    beside.some((sum) => Math.abs(Number(sum.amount) - Number(price.amount) - Number(other.amount)) < 0.005);

  return beside.some(
    (other) =>
      isCurrent(other) &&
      isAsPlain(other, price) &&
      addsUp(other) &&
      (isWorded(price) === isWorded(other) ? price.position > other.position : isWorded(price)),
  );
}

/** Whether `gross` is what a shopper pays where the page shows `net`, perhaps in another currency. */
function isGrossOf(gross: ShownAmount, net: ShownAmount): boolean {
  const ratio = Number(gross.amount) / Number(net.amount);
  if (net.role !== 'net')
    return isCurrent(gross) && (!!gross.features.taxed || !net.features.promoted) && lacksTaxOf(net, gross);

  if (gross.sign === net.sign)
    return lacksTaxOf(net, gross) || (isCurrent(gross) && ratio > 1 && ratio < 1.3);

  // A shop that buys in dollars shows them before tax, and its own currency with tax.
  const { taxed, inPriceElement } = gross.features;
  return (
    lacksTaxOf(net, gross) ||
    (isCurrent(gross) && !!taxed) ||
    (!!inPriceElement && !!gross.sign && !!net.sign && ratio > 3)
  );
}

/** What the amounts `beside` one say about it, and the earlier price that it replaces. */
export function compare(
  layout: Layout,
  price: ShownAmount,
  beside: ShownAmount[],
): { features: PriceFeatures; former: ShownAmount | null } {
  if (beside.length === 0) return { features: {}, former: null };

  const isFormer = price.role === 'former';
  const gap = ({ position }: ShownAmount) => Math.abs(position - price.position);
  const [replaced] = beside
    .filter((other) => replaces(layout, price, other, beside))
    .sort((a, b) => gap(a) - gap(b));
  const higher = beside.find((other) => arePair(layout, other, price, beside));
  const lower = beside.filter((other) => isReduction(price, other));

  // Beside a price for members or in the basket only, the "old" price is the one on the shelf.
  // So is the lowest of several that a theme calls old or normal.
  const stillHigher = beside.find((other) => other.role === 'former' && isReduction(other, price));
  const onTheShelf =
    isFormer &&
    !beside.some(isPaid) &&
    (lower.length === 0 ? !!stillHigher : lower.some((other) => other.role === 'conditional'));
  const withTax = beside.some((other) => isGrossOf(price, other));

  return {
    former: replaced ?? higher ?? ((onTheShelf && stillHigher) || null),
    features: {
      replacesFormer: !!replaced,
      replaced:
        !withTax &&
        lower.some(
          (other) =>
            replaces(layout, other, price, beside) || (other.role === 'former' && !beside.some(isPaid)),
        ),
      higherOfTwo: lower.some((other) => arePair(layout, price, other, beside)),
      lowerOfTwo: !!higher,
      formerBesideCurrent: isFormer && !withTax && !onTheShelf,
      onTheShelf,
      withoutTax: beside.some((other) => isGrossOf(other, price)),
      withTax,
      saving: isCurrent(price) && !price.features.promoted && isSaving(price, beside),
      forLargerQuantity: beside.some((other) => isScale(layout, other, price, beside)),
    },
  };
}
