import { foldWords } from '../offer/availability.ts';
import { type Element, attribute, closest, isInside, textAt, textCount } from '../html/tree.ts';
import type { PriceFeatures } from '../price/features.ts';
import { noticed } from '../scoring/scorer.ts';
import type { Layout } from './layout.ts';
import { type Label, type Line, labelBeside } from './price-line.ts';
import type { Amount } from './price-text.ts';
import { NAMED, SAID } from './vocabulary.ts';

/** What the words and names around an amount say about it. */
export interface Wording {
  /**
   * `former` is struck out or labelled as an earlier price, `net` is before tax, `conditional` is for some
   * shoppers only, `unit` is for a month or a measure, or a starting price, and `other` is a fee, a saving, an instalment or the like.
   */
  role: 'current' | 'former' | 'net' | 'conditional' | 'unit' | 'other';
  /** The rate of tax that is still to be added, if the words after the amount give it. */
  taxRate: number | null;
  features: PriceFeatures;
}

const FILLER = /^\W*(?:from|of|only|just|costs?|ab|od|de|nur|price|preis|cena|fiyati?|ar|\d+ ?% ?[/(=])?\W*$/;

/** Whether `words` come at the end of the label before an amount. */
function endsWith(label: string, words: RegExp): boolean {
  for (let rest = label, found; (found = words.exec(rest));) {
    rest = rest.slice(found.index + found[0].length);
    if (FILLER.test(rest)) return true;
  }

  return false;
}

/** Whether `words` open the text after an amount, and are not the label of the next. */
function startsWith(after: string, words: RegExp): boolean {
  const found = words.exec(after);

  return !!found && /^\W*$/.test(after.slice(0, found.index)) && !after.endsWith(':');
}

function isStruck(element: Element): boolean {
  return (
    /^(?:del|s|strike)$/.test(element.tag) ||
    /line-through/.test(attribute(element, 'style') ?? '') ||
    element.attributes.some((name) => /^data-[\w-]*strike$/.test(name))
  );
}

/** The names of the boxes that hold little but this line. */
function namesAround(layout: Layout, { element, first, last }: Line): string {
  let names = layout.names(element);
  for (
    let box = element.parent, level = 0;
    box && level < 3 && textCount(box) <= last - first + 2;
    box = box.parent, level++
  ) {
    names += layout.names(box);
  }

  return names;
}

function labelOf(layout: Layout, line: Line, inline: string, side: -1 | 1): Label {
  const label = inline.trim() ? { text: inline.trim(), bound: true } : labelBeside(layout.tree, line, side);

  return { ...label, text: foldWords(label.text) };
}

function roleOf(layout: Layout, line: Line, names: string, before: Label, after: Label): Wording['role'] {
  const own = layout.names(line.element);

  // Themes draw the price with tax, in brackets, in the small type of a list price.
  const namedFormer =
    NAMED.former.test(names) &&
    (NAMED.former.test(own) || !NAMED.promoted.test(own)) &&
    !(before.text === '(' && startsWith(after.text, SAID.gross));
  const saidFormer = endsWith(before.text, SAID.former) || (after.bound && SAID.afterFormer.test(after.text));
  if (namedFormer || saidFormer || closest(line.element, 4, isStruck)) return 'former';

  // It is one choice in a box that is named for subscriptions.
  if (endsWith(before.text, SAID.oneTime)) return 'current';

  if (
    NAMED.conditional.test(names) ||
    endsWith(before.text, SAID.conditional) ||
    startsWith(after.text, SAID.afterConditional)
  )
    return 'conditional';

  const isOther =
    NAMED.notThePrice.test(names) ||
    SAID.quantityBreak.test(before.text) ||
    (before.bound &&
      (endsWith(before.text, SAID.notThePrice) || /^(?:[-–−~]|to|bis)$|[+=]$/.test(before.text))) ||
    (after.bound && startsWith(after.text, SAID.afterNotThePrice));
  if (isOther) return 'other';
  if (
    NAMED.perUnit.test(names) ||
    startsWith(after.text, SAID.perUnit) ||
    (before.bound && endsWith(before.text, SAID.secondary))
  )
    return 'unit';

  return NAMED.net.test(names) || endsWith(before.text, SAID.net) || startsWith(after.text, SAID.net)
    ? 'net'
    : 'current';
}

/** Whether the text before a line is in the same small box. */
function isInPriceBox({ element, first }: Line): boolean {
  const box = closest(element, 3, (at) => at.firstText < first);

  return box !== null && textCount(box) <= 6;
}

/** "R134" and "AMD 3600" are more often names than prices. */
const isLikeModel = ({ text }: Line, { sign, number }: Amount) =>
  /^[A-Z]+$/.test(sign ?? '') && /^\d+$/.test(number) && text.indexOf(sign ?? '') < text.lastIndexOf(number);

/** A bar or a summary may repeat the product's name far from its title. */
const repeatsTitle = ({ tree, titles: [title], distance }: Layout, position: number) =>
  !!title && textAt(tree, position) === title.text && distance(position) > 2;

const MEASURE = /^ ?(?:k?g|[mc]?[lm]|lbs?|oz|[kK]?[wW]|V|GB|GHz)\b/;

function mayBeMoney({ number, before, after }: Amount): boolean {
  if (/^\d(?:[.,]\d)?$/.test(number) || /[\d%]/.test(before + after) || after === '+' || MEASURE.test(after))
    return false;

  return /[., ]\d\d/.test(number)
    ? before.length + after.length <= 14
    : !/\w|^ ?\p{L}(?!$)/u.test(after) && /^(?:\D{0,12}:)?\W*$/.test(before);
}

/** Null if the amount is not money at all. */
export function readWording(layout: Layout, line: Line, amount: Amount): Wording | null {
  const { element } = line;
  const isWithin = (levels: number, names: RegExp) =>
    isInside(element, levels, (box) => textCount(box) <= 25 && names.test(layout.names(box)));

  // A number with no known currency must be named or labelled as a price, and stand alone or be written like one.
  if (!amount.sign && !mayBeMoney(amount)) return null;

  const names = namesAround(layout, line);
  const priced = NAMED.price.test(names);
  const isMoney = !!amount.sign || /^[.,][-–]/.test(amount.after);
  const hasColon = amount.before.includes(':') || textAt(layout.tree, line.first - 1).endsWith(':');
  if (!isMoney && !priced && !hasColon) return null;

  const before = labelOf(layout, line, amount.before, -1);
  const labelled = endsWith(before.text, SAID.priceLabel);
  if (!isMoney && !priced && !labelled) return null;

  const after = labelOf(layout, line, amount.after, 1);
  const role = roleOf(layout, line, names, before, after);
  const named = priced || isWithin(4, NAMED.price);
  const promoted = NAMED.promoted.test(names) || endsWith(before.text, SAID.promoted);
  const place = layout.placeOf(element);
  const words = amount.before.length + amount.after.length;

  // A label with another amount after it is that amount's.
  const taxed =
    endsWith(before.text, SAID.gross) ||
    (startsWith(after.text, SAID.gross) && !/\d(?![\d ]*%)/.test(after.text));

  const followsTitle = layout.titles.some((title) => title.element.endText === line.first) && !amount.before;
  const isExplained = labelled || promoted || taxed;
  const isBeforeTitle = line.first < (layout.titles[0]?.element.firstText ?? 0);
  const [, rateFirst, rateLast] = (role === 'net' && SAID.taxToAdd.exec(after.text)) || [];

  const features = {
    shown: true,
    distance: layout.distance(line.first),
    afterName: [1, 2].some((back) => repeatsTitle(layout, line.first - back)),
    inPriceElement: priced,
    inPriceBox: named,
    promoted,
    prominent: named && (promoted || NAMED.prominent.test(names)),
    markedAsPrice: isInside(element, 2, (box) => box.marked && attribute(box, 'itemprop') === 'price'),
    labelled: !named && labelled,
    large: NAMED.large.test(names) || isInside(element, 2, ({ tag }) => /^h[1-4]$/.test(tag)),
    taxed,
    unknownWordsBefore:
      !isExplained &&
      !followsTitle &&
      SAID.harmless.exec(before.text)?.index !== 0 &&
      /\p{L}{3}/u.test(before.text) &&
      (before.bound || isInPriceBox(line)),
    unknownWordsAfter: !promoted && !taxed && /^\D*\p{L}{2}/u.test(amount.after),
    midSentence: !named && !isExplained && role !== 'former' && amount.before.length > 8,
    longLine: Number(words > 25) + Number(words > 60),
    afterFeeWords: !before.bound && endsWith(before.text, SAID.notThePrice),
    nearDeliveryWords: !priced && (SAID.delivery.test(before.text) || SAID.delivery.test(after.text)),
    bracketed: before.text.endsWith('('),
    perSomething: after.bound && /^\/ ?\p{L}/u.test(after.text),
    basketTotal: isBeforeTitle && endsWith(before.text, SAID.total),
    noCurrency: !isMoney,
    wordsForCurrency: !isMoney && !labelled && /\p{L}{2}/u.test(amount.after + amount.before),
    likeModelName: !named && !labelled && isLikeModel(line, amount),
    hidden: place.hidden,
    inOverlay: place.overlay,
    inSurroundings: place.surroundings,
    inDescription: place.description,
    inFeeBox: isWithin(5, NAMED.notThePrice),
    inChoice: isInside(element, 4, (box) => /^(?:option|label|a)$/.test(box.tag)),
  };
  const rate = rateFirst ?? rateLast;

  return { role, taxRate: rate ? Number(rate) : null, features: noticed(features) };
}
