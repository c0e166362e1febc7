import { InputError } from '@mannerly/platform/errors';
import { fold } from '@mannerly/text';
import { decodeHTMLStrict } from 'entities';
import {
  type Availability,
  type Offer,
  currencyIn,
  currencyOfHost,
  parseAmount,
  parseAvailability,
  parseCondition,
  parseCurrency,
  parseGtin,
  parseMachineAmount,
} from '@mannerly/page-reader/offer';
import type { Field, Values } from './fields.ts';
import { HOME_CURRENCY } from './formats.ts';
import { LIMITS } from './limits.ts';
import type { Mapping } from './mapping.ts';
import { type DecimalMark, readPeriod, readPrice, saysWithoutVat, withVat } from './prices.ts';
import type { CatalogReading } from './settings.ts';

export interface CatalogOffer extends Offer {
  name: string;
  /** What tells it from its siblings and the name does not say, such as `Black, XL`. */
  variant: string | null;
}

export interface CatalogItem {
  /** The same from one reading of the catalog to the next. */
  key: string;
  offer: CatalogOffer;
  /** When a dated sale starts or ends, so that the same file gives another price. */
  changesAt: Date | null;
}

export interface Reading extends CatalogReading {
  mapping: Mapping;
  decimal?: DecimalMark;
  storeUrl?: string;
  now: Date;
}

type Read = (field: Field) => string | null;

const YES = /^(?:true|1|yes|evet|tak|ja|dahil)$/i;
const NO = /^(?:false|0|no|hay[ıi]r|nie|nein|hari[cç]|pasif)$/i;
/** The two ways of keeping a spreadsheet from taking a code for a number. */
const KEPT_AS_TEXT = /^(?:="([^"]*)"|'(\d+))$/;
/** What a spreadsheet makes of a long code, such as 8,68E+12. The other digits are lost. */
const ROUNDED_CODE = /^\d(?:[.,]\d+)?E\+\d\d$/;

/** Some exporters escape a value twice, CDATA markers and all. */
function clean(raw: string): string {
  const text = raw
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .slice(0, LIMITS.valueLength)
    .replace(KEPT_AS_TEXT, '$1$2');

  const decoded = text.includes('&') ? decodeHTMLStrict(text) : text;

  return decoded.replace(/(?:[\s\p{Cc}]|<\/?(?:b|i|p|br|strong|span) ?\/?>)+/gu, ' ').trim();
}

export function allOf(values: Values, paths: string[]): string[] {
  const found: string[] = [];

  for (const path of paths)
    for (const raw of values.get(path) ?? []) {
      const text = clean(raw);
      if (text) found.push(text);
    }

  return found;
}

function webAddress(text: string, base: string | undefined): URL | null {
  try {
    const url = new URL(text.startsWith('www.') ? `https://${text}` : text, base);

    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
  } catch {
    return null;
  }
}

function readLink(text: string | null, { link, storeUrl }: Reading): URL | null {
  if (text === null) throw new InputError('it has no link');

  const isSlug = !/^(?:[a-z][\w+.-]*:|\/|www\.)/i.test(text);
  const url = webAddress(
    isSlug && link ? link.replace('{}', () => text) : text,
    storeUrl?.replace(/\/?$/, '/'),
  );
  if (!url && (storeUrl || text.includes(':')))
    throw new InputError(`"${text.slice(0, 60)}" is not a web address`);

  return url;
}

/** The percentage to add to this row's prices. */
function vatToAdd(read: Read, isNet: boolean, { pricesIncludeVat, mapping }: Reading): number {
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

function readPrices(read: Read, reading: Reading) {
  const shown = read('price');
  const isNet = shown === null ? read('netPrice') !== null : saysWithoutVat(shown);
  const vat = vatToAdd(read, isNet, reading);
  const gross = (field: Field) => {
    const amount = readPrice(read(field), reading.decimal);

    return amount !== null && vat > 0 ? withVat(amount, vat) : amount;
  };

  const [regular, sale] = [gross(shown === null ? 'netPrice' : 'price'), gross('salePrice')];
  const dates = sale && read('salePeriod');
  const [from, until] = dates ? readPeriod(dates) : [-Infinity, Infinity];
  const now = reading.now.getTime();
  const isOnSale = sale !== null && Number(sale) < Number(regular ?? Infinity) && from <= now && now < until;

  const price = isOnSale ? sale : regular;
  const before = gross('listPrice') ?? regular;
  const next = [from, until].find((time) => time > now && time < Infinity);

  return {
    price,
    listPrice: price !== null && Number(before) > Number(price) ? before : null,
    changesAt: next ? new Date(next) : null,
  };
}

function readCurrency(read: Read, url: URL | null, { currency, mapping }: Reading): string | null {
  const host = url?.hostname ?? '';
  const home = HOME_CURRENCY.get(host.slice(host.lastIndexOf('.') + 1)) ?? currencyOfHost(host);
  const usual = parseCurrency(currency) ?? home ?? mapping.currency ?? null;
  const named = read('currency')?.replace(/^RUR$/, 'RUB');
  const stated = parseCurrency(named, usual) ?? currencyIn(read('price') ?? read('netPrice') ?? '', usual);
  if (named && !stated) throw new InputError(`"${named.slice(0, 20)}" is not a currency`);

  return stated ?? usual;
}

function readAvailability(values: Values, read: Read, { paths, availabilityCodes }: Mapping): Availability {
  const word = read('availability') ?? '';
  const stated =
    availabilityCodes && Object.hasOwn(availabilityCodes, word)
      ? availabilityCodes[word]!
      : parseAvailability(word);
  // A count for each warehouse.
  const counts = allOf(values, [paths.stock.find((path) => values.has(path)) ?? '']).map(parseAvailability);

  if (stated === 'preorder' || stated === 'out_of_stock') return stated;

  return (
    counts.find((count) => count === 'in_stock') ?? counts.find((count) => count !== 'unknown') ?? stated
  );
}

function readVariant(values: Values, name: string, { paths }: Mapping): string | null {
  const options = new Set(allOf(values, paths.variant));
  const isInName = (option: string) => ` ${fold(name)} `.includes(` ${fold(option)} `);

  return [...options].filter((option) => !isInName(option)).join(', ') || null;
}

/** An export that takes the code 101 for a number writes `101.0`, which must stay the same offer. */
function wholeCode(code: string | null): string | null {
  return code === null || ROUNDED_CODE.test(code) ? null : code.replace(/^(\d+)\.0$/, '$1');
}

/** A spreadsheet drops the zero that most UPCs start with. */
function readBarcode(code: string): string | null {
  return parseGtin(code.length === 11 ? `0${code}` : code);
}

/** Null for a product that the shop has switched off. Throws an `InputError` that says what is wrong with the row. */
export function toItem(values: Values, reading: Reading): CatalogItem | null {
  const { mapping } = reading;
  const read: Read = (field) => allOf(values, mapping.paths[field])[0] ?? null;
  if (NO.test(read('active') ?? '') || YES.test(read('deleted') ?? '')) return null;

  const name = read('name');
  if (name === null) throw new InputError('it has no name');
  if (name.includes('\uFFFD'))
    throw new InputError(
      'its name is not UTF-8; set "encoding" in the catalog\'s settings, such as windows-1254',
    );

  const url = readLink(read('url'), reading);
  const availability = readAvailability(values, read, mapping);
  const { price, listPrice, changesAt } = readPrices(read, reading);
  if (price === null && availability !== 'out_of_stock') throw new InputError('it has no price');

  // Many products would share it, and all but one would be lost.
  const written = read('id') ?? read('sku');
  const id = wholeCode(written);
  if (written !== null && id === null)
    throw new InputError(`a spreadsheet has rounded its id to ${written}; format that column as text`);

  const image = read('image');
  const offer: CatalogOffer = {
    url: url?.href ?? null,
    name,
    price,
    listPrice,
    currency: readCurrency(read, url, reading),
    availability,
    gtin: allOf(values, mapping.paths.gtin).map(readBarcode).find(Boolean) ?? null,
    sku: wholeCode(read('sku')),
    mpn: wholeCode(read('mpn')),
    brand: read('brand'),
    image: (image && webAddress(image, url?.href)?.href) ?? null,
    category: read('category'),
    seller: read('seller'),
    shipping: parseMachineAmount(read('shipping')),
    condition: parseCondition(read('condition')),
    priceSource: 'catalog',
    variant: readVariant(values, name, mapping),
  };

  return { key: id ?? [read('url'), name, offer.variant].join(' '), offer, changesAt };
}
