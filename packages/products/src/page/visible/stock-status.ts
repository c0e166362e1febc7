import { IN_STOCK_WORDS, SOLD_OUT_WORDS, foldWords } from '../../offer/availability.ts';
import { type Element, type Tree, attribute, closest, textAt, textCount } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { NAMED, SAID } from './vocabulary.ts';

const MAX_STATUS_DISTANCE = 6;

/** A status about shops, delivery or one size is not about the product, and neither is a condition or a question. */
const ABOUT_SOMETHING_ELSE =
  /\b(?:if|when|almost|nearly|fast|bientot|presque|casi|quasi|bijna|stores?|pickup|pick up|collect(?:ion)?|delivery|shipping|sizes?|colou?rs?|variant|combination|options?|image|video|reviews?|gift|magazada|beden|sklep(?:ie|ach)|salon\w*|rozmiar|filiale|markt|abholung|grosse|magasin|tienda)\b|\?/;

export function isProductsOwn(layout: Layout, element: Element): boolean {
  const place = layout.placeOf(element);

  return !place.otherProduct && !place.surroundings && !place.hidden && !place.overlay;
}

export interface Status {
  /** A page hints that it is sold out by offering to write when that changes, or by a class name. */
  says: 'sold-out' | 'hinted' | 'in-stock';
  /** Named for stock, or plain text by the price or button. Themes keep other kinds on standby, hidden by CSS. */
  prominent: boolean;
  position: number;
}

export function statusIn(words: string): Status['says'] | null {
  if (SOLD_OUT_WORDS.test(words) || SAID.noneLeft.test(words)) return 'sold-out';
  if (SAID.notifyMe.test(words)) return 'hinted';

  return words.length < 40 && IN_STOCK_WORDS.test(words) ? 'in-stock' : null;
}

/** A text as far as it may be a status, folded. */
function wordsAt(tree: Tree, position: number): string {
  const words = foldWords(textAt(tree, position));

  // A label may have its answer in the next text, and "sold" its count in the last.
  if (words.length < 20) {
    const [last, next] = [textAt(tree, position - 1), textAt(tree, position + 1)];
    if (words.endsWith(':') && /^(?:0|no|none)$/i.test(next)) return `${words} ${next.toLowerCase()}`;
    if (SAID.noneLeft.test(words) && [last, next].some((text) => /^[:\d][\d\s.,+k]*$/i.test(text))) return '';
  }

  // A notice gives the status in its first sentences, and advice after them.
  const sentences = /[.!] /.test(words) ? words.split(/(?<=[.!]) /, 2) : [];
  return sentences.find((sentence) => SOLD_OUT_WORDS.test(sentence)) ?? words;
}

/** Older shops draw their status as a picture beside the price. */
function findPicturedStatuses(layout: Layout, anchors: number[]): Status[] {
  return layout.tree.elements
    .filter((element) => {
      if (element.tag !== 'img' || !anchors.some((at) => Math.abs(at - element.firstText) < 8)) return false;

      const words = foldWords(attribute(element, 'alt') ?? '');
      return words.length < 20 && SOLD_OUT_WORDS.test(words) && isProductsOwn(layout, element);
    })
    .map(({ firstText }) => ({ says: 'sold-out', position: firstText, prominent: false }));
}

const isNamedSoldOut = (layout: Layout, element: Element) =>
  /stock|sold|avail|tukendi/i.test(element.className + element.hooks) &&
  NAMED.soldOut.test(layout.names(element));

function findWrittenStatuses(layout: Layout, anchors: number[]): Status[] {
  const { tree, titles } = layout;
  const starts = [...titles.map((title) => title.element.firstText), ...anchors].slice(0, 8);
  const positions = new Set<number>();
  for (const [i, start] of starts.entries()) {
    const [before, after] = i < titles.length ? [18, 82] : [8, 17];
    for (let position = Math.max(0, start - before); position < start + after; position++)
      positions.add(position);
  }

  return [...positions].flatMap((position): Status[] => {
    const text = tree.texts[position];
    if (!text || text.raw.length > 240) return [];
    if (text.parent.tag === 'option' || !/[^\d\s.,()]{2}/.test(text.raw)) return [];

    const words = wordsAt(tree, position);
    if (words.length > 140) return [];

    const says =
      statusIn(words) ?? (words.length > 5 && isNamedSoldOut(layout, text.parent) ? 'hinted' : null);
    if (!says || (says !== 'hinted' && ABOUT_SOMETHING_ELSE.test(words))) return [];
    if (!isProductsOwn(layout, text.parent) || titles.some((title) => title.element === text.parent))
      return [];

    const isNear =
      layout.distance(position) <= MAX_STATUS_DISTANCE ||
      anchors.some((anchor) => Math.abs(anchor - position) < 8);
    const inPicker = closest(
      text.parent,
      4,
      (at) =>
        /^(?:option|label)$/.test(at.tag) ||
        (textCount(at) < 40 && NAMED.variantPicker.test(layout.names(at))),
    );
    if (!isNear || inPicker || (layout.placeOf(text.parent).description && words.length > 30)) return [];

    const isPlain =
      !closest(text.parent, 1, (at) => textCount(at) <= 3 && layout.names(at).trim() !== '') &&
      words.length < 30 &&
      anchors.some((anchor) => Math.abs(anchor - position) <= 2);
    const within = (names: RegExp) =>
      !!closest(text.parent, 2, (at) => textCount(at) <= 6 && names.test(layout.names(at)));
    return [{ says, position, prominent: (within(NAMED.stockStatus) || isPlain) && !within(NAMED.standby) }];
  });
}

/** What the page says of stock near its title, and near the `anchors`: its price and its buy button. */
export const findStatuses = (layout: Layout, anchors: number[]) => [
  ...findWrittenStatuses(layout, anchors),
  ...findPicturedStatuses(layout, anchors),
];
