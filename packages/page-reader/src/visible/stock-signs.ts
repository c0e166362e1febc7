import { IN_STOCK_WORDS, SOLD_OUT_WORDS, foldWords } from '../offer/availability.ts';
import { type Element, attribute, closest, textCount, textOf } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { MAX_STATUS_DISTANCE, type Status, isOfPart, isProductsOwn } from './stock-status.ts';
import { SAID } from './vocabulary.ts';

const MARKED_SOLD_OUT = /(?<!\S)(?:outofstock|(?:product-+|price--|is-)?sold-?out)(?!\S)/;
const MAX_REFUSAL_DISTANCE = 7;
const MAX_SIGNS = 20;

/** A few words that say so and nothing more. */
const saysSoldOut = (label: string) => label.length < 20 && SOLD_OUT_WORDS.test(foldWords(label));

/** A class on the box of the title or the price, or a note in the title. */
function isMarked({ tree, titles: [title] }: Layout, price: number | undefined): boolean {
  const hasClass = (element: Element | undefined) =>
    element && closest(element, 5, (at) => MARKED_SOLD_OUT.test(at.className));
  const note = /[-–([*] ?([^-–([*]{4,20})\W*$/.exec(title?.text ?? '')?.[1] ?? '';

  return !!(hasClass(title?.element) ?? hasClass(tree.texts[price ?? -1]?.parent)) || saysSoldOut(note);
}

/** Shops put their own words in the box for the status, but the theme still colours them as bad news. */
function isAlarming(layout: Layout, element: Element): boolean {
  if (textCount(element) !== 1 || !/danger|unavailable/.test(element.className)) return false;

  const isStatusBox = (at: Element) => textCount(at) <= 3 && /(?<!un)availab|stock/.test(layout.names(at));

  return (
    closest(element, 1, isStatusBox) !== null &&
    layout.distance(element.firstText) < MAX_STATUS_DISTANCE &&
    !IN_STOCK_WORDS.test(foldWords(textOf(layout.tree, element))) &&
    !isOfPart(layout, element.firstText, element)
  );
}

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

/** A buy box in a column of its own is too far from the title for its words to be read, but not for its button. */
function refusalOn(layout: Layout, button: Element): Status['says'] | null {
  const { firstText } = button;
  const label = attribute(button, 'value') ?? (textCount(button) === 1 ? textOf(layout.tree, button) : '');
  if (
    !saysSoldOut(label) ||
    !isProductsOwn(layout, button) ||
    layout.distance(firstText) > MAX_REFUSAL_DISTANCE ||
    isOfPart(layout, firstText, button)
  )
    return null;

  return SAID.ofAnything.test(foldWords(label)) ? 'hinted' : 'sold-out';
}

/**
 * What a page without a live buy button may show in place of a written status.
 * `price` and `button` are the positions of its price and of a buy button that is switched off.
 */
export function findStockSigns(
  layout: Layout,
  price: number | undefined,
  button: number | undefined,
): Status[] {
  const isClose = ({ firstText }: Element) =>
    [price, button].some((at) => at !== undefined && at - firstText < 8 && firstText - at < 20);

  // A class alone is a hint. A button that is switched off bears it out.
  const byClass = button === undefined ? 'hinted' : 'sold-out';

  function signOf(element: Element): Status['says'] | null {
    switch (element.tag) {
      case 'img':
        return isClose(element) && saysSoldOut(attribute(element, 'alt') ?? '') ? 'sold-out' : null;
      case 'select':
        return isClose(element) && isExhausted(layout, element) ? 'sold-out' : null;
      case 'input':
        return attribute(element, 'type') === 'submit' ? refusalOn(layout, element) : null;
      case 'button':
        return refusalOn(layout, element);
      default:
        return isAlarming(layout, element) ? byClass : null;
    }
  }

  const signs: Status[] = [];
  for (const element of layout.tree.elements) {
    if (signs.length >= MAX_SIGNS) break;

    const says = signOf(element);
    if (says && isProductsOwn(layout, element))
      signs.push({ says, position: element.firstText, prominent: false });
  }

  const title = layout.titles[0]?.element.firstText;
  if (title !== undefined && isMarked(layout, price))
    signs.push({ says: byClass, position: title, prominent: false });

  return signs;
}
