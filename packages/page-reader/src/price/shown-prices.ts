import { type StyleRule, matchesRule } from '../html/style-rules.ts';
import { isInside } from '../html/tree.ts';
import { type Weights, noticed, scoreOf } from '../scoring/scorer.ts';
import type { Layout } from '../visible/layout.ts';
import type { ShownAmount } from '../visible/prices.ts';
import { compare, isReduction, looksLike, neighboursOf } from './neighbours.ts';

/** A shown amount with all its features. */
export interface ShownPrice extends ShownAmount {
  /** The earlier price that it replaces. */
  former: string | null;
  /** The log odds that it is the price and that the page does not lack one, by looks alone. */
  score: number;
}

const NEAR_TITLE = 5;

const isInView = ({ role, features }: ShownAmount) =>
  role === 'current' &&
  !features.inAttribute &&
  !features.hidden &&
  !features.inSurroundings &&
  !features.inOverlay;

const isPlausible = (price: ShownAmount) =>
  isInView(price) &&
  (
    ['midSentence', 'longLine', 'inChoice', 'likeModelName', 'wordsForCurrency', 'nearDeliveryWords'] as const
  ).every((flaw) => !price.features[flaw]);

/** Where two prices stand together, a style rule may strike the higher out. Only then are the rules read. */
function withStyles(all: ShownAmount[], strikingRules: () => StyleRule[]): ShownAmount[] {
  let rules: StyleRule[] | undefined;

  return all.map((price, index) => {
    const isStruck =
      isInView(price) &&
      price.distance < NEAR_TITLE &&
      neighboursOf(all, index).some((other) => isInView(other) && isReduction(price, other)) &&
      isInside(price.element, 2, (box) => (rules ??= strikingRules()).some((rule) => matchesRule(box, rule)));

    return isStruck ? { ...price, role: 'former' } : price;
  });
}

/** Adds the features that depend on the rest of the page, and scores each amount. */
export function weighShown(
  layout: Layout,
  found: ShownAmount[],
  buttons: number[],
  page: { strikingRules: () => StyleRule[]; weights: Weights },
): ShownPrice[] {
  const all = withStyles(found, page.strikingRules);
  const plausible = all.filter(isPlausible);
  const nearTitle = plausible.filter(({ distance }) => distance < NEAR_TITLE);

  // A title, a price and a button make a whole buy box. What follows it is extras and advertisements.
  const title = layout.titles[0]?.element.firstText ?? Infinity;
  const first = plausible.find(({ position }) => position > title);
  const boxEnd =
    (first && nearTitle.includes(first) && buttons.find((at) => at > first.position)) || Infinity;
  const highest = Math.max(
    0,
    ...nearTitle.map(({ amount, features }) => (features.inPriceBox ? Number(amount) : 0)),
  );

  return all.map((price, index) => {
    const { role, position, amount } = price;
    const { features: compared, former } = compare(layout, price, neighboursOf(all, index));
    const byButton = buttons.some((button) => button >= position - 3 && button - position < 40);
    const around = all.slice(Math.max(0, index - 6), index + 7);
    const alike = around.filter((other) => other.amount !== amount && looksLike(other, price));

    const placed = {
      former: role === 'former',
      net: role === 'net',
      conditional: role === 'conditional',
      unit: role === 'unit',
      other: role === 'other',
      onlyByMeasure: role === 'unit' && price.features.inPriceBox && highest === 0,
      firstAfterTitle: price === first,
      byButton,
      farButByButton: byButton && (position > title || alike.length < 3) && Math.max(0, price.distance - 4),
      afterBuyBox: position > boxEnd + 3,
      oneOfMany: alike.length >= 3,
      laterOfLike: !former && alike.some((other) => other.position < position && plausible.includes(other)),
      alone: nearTitle.includes(price) && nearTitle.every((other) => other.amount === amount),
      small: Number(amount) < highest / 4,
      repeated: around.some((other) => other.amount === amount && other.position !== position),
    };
    const features = { ...price.features, ...noticed(compared), ...noticed(placed) };

    return {
      ...price,
      features,
      former: former?.amount ?? null,
      score: scoreOf(features, page.weights.price),
    };
  });
}
