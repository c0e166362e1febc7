import {
  BLANK_OFFER,
  parseAvailability,
  parseCurrency,
  parseGtin,
  parseMachinePrice,
  parseShownPrice,
  currencyIn,
} from '../offer/index.ts';
import { type Draft, type Thing, filledFrom, isThing, listOf } from '../draft.ts';
import { addressValue, textValue } from '../markup/schema-values.ts';
import { scriptValues } from './script-values.ts';
import { findThings } from './walk.ts';

/** The keys under which shops keep each field, best first, in lower case without underscores. */
const KEYS = {
  name: 'name title productname itemname displayname producttitle',
  price:
    'saleprice currentprice finalprice sellingprice discountedprice specialprice offerprice priceamount price productprice unitsaleprice unitprice prices priceinfo pricing pricerange offers offer variants',
  amount:
    'current currentretail sale final gross minvariantprice minimumprice formatted formattedvalue text value amount centamount min',
  listPrice: 'listprice wasprice originalprice oldprice regularprice compareatprice strikethroughprice',
  currency: 'currency currencycode pricecurrency currencyiso',
  inStock:
    'instock isinstock available isavailable availableforsale availability availabilitystatus stockstatus',
  soldOut: 'soldout issoldout outofstock isoutofstock',
  sku: 'sku productsku stockcode productcode articlenumber itemnumber partnumber itemid',
  gtin: 'gtin gtin13 ean ean13 upc barcode',
  brand: 'brand brandname itembrand vendor',
  image: 'image imageurl featuredimage images',
};

type Field = keyof typeof KEYS;

const NAME_KEY = new RegExp(
  `^(?:${KEYS.name.replaceAll(' ', '|').replace(/(product|item|display)/g, '$1_?')})$`,
  'i',
);

/** Some shops keep a product's words in a branch of their own, beside the branch with its price. */
const WORDS_KEY = /^(?:item|(?:product_?)?(?:description|details|info|content)|product)$/i;
const MAX_NAMES = 3000;
const MAX_NAMESAKES = 60;

function valuesOf(thing: Thing, ...fields: Field[]): unknown[] {
  const byKey = new Map(
    Object.entries(thing).map(([key, value]) => [key.replaceAll('_', '').toLowerCase(), value]),
  );

  return fields.flatMap((field) =>
    KEYS[field].split(' ').flatMap((key) => listOf(byKey.get(key)).slice(0, 1)),
  );
}

const first = <T>(values: unknown[], read: (value: unknown) => T | null) =>
  values.map((value) => read(value)).find((value) => value !== null) ?? null;

type Money = Pick<Draft, 'price' | 'listPrice' | 'currency'>;

function moneyIn(value: unknown, depth: number): Money | null {
  if (!isThing(value)) {
    const currency = typeof value === 'string' ? currencyIn(value) : null;
    const isNumber = typeof value === 'number' || (typeof value === 'string' && /^[\d.,]+$/.test(value));
    const price = currency ? parseShownPrice(String(value)) : isNumber ? parseMachinePrice(value) : null;

    // A bare "$" does not say which dollar.
    return price ? { price, listPrice: null, currency: String(value).includes('$') ? null : currency } : null;
  }
  if (depth > 3) return null;

  const inner = (one: unknown) => moneyIn(one, depth + 1);
  const money =
    typeof value.centAmount === 'number'
      ? inner(value.centAmount / 10 ** Number(value.fractionDigits ?? 2))
      : first(depth === 0 ? valuesOf(value, 'price') : valuesOf(value, 'price', 'amount'), inner);

  return (
    money && {
      price: money.price,
      listPrice: money.listPrice ?? first(valuesOf(value, 'listPrice'), inner)?.price ?? null,
      currency: first(valuesOf(value, 'currency'), parseCurrency) ?? money.currency,
    }
  );
}

function draftOf(thing: Thing): Draft {
  const soldOut = valuesOf(thing, 'soldOut').find((value) => typeof value === 'boolean');
  const stock = [...valuesOf(thing, 'inStock'), soldOut === undefined ? null : !soldOut].map(
    parseAvailability,
  );

  return {
    ...BLANK_OFFER,
    ...moneyIn(thing, 0),
    name: first(valuesOf(thing, 'name'), textValue),
    availability: stock.find((one) => one !== 'unknown') ?? 'unknown',
    sku: first(valuesOf(thing, 'sku'), textValue),
    gtin: first(valuesOf(thing, 'gtin'), parseGtin),
    brand: first(valuesOf(thing, 'brand'), textValue),
    image: first(valuesOf(thing, 'image'), addressValue),
    priceSource: 'state',
  };
}

/** State that counts in cents usually has the amount written out somewhere too. */
function inUnits(draft: Draft, scripts: string[]): Draft {
  const [, units, cents] = /^(\d+)(\d\d)$/.exec(draft.price ?? '') ?? [];
  const written = new RegExp(`[^\\d.,]${units}[.,]${cents}[^\\d.,%]`);
  if (!units || !scripts.some((script) => written.test(script))) return draft;

  const divided = (amount: string | null) => parseMachinePrice(Number(amount) / 100);
  return { ...draft, price: divided(draft.price), listPrice: divided(draft.listPrice) };
}

/** The product in a page's embedded state or data layer: the object with a price whose name is the page's. */
export function readStateProduct(
  scripts: string[],
  title: string,
  fit: (name: string) => number,
): Draft | null {
  // Any script that names the product has one of these words, however it escapes the others.
  const words = title
    .split(/[\s,.()/-]+/)
    .filter((word) => /^\w{4,}$/.test(word))
    .slice(0, 2);
  const naming = new RegExp(words.join('|'), 'i');
  const matters = (text: string) => /price/i.test(text) && naming.test(text);

  const fits = new Map<string, number>();
  const fitOf = (thing: Thing, depth = 0): number => {
    let best = 0;
    for (const key in thing) {
      const value = thing[key];
      if (depth < 2 && isThing(value) && (depth > 0 || 'price' in thing) && WORDS_KEY.test(key))
        best = Math.max(best, fitOf(value, depth + 1));

      // Tag managers keep each field in a list, with an entry for each product.
      const name: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
      if (typeof name !== 'string' || !NAME_KEY.test(key)) continue;
      if (!fits.has(name) && fits.size < MAX_NAMES) fits.set(name, fit(name));
      best = Math.max(best, fits.get(name) ?? 0);
    }

    return best;
  };

  const named: Thing[] = [];
  for (const value of scriptValues(scripts, matters)) {
    named.push(...findThings(value, (thing) => fitOf(thing) >= 0.7).slice(0, 20));
    if (named.length >= MAX_NAMESAKES) break;
  }

  const top = Math.max(...named.map((thing) => fitOf(thing)));
  const drafts = named.filter((thing) => fitOf(thing) >= top - 0.1).map(draftOf);
  const priced = drafts.find((draft) => draft.price);

  return priced
    ? inUnits(drafts.filter((draft) => draft.price === priced.price).reduce(filledFrom, priced), scripts)
    : null;
}
