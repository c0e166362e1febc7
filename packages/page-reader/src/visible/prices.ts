import { parseCurrency, parseMachinePrice, parseShownPrice } from '../offer/index.ts';
import { type Element, attribute } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { lineAt } from './price-line.ts';
import { type Verdict, judgeAmount } from './price-role.ts';
import { type Amount, amountsIn } from './price-text.ts';

export interface ShownPrice extends Verdict {
  amount: string;
  sign: string | null;
  position: number;
  element: Element;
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
const PLAIN = 5;
const AFTER_PLAIN = 50;

/** A cheap test that passes every text that could begin a price. */
const MAY_BE_PRICE =
  /^\s*\d[\d\s.,'’–-]*$|[$€£₺¥￥₽₴₹₪₩₫฿円元원]|\d(?:\s|&\w+;|&#\w+;|[.,][-–])*[^\s\d.,]{1,6}\W*$|^\W*\D{1,6}\d|\d[.,]\d\d(?!\d)|\b(?:TL|zł|Kč|kr|lei|Ft|EUR|USD|PLN|CHF|Rs)(?![a-z])|&(?:euro|pound|#)|руб|грн|[٠-٩۰-۹]/;

/** These have three decimals, so 4.500 of them is not thousands. */
const IN_THOUSANDTHS = /^(?:KWD|BHD|OMR|JOD|TND)$/;

const amountOf = ({ number, sign }: Amount) =>
  /\.\d{3}$/.test(number) && IN_THOUSANDTHS.test(parseCurrency(sign) ?? '')
    ? parseMachinePrice(number)
    : parseShownPrice(number);

/** A price that waits in an attribute or an order form for a script to show it. Whole numbers there may be cents. */
function findUnwritten(layout: Layout): ShownPrice[] {
  for (const element of layout.tree.elements) {
    const value =
      element.tag === 'input' && /^(?:amount|(?:product_?)?price)$/i.test(attribute(element, 'name') ?? '')
        ? attribute(element, 'value')
        : (attribute(element, 'data-price') ?? attribute(element, 'data-product-price'));
    const amount = value && /^\d+[.,]\d\d$/.test(value) && parseShownPrice(value);
    if (!amount || layout.distance(element.firstText) > 4) continue;

    const { otherProduct, surroundings } = layout.placeOf(element);
    if (
      otherProduct ||
      surroundings ||
      element.tag === 'option' ||
      /radio|checkbox/.test(attribute(element, 'type') ?? '')
    )
      continue;

    const verdict = {
      role: 'current',
      named: true,
      promoted: false,
      taxed: false,
      worded: false,
      trailed: false,
      score: 0,
    } as const;
    return [{ amount, sign: null, position: element.firstText, element, ...verdict }];
  }

  return [];
}

/** `buttons` are the positions of the buy buttons. */
export function findPrices(layout: Layout, buttons: number[]): ShownPrices {
  const prices: ShownPrices = { own: [], others: [] };
  let taken = -1;
  let tries = MAX_PRICES * 10;
  let end = Infinity;
  const lastLandmark = Math.max(...buttons, ...layout.titles.map(({ element }) => element.endText));

  for (const [position, { raw, parent }] of layout.tree.texts.entries()) {
    if (prices.own.length >= MAX_PRICES || tries <= 0 || position > end) break;
    if (position <= taken || !/[\d٠-٩۰-۹０-９]/.test(raw)) continue;

    if (raw.length > MAX_LINE * 3 || !MAY_BE_PRICE.test(raw)) continue;

    tries--;
    const place = layout.placeOf(parent);
    if (place.suggested || (place.otherProduct && prices.others.length >= MAX_OTHERS)) continue;

    const line = lineAt(layout.tree, position, taken, parent);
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
      const verdict = judgeAmount(layout, line, found);
      const amount = verdict && amountOf(found);
      if (!amount) continue;

      prices.own.push({ amount, sign: found.sign, position, element: parent, ...verdict });
      taken = line.last;

      // Nothing far below a plain price and its button can outscore it.
      if (verdict.role === 'current' && verdict.score >= PLAIN && buttons.length > 0)
        end = Math.max(position, lastLandmark) + AFTER_PLAIN;
    }
  }

  if (!prices.own.some((price) => price.score > 0)) prices.own.push(...findUnwritten(layout));

  return prices;
}
