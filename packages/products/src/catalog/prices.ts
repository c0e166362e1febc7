import { InputError } from '@mannerly/platform/errors';
import { fold } from '@mannerly/text';
import { parseAmount, parseCurrency, parseMachineAmount } from '@mannerly/page-reader/offer';

export type DecimalMark = '.' | ',';

/** `1.299` is a little over one, or over a thousand. */
const AMBIGUOUS = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;
/** One amount, with at most a currency on either side. */
const ONE_AMOUNT = /^[^\d#-]{0,8}\d[\d.,'’\s]*(?:[.,][-–])?[^\d%]{0,16}$/;
/** A spreadsheet set to another decimal mark saves 12.5 as `12.May`, and 1.99 as `Oca.99`. */
const DATE = /^(?:\d\d?[.-] ?(\p{L}{3})|(\p{L}{3})\.\d\d|\d\d?\.\d\d\.\d{4})$/u;

const WITHOUT_VAT =
  /\b(?:net|netto|haric|kdvsiz)\b|(?:\+|\b(?:plus|ex|excl|excluding|without|before|bez|zzgl|ohne|exkl)\b)\.? ?(?:%? ?\d+ ?%? )?(?:vat|tax|kdv|mwst|ust)\b/;

/** As `100 TL + KDV` does, or the `netto` after a column's name. */
export function saysWithoutVat(text: string): boolean {
  // Few prices have any of these words, and folding every one would slow a large catalog.
  return /net|har|kdv|vat|tax|[wu]st/i.test(text) && WITHOUT_VAT.test(fold(text));
}

/** As a spreadsheet may write a number: `1.2999E+03` or `4,99e1`. */
const EXPONENT = /(?<![\d.,])(\d)(?:[.,](\d+))?E([+-]?\d\d?)(?!\d)/i;

/** Writes out an amount that has an exponent. Throws if it may have lost digits, as 1299 has in `1.30E+03`. */
export function withoutExponent(text: string): string {
  return text.replace(
    EXPONENT,
    (written, whole: string, decimals: string | undefined = '', power: string) => {
      if (decimals.length < Number(power))
        throw new InputError(
          `a spreadsheet may have rounded the amount ${written}; format that column as a number`,
        );

      return Number(`${whole}.${decimals}e${power}`).toFixed(4);
    },
  );
}

export const isAmbiguous = (text: string) => AMBIGUOUS.test(text);
export const isOneAmount = (text: string) => ONE_AMOUNT.test(text);

function isDate(text: string): boolean {
  const date = DATE.exec(text);

  return date !== null && !parseCurrency(date[1] ?? date[2]);
}

/** The decimal mark, if these prices show one and only one. */
export function decimalMarkIn(prices: string[]): DecimalMark | undefined {
  const marks = new Set(
    prices
      .filter((price) => !EXPONENT.test(price))
      .map((price) => /\d([.,])(?:\d{1,2}|\d{4,})\D*$/.exec(price)?.[1])
      .filter(Boolean),
  );

  return marks.size === 1 ? ([...marks][0] as DecimalMark) : undefined;
}

/** Null for an empty cell or zero. Throws rather than guess. */
export function readPrice(cell: string | null, mark: DecimalMark | undefined): string | null {
  const text = cell && withoutExponent(cell.normalize('NFKC'));
  if (text === null || text === '-') return null;
  if (isDate(text))
    throw new InputError(
      `a spreadsheet has turned its price into the date "${text}"; format that column as text`,
    );
  if (!isOneAmount(text)) throw new InputError(`"${text.slice(0, 40)}" is not a price`);

  if (isAmbiguous(text) && !mark)
    throw new InputError(`the price "${text}" can be read two ways; set "decimal" in the catalog's settings`);

  const amount = isAmbiguous(text) ? parseAmount(text, mark) : parseMachineAmount(text);

  return amount === '0' ? null : amount;
}

/** Rounded half up to the cent, in whole numbers so that no binary fraction tips it. */
export function withVat(net: string, percent: number): string | null {
  const tenThousandths = BigInt(Math.round(Number(net) * 1e4));
  const cents = (tenThousandths * BigInt(Math.round(1e4 + percent * 100)) + 500_000n) / 1_000_000n;

  return parseMachineAmount(Number(cents) / 100);
}

/** To four decimals, so that only the price with VAT is rounded to the cent. */
export const lessPercent = (amount: string, percent: number) =>
  parseMachineAmount(((Number(amount) * (100 - percent)) / 100).toFixed(4));

/** An ISO 8601 time, in UTC unless it says otherwise, or NaN. A day alone is taken at the time `ofDay`. */
export function readTime(text: string, ofDay: string): number {
  const time = text
    .trim()
    .replace(/(?<=\d) (?=\d)/, 'T')
    .replace(/(T.*[+-]\d\d)$/, '$1:00');
  if (!/^\d{4}-/.test(time)) return NaN;

  return Date.parse(time.includes('T') ? time + (/T.*[Z+-]/.test(time) ? '' : 'Z') : `${time}T${ofDay}Z`);
}

/** The two ends of an ISO 8601 interval, such as `2027-01-02T00:00+0300/2027-01-09T23:59+0300`. */
export function readPeriod(text: string): [number, number] {
  const [from, until] = text
    .split('/')
    .map((end, index) => readTime(end, index === 0 ? '00:00' : '23:59:59'));
  if (!from || !until) throw new InputError(`"${text.slice(0, 60)}" is not a sale period`);

  return [from, until];
}
