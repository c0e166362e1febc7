import { type Element, type Tree, commonAncestor, textAt, textCount } from '../html/tree.ts';
import {
  amountsIn,
  continuesPrice,
  endsInSign,
  isCurrencySign,
  isThousands,
  joinPrice,
  withPlainDigits,
} from './price-text.ts';

/** The texts that together make one line with a price in it. */
export interface Line {
  text: string;
  first: number;
  last: number;
  element: Element;
}

/** The smallest element around two texts. */
function boxOf({ texts }: Tree, a: number, b: number): Element | null {
  const [one, other] = [texts[a], texts[b]];

  return one && other ? commonAncestor(one.parent, other.parent) : null;
}

const holdsAtMost = (box: Element | null, texts: number): box is Element =>
  box !== null && textCount(box) <= texts;

/** Two digits after a number are its cents if they are drawn as such, or close the price's box. */
function areCents(tree: Tree, position: number, box: Element): boolean {
  const element = tree.texts[position]?.parent;
  const isLast = box.endText === position + 1 || /^(?:\W|\D{1,4}$)/.test(textAt(tree, position + 1));

  return (
    isLast ||
    /^(?:sup|sub|small)$/.test(element?.tag ?? '') ||
    /cent|decimal|fraction|minor|penny|sup/i.test(element?.className ?? '')
  );
}

/** The line that begins with the number at `position`. Texts up to `taken` belong to an earlier line. */
export function lineAt(tree: Tree, position: number, taken: number, element: Element): Line {
  const pieces = [withPlainDigits(textAt(tree, position))];
  let [first, last] = [position, position];

  if (
    position - 1 > taken &&
    /^\d/.test(pieces[0] ?? '') &&
    holdsAtMost(boxOf(tree, position - 1, position), 12)
  ) {
    const sign = textAt(tree, position - 1);
    if (endsInSign(sign)) {
      pieces.unshift(sign);
      first--;
    }
  }

  while (last - position < 4 && (tree.texts[last + 1]?.raw.length ?? Infinity) < 40) {
    const [text, next, box] = [joinPrice(pieces), textAt(tree, last + 1), boxOf(tree, last, last + 1)];
    if (!holdsAtMost(box, /^\d/.test(next) ? 7 : 12) || !continuesPrice(text, next)) break;

    const startsAnother =
      isCurrencySign(next) &&
      /^\d/.test(textAt(tree, last + 2)) &&
      (!/^\d/.test(text) ||
        (!/^\d\d$/.test(textAt(tree, last + 2)) &&
          holdsAtMost(boxOf(tree, last + 1, last + 2), textCount(box) - 1)));
    const belongs = isThousands(text, next)
      ? tree.texts[last + 1]?.parent === element
      : !/^\d/.test(next) || /[.,]$/.test(text) || areCents(tree, last + 1, box);
    if (startsAnother || !belongs) break;

    pieces.push(next);
    last++;
  }

  return { text: joinPrice(pieces), first, last, element };
}

export interface Label {
  text: string;
  /** It can only be about this amount: the two share a line or a box of their own, or a colon joins them. */
  bound: boolean;
}

/** The short words just before or after a line, unless they are a price themselves. */
export function labelBeside(tree: Tree, line: Line, side: -1 | 1): Label {
  const edge = side < 0 ? line.first : line.last;
  const skips = side < 0 && textAt(tree, edge - 1) === ':';
  const position = edge + side * (skips ? 2 : 1);

  const box = boxOf(tree, edge, position);
  const text = holdsAtMost(box, 12) ? textAt(tree, position) : '';
  if (text.length > 70 || (/\d/.test(text) && amountsIn(text).some((amount) => amount.sign)))
    return { text: '', bound: false };

  // Words in a box of their own with the amount before them are that amount's.
  const theirs =
    side < 0 && !skips && /\d/.test(textAt(tree, position - 1)) ? boxOf(tree, position - 1, position) : null;
  if (holdsAtMost(theirs, 2) && !text.endsWith(':')) return { text: '', bound: false };

  const isAlone = holdsAtMost(box, line.last - line.first + 2);
  return { text, bound: side < 0 ? isAlone || skips || text.endsWith(':') : isAlone && text.length <= 16 };
}
