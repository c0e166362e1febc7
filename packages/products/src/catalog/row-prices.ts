import { InputError } from '@mannerly/platform/errors';
import { parseAmount, parseMachineAmount } from '@mannerly/page-reader/offer';
import type { PriceKind } from '../offers/fields.ts';
import { NO, YES } from './fields.ts';
import type { ReadInput } from './format.ts';
import { readPeriod, readPrice, saysWithoutVat, withVat } from './prices.ts';
import type { Read, RowRules } from './row.ts';

/** The percentage to add to this row's prices. */
function vatToAdd(read: Read, isNet: boolean, { pricesIncludeVat, mapping }: RowRules): number {
  const flag = read('vatIncluded') ?? '';
  const stated = YES.test(flag) ? true : NO.test(flag) ? false : undefined;
  const included = isNet ? false : (stated ?? pricesIncludeVat ?? mapping.pricesIncludeVat);
  const rate = read('vatRate');
  if (included || (rate === null && included === undefined)) return 0;

  const amount = parseAmount(rate?.replace('%', '') ?? '');
  if (amount === null || Number(amount) > 50)
    throw new InputError('its price is without VAT, and it has no VAT rate');
  if (included === undefined && amount !== '0')
    throw new InputError('it has a VAT rate; set "pricesIncludeVat" in the catalog\'s settings');

  return Number(amount) < 1 ? Number(amount) * 100 : Number(amount);
}

/** The regular and the sale price, and any list price, with VAT. */
function grossPrices(read: ReadInput, rules: RowRules) {
  const shown = read('price');
  const isNet = shown === null ? read('netPrice') !== null : saysWithoutVat(shown);
  const amount: ReadInput = (name) => readPrice(read(name), rules.decimal);
  const plusVat = (net: string | null) => {
    const vat = net === null ? 0 : vatToAdd(read, isNet, rules);

    return vat > 0 ? withVat(net!, vat) : net;
  };
  const { regular, sale } = rules.mapping.prices?.({ read, amount, plusVat }) ?? {
    regular: plusVat(amount(shown === null ? 'netPrice' : 'price')),
    sale: plusVat(amount('salePrice')),
  };

  return { regular, sale, list: plusVat(amount('listPrice')) };
}

export function readPrices(read: ReadInput, rules: RowRules) {
  const { regular, sale, list } = grossPrices(read, rules);
  const dates = sale && read('salePeriod');
  const [from, until] = dates ? readPeriod(dates) : [-Infinity, Infinity];
  const now = rules.now.getTime();
  const isOnSale = sale !== null && Number(sale) < Number(regular ?? Infinity) && from <= now && now < until;

  const price = isOnSale ? sale : regular;
  const before = list ?? regular;
  const next = [from, until].find((time) => time > now && time < Infinity);

  return {
    price,
    listPrice: price !== null && Number(before) > Number(price) ? before : null,
    changesAt: next ?? Infinity,
  };
}

/**
 * A price beside instalments is the whole price in some feeds and the first payment in others, which their sum tells
 * apart. A table has `months:amount` in one cell.
 */
export function readPriceKind(read: Read, price: string | null): PriceKind {
  if (/[1-9]/.test(read('subscription')?.split(':').at(-1) ?? '')) return 'contract';

  const instalment = read('instalment');
  if (instalment === null) return 'outright';

  const [months, amount] = instalment.includes(':')
    ? instalment.split(':')
    : [read('instalments'), instalment];

  return 2 * Number(price) < Number(months) * Number(parseMachineAmount(amount ?? null))
    ? 'upfront'
    : 'outright';
}
