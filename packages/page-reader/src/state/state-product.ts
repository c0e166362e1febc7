import {
  BLANK_OFFER,
  parseAvailability,
  parseCurrency,
  parseGtin,
  parseMachinePrice,
  parseShownPrice,
  currencyIn,
} from '../offer/index.ts';
import { type SourceOffer, type Thing, filledFrom, isThing, listOf } from '../source-offer.ts';
import { addressValue, textValue } from '../markup/schema-values.ts';
import { remembering } from '../once.ts';
import { scriptValues } from './script-values.ts';
import { findThings } from './walk.ts';

/**
 * The keys under which shops keep each field, best first, in lower case without underscores. The first two for the
 * price are Ticimax's and T-Soft's, whose plainer keys hold it before tax.
 */
const KEYS = {
  name: 'name title productname itemname displayname producttitle',
  price:
    'productpricekdvincluded totalsaleprice saleprice currentprice finalprice sellingprice discountedprice specialprice offerprice priceamount price productprice unitsaleprice unitprice prices priceinfo pricing pricerange offers offer variants',
  amount:
    'current currentretail sale final gross minvariantprice minimumprice formatted formattedvalue text value amount centamount min',
  listPrice:
    'totalbaseprice listprice wasprice originalprice oldprice regularprice compareatprice strikethroughprice',
  currency: 'currencytarget currency currencycode pricecurrency currencyiso productcurrency',
  inStock:
    'instock isinstock available isavailable availableforsale availability availabilitystatus stockstatus totalstockamount',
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
const ID_KEY = /^(?:product_?id|sku)$/i;

/** How well an object fits the page by its id alone. */
const BY_ID = 0.7;
const MAX_NAMES = 3000;
const MAX_NAMESAKES = 60;

function roleOf(key: string) {
  if (NAME_KEY.test(key)) return 'name';
  if (WORDS_KEY.test(key)) return 'words';

  return ID_KEY.test(key) ? 'id' : 'other';
}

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

type Money = Pick<SourceOffer, 'price' | 'listPrice' | 'currency'>;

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

function offerIn(thing: Thing): SourceOffer {
  const soldOut = valuesOf(thing, 'soldOut').find((value) => typeof value === 'boolean');
  // T-Soft's `available` only says that the product is listed. Elsewhere `quantity` is how many were ordered.
  const count = 'total_sale_price' in thing ? thing.quantity : null;
  const stock = [count, ...valuesOf(thing, 'inStock'), soldOut === undefined ? null : !soldOut].map(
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
function inUnits(offer: SourceOffer, scripts: string[]): SourceOffer {
  const [, units, cents] = /^(\d+)(\d\d)$/.exec(offer.price ?? '') ?? [];
  const written = new RegExp(`[^\\d.,]${units}[.,]${cents}[^\\d.,%]`);
  if (!units || !scripts.some((script) => written.test(script))) return offer;

  const divided = (amount: string | null) => parseMachinePrice(Number(amount) / 100);
  return { ...offer, price: divided(offer.price), listPrice: divided(offer.listPrice) };
}

/** The product in a page's embedded state or data layer: the object with a price whose name or id is the page's. */
export function readStateProduct(
  scripts: string[],
  { title, ids, fit }: { title: string; ids: string[]; fit: (name: string) => number },
): SourceOffer | null {
  // Any script that names the product has one of these words, however it escapes the others.
  const words = title
    .split(/[\s,.()/-]+/)
    .filter((word) => /^\w{4,}$/.test(word))
    .slice(0, 2);
  const naming = new RegExp(
    [...words, ...(words.length > 0 ? ids.filter((id) => /^\w+$/.test(id)) : [])].join('|'),
    'i',
  );
  const matters = (text: string) => /price/i.test(text) && naming.test(text);

  // A large state repeats a few hundred keys many thousand times.
  const knownRole = remembering(roleOf);
  const fits = new Map<string, number>();
  const fitOf = (thing: Thing, depth = 0): number => {
    let best = 0;
    for (const key in thing) {
      const role = knownRole(key);
      if (role === 'other') continue;

      const value = thing[key];
      if (depth < 2 && isThing(value) && (depth > 0 || 'price' in thing) && role === 'words')
        best = Math.max(best, fitOf(value, depth + 1));

      if (role === 'id' && typeof value !== 'object' && ids.includes(`${value as string}`))
        best = Math.max(best, BY_ID);

      // Tag managers keep each field in a list, with an entry for each product.
      const name: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
      if (typeof name !== 'string' || role !== 'name') continue;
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
  const offers = [
    ...named.filter((thing) => fitOf(thing) >= top - 0.1),
    ...named.filter((thing) => fitOf(thing) === BY_ID),
  ].map(offerIn);
  const priced = offers.find((offer) => offer.price);

  return priced
    ? inUnits(offers.filter((offer) => offer.price === priced.price).reduce(filledFrom, priced), scripts)
    : null;
}
