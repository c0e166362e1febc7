import { parseAmount } from '@mannerly/page-reader/offer';

const currencySigns = (currency: string) => new RegExp(String.raw`\p{Sc}|zł|TL|${currency}`, 'giu');
const AMOUNT = /^(?:\d+|\d{1,3}(?:[\s.,'’]\d{3})+)(?:[.,]\d{1,3})?$/;

/**
 * A price as a shopper types it, as a decimal string, or null if it is none. `11.000` and `11,000` are both eleven
 * thousand, unless the currency has three decimals: then the page's own way of writing decides.
 */
export function parseTarget(typed: string, currency: string, locale: string): string | null {
  const text = typed.replace(currencySigns(currency), '').trim();
  const parts = new Intl.NumberFormat(locale, { style: 'currency', currency }).formatToParts(1);
  const part = (type: string) => parts.find((each) => each.type === type)?.value;
  const decimals = part('fraction')?.length ?? 0;

  const amount = AMOUNT.test(text) ? parseAmount(text, decimals === 3 ? part('decimal') : undefined) : null;
  const isTooFine = (amount?.split('.')[1]?.length ?? 0) > Math.max(2, decimals);

  return Number(amount) > 0 && !isTooFine ? amount : null;
}
