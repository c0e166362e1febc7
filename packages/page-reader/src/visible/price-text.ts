import { CURRENCY_PATTERN, LETTER } from '../offer/currency.ts';

const SIGN = `(?:${CURRENCY_PATTERN})`;

const ONLY_SIGN = new RegExp(`^${SIGN}\\*?$`);
const SIGN_BEFORE = new RegExp(`(?<![${LETTER}])(${SIGN}) ?$`);
const SIGN_AFTER = new RegExp(`^(?:[.,]?[-–—]{1,2})? ?(${SIGN})(?![${LETTER}])`);
const NUMBER = /\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*/g;

export const isCurrencySign = (text: string) => text.length <= 8 && ONLY_SIGN.test(text);

/** A sign alone, or at the end of a label: "Our price: $". */
export const endsInSign = (text: string) => isCurrencySign(text) || /^\D{1,40}[$£€¥￥₺₹]$/.test(text);

/** Arabic, Persian and full-width digits and separators, as the ones that the rules know. */
export const withPlainDigits = (text: string) =>
  text.replace(/[٠-٩۰-۹０-９，．٫٬]/g, (one) =>
    '，٬'.includes(one) ? ',' : '．٫'.includes(one) ? '.' : String(one.charCodeAt(0) % 16),
  );

const hasCents = (text: string) => /[.,]\d\d?\D*$/.test(text);

/** Some shops space thousands with an empty element. */
export const isThousands = (text: string, next: string) =>
  /^\D{0,4}\d{1,3}(?: \d{3})*$/.test(text) && /^\d{3}(?!\d)/.test(next);

/** Whether `next` carries on the price that `text` has begun, as its cents, separator or sign. */
export function continuesPrice(text: string, next: string): boolean {
  if (/\d[.,]$/.test(text)) return /^(?:\d\d\d?(?!\d)|[-–])/.test(next);
  if (isThousands(text, next)) return true;
  if (/\d ?€$/.test(text)) return /^\d\d$/.test(next) && !hasCents(text);
  if (!/[\d–-]$/.test(text)) return false;
  if (/^\d[\d .]*$/.test(text) && /^€ ?\d\d$/.test(next)) return !hasCents(text);
  if (SIGN_AFTER.test(next) && !/^\D{1,4}\d/.test(next)) return true;

  return (
    !hasCents(text) &&
    (/^[.,](?:$| ?\d|[-–])/.test(next) ||
      (/^\d\d(?![\d.,%])/.test(next) && (next.length === 2 || isCurrencySign(next.slice(2).trim()))))
  );
}

/** Joins the pieces of a price that a page spreads over elements: `68<sup>50</sup>` is 68.50. */
export function joinPrice(pieces: string[]): string {
  return pieces.reduce((text, next) => {
    if (isThousands(text, next) || !continuesPrice(text, next)) return text ? `${text} ${next}` : next;
    if (text.endsWith('€')) return `${text.slice(0, -1).trim()},${next} €`;

    return /\d$/.test(text) && /^\d/.test(next) ? `${text},${next}` : text + next.replace(/^([.,]) /, '$1');
  }, '');
}

/** A number in a line of text, with the currency sign that touches it. */
export interface Amount {
  number: string;
  sign: string | null;
  before: string;
  after: string;
}

export function amountsIn(text: string): Amount[] {
  const line = text
    .replace(/^(\d\d)([p¢])$/, (_, cents: string, sign: string) => `${sign === 'p' ? '£' : '$'}0.${cents}`)
    .replace(/(\d) ?€ ?(\d\d)(?![\d.,]| ?[%€])/, (all, last: string, cents: string, at: number) =>
      hasCents(text.slice(0, at + 1)) ? all : `${last},${cents} €`,
    )
    .replace(/(\d[.,]) (\d\d)(?![\d.,])/, '$1$2');
  const amounts: Amount[] = [];
  let from = 0;

  for (const { 0: number, index } of line.matchAll(NUMBER)) {
    const end = index + number.length;
    const lead = index > from ? SIGN_BEFORE.exec(line.slice(Math.max(from, index - 8), index)) : null;
    const trail = SIGN_AFTER.exec(line.slice(end, end + 14));

    // In "$10 $8" the second sign is the second amount's.
    const tail = trail && !(lead && /^ ?\d/.test(line.slice(end + trail[0].length))) ? trail : null;
    const stop = end + (tail?.[0].length ?? 0);

    // "$12 CAD" names its currency better than its sign does.
    const sign = (tail?.[1]?.length === 3 ? tail[1] : (lead?.[1] ?? tail?.[1])) ?? null;
    amounts.push({
      number,
      sign,
      before: line.slice(from, index - (lead?.[0].length ?? 0)),
      after: line.slice(stop),
    });
    if (sign || /^ ?[-–~] ?\d/.test(line.slice(stop))) from = stop;
  }

  // In "10 - 18 €" the sign is for both ends.
  return amounts.map((amount, i) =>
    !amount.sign && /^ ?[-–~] ?\d/.test(amount.after) && amounts[i + 1]?.sign
      ? { ...amount, sign: amounts[i + 1]?.sign ?? null }
      : amount,
  );
}
