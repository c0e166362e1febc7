import type { Evidence } from '../evidence.ts';
import { type Lessons, lessonsOf } from '../habits.ts';
import { isInside, textAt, textCount } from '../html/tree.ts';
import { groupsWithDots } from '../offer/currency.ts';
import { parseAmount, parseCurrency, parseShownPrice } from '../offer/index.ts';
import type { SourceOffer } from '../source-offer.ts';
import { amountsIn } from '../visible/price-text.ts';
import type { VisiblePage } from '../visible/visible-page.ts';
import { NAMED } from '../visible/vocabulary.ts';
import type { PriceFeatures } from './features.ts';
import type { ShownPrice } from './shown-prices.ts';
import { addsTax, times } from './tax.ts';

/** An amount that may be the price, with all that the page says of it. A null amount is the answer "no price". */
export interface Candidate {
  amount: string | null;
  /** Named as in `priceSource`, the most trusted first. */
  sources: string[];
  features: PriceFeatures;
  /** The places where the page shows it. */
  shown: ShownPrice[];
}

/** The variant that the page is about, and the others. */
export interface Variants {
  main: SourceOffer;
  others: SourceOffer[];
}

/** How much of the page's scripts is read: none, the amounts that they call prices, or their product too. */
export type ScriptUse = 'none' | 'amounts' | 'product';

const isScaled = (a: string, b: string, factor: number) => Math.abs(Number(a) * factor - Number(b)) < 0.0051;

/** Markup in cents, not rounded, or with a thousands separator that reads as a decimal point or ends the number. */
const isMiswritten = (stated: string, shown: string) =>
  [0.001, 0.01, 1, 1000].some((factor) => isScaled(stated, shown, factor)) ||
  Math.floor(Number(shown) / 1000) === Number(stated);

/** Whether a price of 0 is shown under the title, before any other. */
function showsZero({ layout, main }: VisiblePage): boolean {
  const { tree, titles } = layout;
  const from = titles[0]?.element.endText ?? 0;

  return tree.texts
    .slice(from, Math.min(main?.position ?? 0, from + 100))
    .some(
      ({ parent }, i) =>
        parseAmount(textAt(tree, from + i)) === '0' &&
        !layout.placeOf(parent).hidden &&
        isInside(parent, 2, (box) => textCount(box) <= 3 && NAMED.price.test(layout.names(box))),
    );
}

/** The amounts that markup's price may stand for: as written, with its dot read otherwise, or as the store's habit has it. */
function readingsOf(offer: SourceOffer, price: string, lessons: Lessons): [string, PriceFeatures][] {
  const { dottedPrice, currency } = offer;

  if (dottedPrice) {
    // A last 0 may only fill the places, as in 140.000 for 140.
    const isOpen = dottedPrice.endsWith('0') && groupsWithDots(currency);

    return (['.', ','] as const).map((point) => {
      const amount = parseAmount(dottedPrice, point) ?? price;
      const againstHabit = !!lessons.markupPoint && lessons.markupPoint !== point;

      return [
        amount,
        { againstHabit, unlikelyReading: !isOpen && amount !== price && lessons.markupPoint !== point },
      ];
    });
  }

  const { markupFactors: factors } = lessons;
  const habitual = factors.filter((factor) => factor !== 1);

  return [
    [price, { againstHabit: factors.length > 0 && !factors.includes(1) }],
    ...habitual.map((factor): [string, PriceFeatures] => [
      times(price, factor),
      { storeHabit: !factors.includes(1) },
    ]),
  ];
}

/** What the visible page, and the price `embedded` in its scripts, say against the price in markup. */
function objectionsTo(amount: string, prices: ShownPrice[], embedded: string | null): PriceFeatures {
  const seen = prices.filter(({ features }) => !features.hidden && !features.inSurroundings);
  const echoes = seen.filter((price) => price.amount === amount && price.distance < 6);
  const isPlain = ({ role, features }: ShownPrice) =>
    role === 'current' && !features.replaced && !features.withoutTax && !features.saving;
  const isDoubted = !echoes.some(isPlain);
  const statedButReplaced = isDoubted && echoes.some(({ features }) => features.replaced);

  return {
    statedButReplaced,
    statedButHigherOfTwo: echoes.length > 0 && echoes.every(({ features }) => features.higherOfTwo),
    statedButOtherRole:
      isDoubted &&
      !statedButReplaced &&
      echoes.some(({ role, features }) => features.withoutTax || (role !== 'former' && role !== 'net')),
    statedButMiswritten:
      isDoubted &&
      ((!!embedded && addsTax(amount, embedded)) ||
        seen.some(
          (price) =>
            price.amount !== amount &&
            isPlain(price) &&
            (isMiswritten(amount, price.amount) || addsTax(amount, price.amount)),
        )),
  };
}

/** How an amount that markup does not state stands to the one that it does. */
function againstMarkup(
  amount: string,
  shown: ShownPrice[],
  stated: string,
  { main, others }: Variants,
): PriceFeatures {
  const ratio = Number(amount) / Number(stated);
  const markupMiswritten = shown.length > 0 && isMiswritten(stated, amount);
  const withinRange = ratio > 1 && Number(amount) <= Number(main.highPrice);

  // A visitor from abroad may be shown a converted price. A shop that buys in dollars converts as it adds the tax.
  const isConverted = ({ sign }: ShownPrice) =>
    (parseCurrency(sign, main.currency) ?? main.currency) !== main.currency;
  const isTaxed = shown.some(({ features }) => features.withTax);

  return {
    differsFromMarkup: true,
    markupMiswritten,
    markupWithTax: addsTax(stated, amount) && !shown.some(({ features }) => features.unknownWordsBefore),
    markupRounded:
      !markupMiswritten && !amount.includes('.') && Math.abs(Number(amount) - Number(stated)) < 1,
    otherCurrency: !!main.currency && !isTaxed && shown.some(isConverted),
    otherVariant: others.some((other) => other.price === amount),
    farFromMarkup: !markupMiswritten && !withinRange && !isTaxed && (ratio < 0.3 || ratio > 3),
    withinRange,
  };
}

/** Every amount that may be the main variant's price, and last "no price". */
export function candidatesFor(
  variants: Variants,
  evidence: Evidence,
  { soldOut, scripts }: { soldOut: boolean; scripts: ScriptUse },
): Candidate[] {
  const { main } = variants;
  const { visible, stated, tags, lessons, lastPrice } = evidence;
  const embedded = (scripts === 'product' && evidence.state()?.price) || null;
  const byAmount = new Map<string, Candidate>();

  function note(amount: string, source: string | null, features: PriceFeatures): Candidate {
    const candidate = byAmount.get(amount) ?? { amount, sources: [], features: {}, shown: [] };
    byAmount.set(amount, candidate);
    if (source && !candidate.sources.includes(source)) candidate.sources.push(source);
    Object.assign(candidate.features, features);

    return candidate;
  }

  // A habit only stands in for what the page does not show.
  const habits = visible.main?.amount === main.price ? lessonsOf(null) : lessons;

  for (const [amount, features] of main.price ? readingsOf(main, main.price, habits) : [])
    note(amount, main.priceSource, {
      markup: true,
      openGraphOnly: main.priceSource === 'opengraph',
      bottomOfRange: Number(main.highPrice) > Number(amount),
      underOtherName: !!stated?.name && !!visible.name && evidence.fit(stated.name) < 0.3,
      placeholder: Number(amount) <= 1,
      ...features,
      ...objectionsTo(amount, visible.prices, embedded),
    });

  for (const { price, priceSource } of stated?.rivals ?? [])
    if (price) note(price, priceSource, { otherMarkup: true });
  for (const price of visible.prices) note(price.amount, 'page', {}).shown.push(price);

  if (embedded) {
    // State may count in cents, which only the page can show.
    const inUnits = times(embedded, 0.01);
    if (byAmount.has(inUnits) && !byAmount.has(embedded)) note(inUnits, 'state', { stateInCents: true });
    else
      note(embedded, 'state', {
        state: true,
        mayBeCents: !byAmount.has(embedded) && /^\d{3,}$/.test(embedded),
      });
  }

  const quoted = amountsIn(tags.summary).map(({ number, sign }) => sign && parseShownPrice(number));

  for (const [amount, { features, shown }] of byAmount) {
    if (main.price && !features.markup)
      Object.assign(features, againstMarkup(amount, shown, main.price, variants));

    features.inSummary = quoted.includes(amount);
    features.inScripts = scripts !== 'none' && evidence.scriptPrices().has(Number(amount));
    features.nearLastPrice = Math.abs(Math.log2(Number(amount) / Number(lastPrice))) < 1;
  }

  const statedZero = !main.price && !!main.pricedAtZero;
  const none = {
    soldOut: soldOut && !main.price && !embedded,
    noButton: visible.buyBox.buttons.length === 0 && !main.price,
    statedZero,
    shownZero: statedZero && showsZero(visible),
  };

  return [...byAmount.values(), { amount: null, sources: [], features: none, shown: [] }];
}

/** The ways to see a candidate, of which the best counts: at each place that shows it, or only as stated. */
export function viewsOf({ amount, sources, shown }: Candidate): PriceFeatures[] {
  const unseen = sources.every((source) => source === 'page') ? [] : [{ notShown: true }];

  // A hidden copy of a stated amount is only more markup.
  const seen = shown.map(({ features }) => features).filter(({ hidden }) => !hidden || unseen.length === 0);

  return amount === null ? [{}] : [...seen, ...unseen];
}
