import { IN_STOCK_WORDS, SOLD_OUT_WORDS, foldWords } from '../offer/availability.ts';
import { type Element, type Tree, attribute, closest, textAt, textCount, textsOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { amountsIn, joinPrice } from './price-text.ts';
import { NAMED, SAID } from './vocabulary.ts';

export const MAX_STATUS_DISTANCE = 6;

/** How many texts below the title a status is looked for. */
const STATUS_REACH = 82;

/** The same below the price or the buy button. */
const ANCHOR_REACH = 17;

/** A size on its own, as a list of sizes has before each status. */
const SIZE = /^(?:(?:EU|UK|US) ?)?(?:\d?X{0,3}[SL]|M|\d\d?(?:[.,]5)?)$/;

/** Attributes with which a script shows an element at times. */
const SHOWN_AT_TIMES = /^(?:(?:data-)?(?:v|x|ng|rv)-(?:if|else|show|hide)|data-bind)$/;

export function isProductsOwn(layout: Layout, element: Element): boolean {
  const place = layout.placeOf(element);

  return !place.otherProduct && !place.surroundings && !place.hidden && !place.overlay;
}

export interface Status {
  /** `notify` offers to write when the product is back, and `hinted` is a class name or a word that says too little. */
  says: 'sold-out' | 'notify' | 'hinted' | 'in-stock';
  /** Named for stock, or plain text by the price or button. Themes keep other kinds on standby, hidden by CSS. */
  prominent: boolean;
  /** Two or three words that stand alone. */
  bare?: boolean;
  position: number;
}

export function statusIn(words: string): Status['says'] | null {
  if (SOLD_OUT_WORDS.test(words) || SAID.noneLeft.test(words)) return 'sold-out';
  if (SAID.notifyMe.test(words)) return 'notify';

  return words.length < 40 && IN_STOCK_WORDS.test(words) ? 'in-stock' : null;
}

/** A text as far as it may be a status, folded. */
function wordsAt(tree: Tree, position: number): string {
  const words = foldWords(textAt(tree, position));

  // "Sold" may have its count beside it.
  const isCount = (at: number) => /^[:\d][\d\s.,+k]*$/i.test(textAt(tree, at));
  if (words.length < 20 && SAID.noneLeft.test(words) && (isCount(position - 1) || isCount(position + 1)))
    return '';

  // A notice gives the status in its first sentences, and advice after them.
  const sentences = /[.!–-] /.test(words) ? words.split(/(?<=[.!]) | [–-] (?=\S+ \S+ \S)/, 2) : [];
  return sentences.find((sentence) => SOLD_OUT_WORDS.test(sentence)) ?? words;
}

/** What a text answers to a label such as "Availability", its own or the last text's. Null without such a label. */
function answerAt(tree: Tree, position: number, words: string): string | null {
  const own = SAID.stockLabel.exec(words)?.[0] ?? '';
  if (/[:：]/.test(own)) return words.slice(own.length);

  const last = textAt(tree, position - 1);
  const label = last === ':' ? `${textAt(tree, position - 2)}:` : last;
  const isLabel = label.length < 24 && SAID.stockLabel.exec(foldWords(label))?.[0].length === label.length;

  // "In stock" is a label only with a colon.
  return isLabel && (label.endsWith(':') || !IN_STOCK_WORDS.test(foldWords(label)))
    ? words.replace(/^: /, '')
    : null;
}

/** Anything may be "not available". It is the product if the words name it, or name nothing. */
function isOfSomethingElse(words: string, isNamedForStock: boolean): boolean {
  const phrase = SOLD_OUT_WORDS.exec(words)?.[0] ?? '';
  const rest = words.replace(phrase, '');

  return (
    SAID.notOfProduct.test(words) ||
    (!isNamedForStock && SAID.ofAnything.test(phrase) && /\p{L}{3}/u.test(rest) && !SAID.ofProduct.test(rest))
  );
}

/** A label that has no field is only small print. */
const isChoice = ({ elements }: Tree, element: Element) =>
  element.tag === 'option' ||
  (element.tag === 'label' &&
    (attribute(element, 'for') !== undefined ||
      elements.slice(element.index - 1, element.endIndex + 1).some(({ tag }) => tag === 'input')));

/** One size among others, or the stock of a branch. */
export function isOfPart(layout: Layout, position: number, element: Element): boolean {
  const row = closest(element, 2, (at) => at.firstText < position);
  const heading = row && textCount(row) <= 3 ? textAt(layout.tree, position - 1) : '';

  return (
    SIZE.test(heading) ||
    isOfOneRow(layout, position, element) ||
    (heading.length < 40 && SAID.branch.test(foldWords(heading))) ||
    closest(element, 2, (at) => textCount(at) <= 6 && NAMED.branch.test(layout.names(at))) !== null ||
    closest(
      element,
      4,
      (at) => isChoice(layout.tree, at) || (textCount(at) < 40 && NAMED.variantPicker.test(layout.names(at))),
    ) !== null
  );
}

/** Whether the status is in one of several priced rows, as the parts of a set are, and not in all of them. */
function isOfOneRow({ tree }: Layout, position: number, element: Element): boolean {
  const isPriced = (row: Element) =>
    textCount(row) <= 8 && amountsIn(joinPrice(textsOf(tree, row))).some((amount) => amount.sign);

  const row = closest(element, 3, (at) => at.tag === 'tr' || at.tag === 'li');
  if (!row || !isPriced(row)) return false;

  return tree.elements
    .slice(Math.max(0, row.index - 60), row.endIndex + 60)
    .some(
      (other) =>
        other.tag === row.tag && isPriced(other) && !textsOf(tree, other).includes(textAt(tree, position)),
    );
}

const isNamedSoldOut = (layout: Layout, element: Element) =>
  /stock|sold|avail|tukendi/i.test(element.className + element.hooks) &&
  NAMED.soldOut.test(layout.names(element));

/** `anchors` are the positions of the price and the buy button. */
function statusAt(layout: Layout, position: number, anchors: number[]): Status | null {
  const { tree, titles } = layout;
  const text = tree.texts[position];
  if (!text || text.raw.length > 240 || text.parent.tag === 'option' || !/^0$|[^\d\s.,()]{2}/.test(text.raw))
    return null;

  const { parent } = text;
  const words = wordsAt(tree, position);
  if (words.length > 140) return null;

  const within = (names: RegExp) =>
    closest(parent, 2, (at) => textCount(at) <= 6 && names.test(layout.names(at))) !== null;
  const answer = words.length < 60 ? answerAt(tree, position, words) : null;
  const isNone =
    SAID.none.test(answer ?? words) && (answer !== null || (words.length > 3 && within(NAMED.stockStatus)));
  const says = isNone
    ? 'sold-out'
    : (statusIn(answer ?? words) ??
      (words.length > 5 && answer !== '' && isNamedSoldOut(layout, parent) ? 'hinted' : null));
  if (!says || !isProductsOwn(layout, parent) || titles.some((title) => title.element === parent))
    return null;

  const isNamed = answer !== null || within(NAMED.stockStatus);
  const fromAnchor = Math.min(...anchors.map((anchor) => Math.abs(anchor - position)));
  if (
    (fromAnchor >= 8 && layout.distance(position) > MAX_STATUS_DISTANCE) ||
    (says !== 'hinted' && says !== 'notify' && isOfSomethingElse(answer ?? words, isNamed)) ||
    (answer === null && isOfPart(layout, position, parent)) ||
    (layout.placeOf(parent).description && words.length > 30)
  )
    return null;

  const isPlain =
    words.length < 30 &&
    fromAnchor <= 2 &&
    !closest(parent, 1, (at) => textCount(at) <= 3 && layout.names(at).trim() !== '');

  // A count of none may be waiting for a script to fill it in.
  const isStandby =
    answer === '0' ||
    (answer === null && within(NAMED.standby)) ||
    closest(parent, 2, (at) => at.attributes.some((name) => SHOWN_AT_TIMES.test(name)));

  // Themes also write this one word while no size or address is chosen.
  if (words === 'unavailable' && !isNamed) return { says: 'hinted', position, prominent: false };

  return { says, position, prominent: (isNamed || isPlain) && !isStandby, bare: words.length < 15 };
}

/** What the page says of stock near its title, and near the `anchors`. */
export function findStatuses(layout: Layout, anchors: number[], hasLiveButton: boolean): Status[] {
  const { titles } = layout;

  // Only a status close by could outweigh a live button.
  const [before, after] = hasLiveButton ? [5, 30] : [18, STATUS_REACH];
  const stretches = [
    ...titles.map(({ element }) => [element.firstText - before, element.firstText + after] as const),
    ...anchors.map((anchor) => [anchor - 8, anchor + ANCHOR_REACH] as const),
  ].sort(([a], [b]) => a - b);

  const statuses: Status[] = [];
  let position = 0;
  for (const [from, to] of stretches) {
    for (position = Math.max(position, from); position < to; position++) {
      const status = statusAt(layout, position, anchors);
      if (status) statuses.push(status);
    }
  }

  return statuses;
}
