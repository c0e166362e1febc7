/**
 * Money is a canonical decimal string: no grouping, no decimals for a whole amount, otherwise at least
 * two. Equal amounts are therefore equal strings.
 */

const MAX_TEXT = 500;
const MAX_WHOLE_DIGITS = 12;

const NUMBER = new RegExp(
  [
    String.raw`(?<![\p{L}\d.,])\.?\.(?=\d)[\d.,]*\d`, // $.75
    String.raw`\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,] ?\d+)?`, // 1 299,00 and 1'299
    String.raw`\d+(?:[.,]\d+)*(?:[.,] \d\d(?![\d.,]))?`, // 1.299,90 and 119. 95
  ].join('|'),
  'gu',
);
const EURO_AS_POINT = /^\D*?(\d[\d., ]*?) ?€ ?(\d\d)(?![\d.,]| ?[%€])/;
const DATE = /^\d\d?\.\d\d?\.\d{4}$/;
const FREE = /^\W*(?:free|gratis|kostenlos|ücretsiz|bedava|za darmo)\W*$/i;

function canonical(whole: string, fraction: string): string | null {
  const units = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  const cents = fraction.replace(/\D/g, '').replace(/0+$/, '');
  if (units.length > MAX_WHOLE_DIGITS) return null;

  return cents ? `${units}.${cents.padEnd(2, '0')}` : units;
}

function splitAt(number: string, point: number): string | null {
  return point < 0 ? canonical(number, '') : canonical(number.slice(0, point), number.slice(point + 1));
}

/** Where the decimal point is, or -1. Only a lone separator before three digits is ambiguous. */
function findPoint(number: string, knownPoint: string | undefined): number {
  if (knownPoint && number.lastIndexOf(knownPoint) === 0) return 0;

  const last = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
  if (last < 0 || number.length - last !== 4) return last;

  const separator = number.charAt(last);
  const before = number.slice(0, last);
  if (before.includes(separator)) return -1;
  if (knownPoint) return separator === knownPoint ? last : -1;

  return /^0?$|^\d{4}|\d[.,]/.test(before) ? last : -1;
}

/**
 * The first amount in a text, zero included. `point` is the decimal separator when the caller knows it;
 * without it, `1.226` and `1,226` are both over a thousand.
 */
export function parseAmount(text: string, point?: string): string | null {
  const line = text.slice(0, MAX_TEXT).replace(/\s+/g, ' ');

  const [, euros, cents] = (point === '€' ? /(\d+) ?€(?: (?=\d\d\b))?(\d+)/ : EURO_AS_POINT).exec(line) ?? [];
  if (euros && cents && !/[.,]\d\d?$/.test(euros)) return canonical(euros, cents);

  for (const { 0: found, index } of line.matchAll(NUMBER)) {
    if (DATE.test(found) || /^ ?%/.test(line.slice(index + found.length))) continue;

    const number = found.replaceAll(' ', '').replace('..', '.');
    return splitAt(number, findPoint(number, point));
  }

  return FREE.test(line) ? '0' : null;
}

const nonZero = (amount: string | null) => (amount === '0' ? null : amount);

/** A price as a shopper sees it, in any locale. Zero is no price. */
export function parseShownPrice(text: string): string | null {
  return nonZero(parseAmount(text));
}

/** An amount written for programs, where a lone dot is the decimal point. Zero counts, as for free delivery. */
export function parseMachineAmount(value: unknown): string | null {
  const text = typeof value === 'number' && value < 1e21 ? value.toFixed(6) : value;
  if (typeof text !== 'string' || /^\s*-\d|^[\d.]+e[+-]?\d+$/i.test(text)) return null;

  // Binary floating point leaves tails such as 19.989999999999998.
  const rounded = /^\d{1,12}\.\d{7,}$/.test(text) ? Number(text).toFixed(4) : text;

  return parseAmount(rounded, '.');
}

/** A price from markup, embedded state, a catalog or the database. Zero is no price. */
export function parseMachinePrice(value: unknown): string | null {
  return nonZero(parseMachineAmount(value));
}
