import { SOLD_OUT_WORDS, foldWords } from '../../offer/availability.ts';
import { type Element, attribute, closest, textCount, textOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { type Status, isOfPart, isProductsOwn } from './stock-status.ts';
import { NAMED, SAID } from './vocabulary.ts';

const MARKED_SOLD_OUT = /(?<!\S)(?:outofstock|(?:product-+|price--|is-)?sold-?out)(?!\S)/;
const MAX_REFUSAL_DISTANCE = 7;

/** A few words that say so and nothing more. */
function saysSoldOut(label: string): boolean {
  const words = label.length < 20 ? foldWords(label) : '';

  return SOLD_OUT_WORDS.test(words);
}

/** A class on the box of the title or the price, or a note in the title. */
function isMarked({ tree, titles: [title] }: Layout, price: number | undefined): boolean {
  const hasClass = (element: Element | undefined) =>
    element && closest(element, 5, (at) => MARKED_SOLD_OUT.test(at.className));
  const note = /[-–([*] ?([^-–([*]{4,20})\W*$/.exec(title?.text ?? '')?.[1] ?? '';

  return !!(hasClass(title?.element) ?? hasClass(tree.texts[price ?? -1]?.parent)) || saysSoldOut(note);
}

/** Shops put their own words in the box for the status, but the theme still colours them as bad news. */
const isAlarming = (layout: Layout, element: Element) =>
  textCount(element) === 1 &&
  /danger|unavail/.test(element.className) &&
  NAMED.alarming.test(layout.names(element)) &&
  closest(element, 1, (at) => textCount(at) <= 3 && /(?<!un)availab|stock/.test(layout.names(at))) !== null;

/** A list of sizes or colours with nothing left in it. */
function isExhausted({ tree }: Layout, list: Element): boolean {
  const options = tree.elements.slice(list.index, list.endIndex).filter(({ tag }) => tag === 'option');
  const isGone = (option: Element) => SOLD_OUT_WORDS.test(foldWords(textOf(tree, option)));

  // The first may only ask for a choice.
  return (
    options.length > 1 &&
    options.every(
      (option, i) => isGone(option) || (i === 0 && !attribute(option, 'value') && options.length > 2),
    )
  );
}

function signOf(layout: Layout, element: Element, isClose: boolean): Status['says'] | null {
  const { tag, firstText } = element;

  if (tag === 'img') return isClose && saysSoldOut(attribute(element, 'alt') ?? '') ? 'sold-out' : null;
  if (tag === 'select') return isClose && isExhausted(layout, element) ? 'sold-out' : null;
  if (tag !== 'button')
    return isAlarming(layout, element) && layout.distance(firstText) < 5 ? 'hinted' : null;

  // A buy box in a column of its own is too far from the title for its words to be read, but not its button.
  const label = textCount(element) === 1 ? textOf(layout.tree, element) : '';

  return saysSoldOut(label) &&
    !SAID.ofAnything.test(foldWords(label)) &&
    layout.distance(firstText) < MAX_REFUSAL_DISTANCE &&
    !isOfPart(layout, firstText, element)
    ? 'sold-out'
    : null;
}

/**
 * What a page without a live buy button may show in place of a written status.
 * `anchors` are the positions of the price, if it has one, and of the button.
 */
export function findStockSigns(layout: Layout, anchors: number[], price: number | undefined): Status[] {
  const signs: Status[] = [];

  for (const element of layout.tree.elements) {
    const position = element.firstText;
    const says = signOf(
      layout,
      element,
      anchors.some((at) => at - position < 8 && position - at < 20),
    );

    if (says && isProductsOwn(layout, element)) signs.push({ says, position, prominent: says === 'hinted' });
  }

  const title = layout.titles[0]?.element.firstText;
  if (title !== undefined && isMarked(layout, price))
    signs.push({ says: 'hinted', position: title, prominent: true });

  return signs;
}
