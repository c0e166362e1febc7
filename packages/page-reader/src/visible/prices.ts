import { decimalsOf } from '../offer/currency.ts';
import { parseAmount, parseCurrency, parseShownPrice } from '../offer/index.ts';
import { type Element, attribute } from '../html/tree.ts';
import { withTax } from '../price/tax.ts';
import type { Layout } from './layout.ts';
import { lineAt } from './price-line.ts';
import { type Wording, readWording } from './price-role.ts';
import { type Amount, amountsIn } from './price-text.ts';

/** An amount of money at one place on the page. */
export interface ShownAmount extends Omit<Wording, 'taxRate'> {
  amount: string;
  sign: string | null;
  position: number;
  /** From the title, as `Layout.distance` has it. */
  distance: number;
  element: Element;
}

export interface ShownAmounts {
  /** The amounts that may be the product's, in document order. */
  own: ShownAmount[];
  /** The positions of the first prices in other products' cards after the title, apart from suggestions. */
  others: number[];
}

const MAX_PRICES = 300;
const MAX_OTHERS = 12;
const MAX_LINE = 160;
const PART_NUMBER = /^\w+(?:-\w+){2,}$/;

/** How many texts are still searched after a price by the title and the last buy button. */
const AFTER_BUY_BOX = 50;

/** A cheap test that passes every text that could begin a price. */
const MAY_BE_PRICE =
  /^\s*\d[\d\s.,'’–-]*$|[$€£₺¥￥₽₴₹₪₩₫฿円元원]|\d(?:\s|&\w+;|&#\w+;|[.,][-–])*[^\s\d.,]{1,6}\W*$|^\W*\D{1,6}\d|\d[.,]\d\d(?!\d)|\b(?:TL|zł|Kč|kr|lei|Ft|EUR|USD|PLN|CHF|Rs)(?![a-z])|&(?:euro|pound|#)|руб|грн|[٠-٩۰-۹]/;

/** A dinar has three decimals, so 4.500 or 4,500 of them is not thousands. */
function amountOf({ number, sign }: Amount, currency: string | null): string | null {
  const point = decimalsOf(sign ? parseCurrency(sign) : currency) === 3 && /([.,])\d{3}$/.exec(number)?.[1];
  const amount = parseAmount(number, point || undefined);

  return amount === '0' ? null : amount;
}

const isByTitle = ({ role, features, distance }: ShownAmount) =>
  role === 'current' && features.inPriceElement && !features.hidden && distance <= 2;

/** A price that waits in an attribute or an order form for a script to show it. Whole numbers there may be cents. */
function findUnwritten(layout: Layout): ShownAmount[] {
  for (const element of layout.tree.elements) {
    const value =
      element.tag === 'input' && /^(?:amount|(?:product_?)?price)$/i.test(attribute(element, 'name') ?? '')
        ? attribute(element, 'value')
        : (attribute(element, 'data-price') ?? attribute(element, 'data-product-price'));
    const amount = value && /^\d+[.,]\d\d$/.test(value) && parseShownPrice(value);
    const distance = amount ? layout.distance(element.firstText) : Infinity;
    if (!amount || distance > 4) continue;

    const { otherProduct, surroundings } = layout.placeOf(element);
    if (
      otherProduct ||
      surroundings ||
      element.tag === 'option' ||
      /radio|checkbox/.test(attribute(element, 'type') ?? '')
    )
      continue;

    const features = { inAttribute: true };
    return [
      { amount, sign: null, position: element.firstText, distance, element, role: 'current', features },
    ];
  }

  return [];
}

/** `buttons` are the positions of the buy buttons. `currency` is that of amounts without a sign, if it is known. */
export function findAmounts(layout: Layout, buttons: number[], currency: string | null): ShownAmounts {
  const prices: ShownAmounts = { own: [], others: [] };
  let taken = -1;
  let tries = MAX_PRICES * 10;
  let end = Infinity;
  const title = layout.titles[0]?.element.firstText ?? 0;
  const lastLandmark = Math.max(...buttons, ...layout.titles.map(({ element }) => element.endText));

  for (const [position, { raw, parent }] of layout.tree.texts.entries()) {
    if (prices.own.length >= MAX_PRICES || tries <= 0 || position > end) break;
    if (position <= taken || !/[\d٠-٩۰-۹０-９]/.test(raw)) continue;

    if (raw.length > MAX_LINE * 3 || !MAY_BE_PRICE.test(raw)) continue;

    tries--;
    const place = layout.placeOf(parent);
    if (place.suggested || (place.otherProduct && (position <= title || prices.others.length >= MAX_OTHERS)))
      continue;

    const line = lineAt(layout.tree, position, taken, parent);
    if (line.text.length > MAX_LINE || PART_NUMBER.test(line.text)) continue;

    const amounts = amountsIn(line.text);
    const signed = amounts.some((amount) => amount.sign);
    if (!signed && amounts.length !== 1) continue;
    if (signed) taken = line.last;

    if (place.otherProduct) {
      if (signed) prices.others.push(position);
      continue;
    }

    for (const found of amounts) {
      const wording = readWording(layout, line, found);
      const amount = wording && amountOf(found, currency);
      if (!amount) continue;

      const { role, features, taxRate } = wording;
      const shown = {
        amount,
        sign: found.sign,
        position,
        distance: layout.distance(line.first),
        element: parent,
        role,
        features,
      };
      prices.own.push(shown);
      taken = line.last;

      if (taxRate) {
        const taxed = { ...features, taxed: true, unknownWordsAfter: false };
        prices.own.push({ ...shown, amount: withTax(amount, taxRate), role: 'current', features: taxed });
      }

      if (isByTitle(shown) && buttons.length > 0) end = Math.max(position, lastLandmark) + AFTER_BUY_BOX;
    }
  }

  if (!prices.own.some(isByTitle)) prices.own.push(...findUnwritten(layout));

  return prices;
}
