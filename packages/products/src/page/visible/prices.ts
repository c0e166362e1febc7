import { foldWords } from '../../offer/availability.ts';
import { parseShownPrice } from '../../offer/index.ts';
import { type Element, attribute, closest, commonAncestor, textAt, textCount } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { type Amount, amountsIn, continuesPrice, isCurrencySign, joinPrice } from './price-text.ts';
import { NAMED, SAID } from './vocabulary.ts';

export interface ShownPrice {
  amount: string;
  sign: string | null;
  position: number;
  element: Element;
  /** `former` is struck out or labelled as an earlier price, `net` is before tax, and `other` is a fee, a saving or the like. */
  role: 'current' | 'former' | 'net' | 'other';
  /** Only for members, with a code, in the basket or by one way of paying. */
  conditional: boolean;
  /** In an element that is named for a price. */
  named: boolean;
  /** How much it looks like the price of the page's product. Above 0 is likely. */
  score: number;
}

export interface ShownPrices {
  /** The amounts that may be the product's, in document order. */
  own: ShownPrice[];
  /** The positions of prices in other products' cards, apart from suggestions. */
  others: number[];
}

const MAX_PRICES = 300;
const MAX_OTHERS = 60;
const MAX_LINE = 160;

/** The texts that together make one line with a price in it. */
interface Line {
  text: string;
  first: number;
  last: number;
  element: Element;
}

/** Whether two neighbouring texts sit in one small box. */
function areClose({ tree }: Layout, a: number, b: number, size: number): boolean {
  const [one, other] = [tree.texts[a], tree.texts[b]];

  return !!one && !!other && textCount(commonAncestor(one.parent, other.parent)) <= size;
}

function lineAt(layout: Layout, position: number, taken: number, element: Element): Line {
  const { tree } = layout;
  const pieces = [textAt(tree, position)];
  let [first, last] = [position, position];

  if (position - 1 > taken && /^\d/.test(pieces[0] ?? '') && areClose(layout, position - 1, position, 12)) {
    const sign = textAt(tree, position - 1);
    if (isCurrencySign(sign)) {
      pieces.unshift(sign);
      first--;
    }
  }

  while (last - position < 4 && (tree.texts[last + 1]?.raw.length ?? 99) < 40) {
    const [text, next] = [joinPrice(pieces), textAt(tree, last + 1)];
    const startsAnother = isCurrencySign(next) && !/^\d/.test(text) && /^\d/.test(textAt(tree, last + 2));
    if (
      startsAnother ||
      !continuesPrice(text, next) ||
      !areClose(layout, last, last + 1, /^\d/.test(next) ? 7 : 12)
    )
      break;

    pieces.push(next);
    last++;
  }

  return { text: joinPrice(pieces), first, last, element };
}

/** The words just outside a line, when they are a short label and not a price themselves. */
function neighbour(layout: Layout, from: number, position: number): string {
  if (!areClose(layout, from, position, 8)) return '';

  const text = textAt(layout.tree, position);
  return text.length <= 70 && !amountsIn(text).some((amount) => amount.sign) ? text : '';
}

/** Whether `words` come at the end of `label`, give or take punctuation. */
function endsWith(label: string, words: RegExp): boolean {
  for (let rest = label, found; (found = words.exec(rest));) {
    rest = rest.slice(found.index + found[0].length);
    if (/^\W*$/.test(rest)) return true;
  }

  return false;
}

/** Whether `words` open the text after an amount, and are not the label of the next. */
function startsWith(after: string, words: RegExp): boolean {
  const found = words.exec(after);

  return !!found && /^\W*$/.test(after.slice(0, found.index)) && !after.endsWith(':');
}

function isStruck(element: Element): boolean {
  const { tag } = element;

  return (
    tag === 'del' ||
    tag === 's' ||
    tag === 'strike' ||
    element.attributes.some((name) => /^data-[\w-]*strike$/.test(name)) ||
    /line-through/.test(attribute(element, 'style') ?? '')
  );
}

function judge(
  layout: Layout,
  line: Line,
  amount: Amount,
): Pick<ShownPrice, 'role' | 'conditional' | 'named' | 'score'> | null {
  const { element } = line;
  if (
    !amount.sign &&
    (/\w|%/.test(amount.before + amount.after) ||
      !closest(element, 2, (at) => NAMED.price.test(layout.names(at))))
  )
    return null;

  // The names of the boxes that hold little but this price.
  let names = '';
  for (
    let at: Element | null = element, level = 0;
    at && level < 4 && textCount(at) <= line.last - line.first + 2;
    at = at.parent, level++
  )
    names += layout.names(at);
  names ||= layout.names(element);

  const priced = NAMED.price.test(names);
  const inPriceBox =
    priced || !!closest(element, 4, (at) => textCount(at) <= 25 && NAMED.price.test(layout.names(at)));
  const wordy = amount.before.length + amount.after.length;
  if (!amount.sign && !priced) return null;

  const before = foldWords(amount.before.trim() || neighbour(layout, line.first, line.first - 1));
  const after = foldWords(amount.after.trim() || neighbour(layout, line.last, line.last + 1));

  const own = layout.names(element);
  const struck =
    closest(element, 4, isStruck) ||
    endsWith(before, SAID.former) ||
    (NAMED.former.test(names) && !(NAMED.current.test(own) && !NAMED.former.test(own)));
  const conditional =
    endsWith(before, SAID.conditional) ||
    startsWith(after, SAID.afterConditional) ||
    NAMED.conditional.test(names);
  const saysOther =
    conditional ||
    endsWith(before, SAID.notThePrice) ||
    /^(?:[-–−~]|to|bis)$|[+=]$/.test(amount.before.trim());
  const other = saysOther || startsWith(after, SAID.afterNotThePrice) || NAMED.notThePrice.test(names);

  const net = endsWith(before, SAID.net) || startsWith(after, SAID.net) || NAMED.net.test(names);

  const labelled = endsWith(before, SAID.priceLabel);
  const place = layout.placeOf(element);
  const evidence: [unknown, number][] = [
    [priced, 1.5],
    [inPriceBox, 1.5],
    [inPriceBox && NAMED.current.test(names), 1],
    [closest(element, 2, (at) => attribute(at, 'itemprop') === 'price'), 1.5],
    [!inPriceBox && labelled, 2],
    [!inPriceBox && !labelled && !struck && amount.before.length > 8, -2],
    [!amount.sign, -2],
    [wordy > 25, -2],
    [wordy > 60, -2],
    [place.hidden, -4],
    [place.overlay, -3],
    [place.surroundings, -6],
    [place.description, -1.5],
    [closest(element, 5, (at) => textCount(at) <= 25 && NAMED.notThePrice.test(layout.names(at))), -2],
    [closest(element, 4, (at) => at.tag === 'option' || at.tag === 'label' || at.tag === 'a'), -2],
  ];

  return {
    role: struck ? 'former' : other ? 'other' : net ? 'net' : 'current',
    conditional,
    named: inPriceBox,
    score: evidence.reduce(
      (sum, [holds, weight]) => (holds ? sum + weight : sum),
      4 - layout.distance(line.first),
    ),
  };
}

/** A cheap test that passes every text that could begin a price. */
const MAY_BE_PRICE =
  /^\s*\d[\d\s.,'’–-]*$|[$€£₺¥￥₽₴₹₪₩₫฿円元원]|\d(?:\s|&\w+;|&#\w+;|[.,][-–])*[^\s\d.,]{1,6}\W*$|^\W*\D{1,6}\d|\d[.,]\d\d(?!\d)|\b(?:TL|zł|Kč|kr|lei|Ft|EUR|USD|PLN|CHF|Rs)(?![a-z])|&(?:euro|pound|#)|руб|грн/;

export function findPrices(layout: Layout): ShownPrices {
  const prices: ShownPrices = { own: [], others: [] };
  let taken = -1;
  let tries = MAX_PRICES * 10;

  for (const [position, { raw, parent }] of layout.tree.texts.entries()) {
    if (prices.own.length >= MAX_PRICES || tries <= 0) break;
    if (position <= taken || !/\d/.test(raw)) continue;

    if (raw.length > MAX_LINE * 3 || !MAY_BE_PRICE.test(raw)) continue;

    tries--;
    const place = layout.placeOf(parent);
    if (place.suggested || (place.otherProduct && prices.others.length >= MAX_OTHERS)) continue;

    const line = lineAt(layout, position, taken, parent);
    if (line.text.length > MAX_LINE) continue;

    const amounts = amountsIn(line.text);
    const signed = amounts.some((amount) => amount.sign);
    if (!signed && amounts.length !== 1) continue;
    if (signed) taken = line.last;

    if (place.otherProduct) {
      if (signed) prices.others.push(position);
      continue;
    }

    for (const found of amounts) {
      const verdict = judge(layout, line, found);
      const amount = verdict && parseShownPrice(found.number);
      if (!amount) continue;

      prices.own.push({ amount, sign: found.sign, position, element: parent, ...verdict });
      taken = line.last;
    }
  }

  return prices;
}
