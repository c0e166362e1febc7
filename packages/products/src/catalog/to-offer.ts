import { InputError } from '@mannerly/platform/errors';
import { fold } from '@mannerly/text';
import {
  type Availability,
  BLANK_OFFER,
  type Offer,
  currencyIn,
  currencyOfHost,
  parseAvailability,
  parseCondition,
  parseCurrency,
  parseGtin,
} from '@mannerly/page-reader/offer';
import type { PriceKind } from '../offers/fields.ts';
import { type Field, NO, type Values, YES } from './fields.ts';
import type { ReadInput } from './format.ts';
import { HOME_CURRENCY } from './formats.ts';
import type { Mapping } from './mapping.ts';
import { NO_OPTIONS } from './platform-formats.ts';
import { readTime } from './prices.ts';
import { readPriceKind, readPrices } from './row-prices.ts';
import { type Read, type RowRules, allOf, firstOf } from './row.ts';
import { readShipping } from './shipping.ts';

export interface CatalogOffer extends Offer {
  name: string;
  /** What tells it from its siblings and the name does not say, such as `Black, XL`. */
  variant: string | null;
  priceKind: PriceKind;
}

export interface CatalogItem {
  /** The same from one reading of the catalog to the next. */
  key: string;
  offer: CatalogOffer;
  /** When a dated sale starts or ends or the offer expires, so that the same file reads differently. */
  changesAt: Date | null;
}

/** What a spreadsheet makes of a long code, such as 8,68E+12. The other digits are lost. */
const ROUNDED_CODE = /^\d(?:[.,]\d+)?E\+\d\d$/;

function webAddress(text: string, base: string | undefined): URL | null {
  try {
    const url = new URL(text.startsWith('www.') ? `https://${text}` : text, base);

    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
  } catch {
    return null;
  }
}

function readLink(text: string | null, { mapping, link = mapping.link, storeUrl }: RowRules): URL | null {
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

function readCurrency(read: Read, url: URL | null, { currency, mapping }: RowRules): string | null {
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

  return [...options].filter((option) => option !== NO_OPTIONS && !isInName(option)).join(', ') || null;
}

/** An export that takes the code 101 for a number writes `101.0`, which must stay the same offer. */
function wholeCode(code: string | null): string | null {
  return code === null || ROUNDED_CODE.test(code) ? null : code.replace(/^(\d+)\.0$/, '$1');
}

/** A spreadsheet may group its digits or add decimals, and drops the zero that most UPCs start with. */
function readBarcode(written: string): string | null {
  const code = written.replace(/[.,]00?$|[.,](?=\d{3})/g, '');

  return parseGtin(code.length === 11 ? `0${code}` : code);
}

/** A product's barcode is none of its variants', so one that is given for the variant, even empty, is the only one. */
function readGtin(values: Values, { paths, variants }: Mapping): string | null {
  const own = paths.gtin.filter((path) => path.startsWith(`${variants}/`) && values.has(path));

  return (
    allOf(values, own.length > 0 ? own : paths.gtin)
      .map(readBarcode)
      .find(Boolean) ?? null
  );
}

/** Null for a product that is not on sale. Throws an `InputError` that says what is wrong with the row. */
export function toItem(values: Values, rules: RowRules): CatalogItem | null {
  const { mapping } = rules;
  const found: ReadInput = (name) => firstOf(values, mapping.paths[name]);
  const read: ReadInput = (name) => {
    const derive = mapping.derived?.[name as Field];

    return derive ? derive(found) : found(name);
  };

  // Google's other value of `pause`, `ads`, leaves it on sale.
  const isOff =
    NO.test(read('active') ?? '') ||
    YES.test(read('deleted') ?? '') ||
    read('paused')?.toLowerCase() === 'all';
  const expiresAt = readTime(read('expires') ?? '', '23:59:59') || Infinity;

  if (isOff || expiresAt <= +rules.now) {
    if (rules.explainSkipped) throw new InputError(isOff ? 'it is switched off' : 'it has expired');

    return null;
  }

  const name = read('name');
  if (name === null) throw new InputError('it has no name');
  if (name.includes('\uFFFD'))
    throw new InputError(
      'its name has a broken letter; if the file is not UTF-8, set "encoding" in the catalog\'s settings, such as windows-1254',
    );

  const url = readLink(read('url'), rules);
  const availability = readAvailability(values, read, mapping);
  const { price, listPrice, changesAt } = readPrices(read, rules);
  if (price === null && availability !== 'out_of_stock') throw new InputError('it has no price');

  // Many products would share it, and all but one would be lost.
  const written = read('id') ?? read('sku');
  const id = wholeCode(written);
  if (written !== null && id === null)
    throw new InputError(`a spreadsheet has rounded its id to ${written}; format that column as text`);

  const image = read('image');
  const currency = readCurrency(read, url, rules);
  const amountsOf = (field: Field, country: Field) => ({
    amounts: allOf(values, mapping.paths[field]),
    countries: allOf(values, mapping.paths[country]),
  });
  const offer: CatalogOffer = {
    ...BLANK_OFFER,
    url: url?.href ?? null,
    name,
    price,
    listPrice,
    currency,
    availability,
    gtin: readGtin(values, mapping),
    sku: wholeCode(read('sku')),
    mpn: wholeCode(read('mpn')),
    brand: read('brand'),
    image: (image && webAddress(image, url?.href)?.href) ?? null,
    category: read('category'),
    seller: read('seller'),
    shipping: readShipping(
      amountsOf('shipping', 'shippingCountry'),
      amountsOf('freeShippingFrom', 'freeShippingCountry'),
      { price, currency, host: url?.hostname ?? '', decimal: rules.decimal },
    ),
    condition: parseCondition(read('condition')),
    priceSource: 'catalog',
    confidence: price === null ? null : 1,
    priceKind: readPriceKind(read, price),
    variant: readVariant(values, name, mapping),
  };

  const key = id ?? [read('url'), name, offer.variant].join(' ');
  const next = Math.min(changesAt, expiresAt);

  return { key, offer, changesAt: next < Infinity ? new Date(next) : null };
}
