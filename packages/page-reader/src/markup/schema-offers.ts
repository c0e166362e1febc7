import {
  BLANK_OFFER,
  parseAvailability,
  parseCondition,
  parseCurrency,
  parseGtin,
  parseMachineAmount,
  parseMachinePrice,
  parseShownPrice,
} from '../offer/index.ts';
import { decimalsOf, groupsWithDots } from '../offer/currency.ts';
import {
  type SourceProduct,
  type SourceOffer,
  type Thing,
  filledFrom,
  thingsOf,
  variantName,
} from '../source-offer.ts';
import { addressValue, firstOf, isA, textValue } from './schema-values.ts';

/** The things that a property holds, with references by `@id` followed. */
export type Follow = (value: unknown) => Thing[];

export const MAX_OFFERS = 500;

const GTIN_KEYS = ['gtin13', 'gtin', 'gtin12', 'gtin14', 'gtin8', 'isbn', 'ean', 'upc'];
const LIST_PRICE = /ListPrice|Strikethrough|MSRP|SRP|Regular/i;
const PART_PRICE = /Installment|Subscription|Downpayment|ActivationFee|CleaningFee/i;

const DAY_MS = 86_400_000;
const DOTTED = /^[1-9]\d{0,2}\.\d{3}$/;

const writtenPrice = (value: unknown) => textValue(value, ['@value', 'value', 'amount']) ?? '';

/** A lira price has no third decimal, so 51.999 of them is thousands. A dinar price has. */
function priceIn(currency: string | null, value: unknown): string | null {
  const text = writtenPrice(value);

  return DOTTED.test(text) && groupsWithDots(currency) ? parseShownPrice(text) : parseMachinePrice(text);
}

/** What products and offers can both say. */
function described(thing: Thing, follow: Follow): SourceOffer {
  const named = (value: unknown) => textValue(follow(value)[0] ?? value);

  return {
    ...BLANK_OFFER,
    url: addressValue(thing.url),
    name: textValue(thing.name),
    gtin: GTIN_KEYS.map((key) => parseGtin(firstOf(thing[key]))).find(Boolean) ?? null,
    sku: textValue(thing.sku)?.replace(/^(?:[^\d:]{2,20}: |#) ?(?=\S)/, '') ?? null,
    mpn: textValue(thing.mpn),
    brand: named(thing.brand) ?? named(thing.manufacturer),
    image: addressValue(follow(thing.image)[0] ?? thing.image),
    category: textValue(thing.category),
    condition: parseCondition(textValue(thing.itemCondition, ['@id', 'name'])),
  };
}

/** A date without a time lasts to its end, in whatever zone the shop is. */
function isInForce({ validFrom, validThrough }: Thing): boolean {
  const [from, through] = [validFrom, validThrough].map((date) => Date.parse(textValue(date) ?? ''));

  return !(Number(from) - DAY_MS > Date.now() || Number(through) + 2 * DAY_MS < Date.now());
}

function isShelfPrice(specification: Thing): boolean {
  const quantity = thingsOf(specification.referenceQuantity)[0];
  const perUnit =
    quantity && !/^(?:C62|H87|EA|)$/.test(textValue(quantity.unitCode ?? quantity.unitText) ?? '');

  return (
    !perUnit &&
    !(Number(firstOf(thingsOf(specification.eligibleQuantity)[0]?.minValue)) > 1) &&
    !specification.validForMemberTier &&
    !specification.billingDuration &&
    !isA(specification, /^(?:Delivery|Payment)Charge/) &&
    !PART_PRICE.test(textValue(specification.priceComponentType) ?? '')
  );
}

/** The first delivery that is priced in the offer's currency. A rate in another is for another country. */
function shippingOf(offer: Thing, currency: string | null, follow: Follow): string | null {
  const rates = follow(offer.shippingDetails)
    .flatMap((details) => follow(details.shippingRate))
    .filter((rate) => !currency || (parseCurrency(textValue(rate.currency)) ?? currency) === currency);

  return parseMachineAmount(firstOf(rates[0]?.value));
}

function terms(offer: Thing, follow: Follow): Partial<SourceOffer> {
  const specifications = follow(offer.priceSpecification).filter(isShelfPrice);
  const typeOf = (one: Thing) => textValue(one.priceType) ?? '';
  const lists = specifications.filter((one) => LIST_PRICE.test(typeOf(one)));
  const list = lists.find((one) => /Strikethrough/i.test(typeOf(one))) ?? lists[0];

  // Shops forget to renew the dates of their only price, so dates only choose among several.
  const others = specifications.filter((one) => !lists.includes(one));
  const current = others.some(isInForce) ? others.filter(isInForce) : others;
  const paid =
    current.find((one) => textValue(one.price) && String(firstOf(one.valueAddedTaxIncluded)) === 'true') ??
    current[0];

  const currency = parseCurrency(
    textValue(offer.priceCurrency ?? paid?.priceCurrency ?? offer.currency ?? offer.shownCurrency),
  );
  const priceOf = (value: unknown) => priceIn(currency, value);
  const exact = priceOf(offer.price) ?? priceOf(paid?.price);
  const seller = follow(offer.seller)[0];
  const written = writtenPrice(offer.price ?? paid?.price);

  return {
    price: exact ?? priceOf(offer.lowPrice ?? paid?.minPrice) ?? priceOf(list?.price),
    highPrice: exact ? null : priceOf(offer.highPrice ?? paid?.maxPrice),
    pricedAtZero: !exact && parseMachineAmount(firstOf(offer.price ?? paid?.price)) === '0',
    dottedPrice: DOTTED.test(written) && decimalsOf(currency) === 2 ? written : null,
    listPrice: priceOf(list?.price),
    currency,
    availability: parseAvailability(textValue(offer.availability, ['@id', 'name'])),
    // A private seller's name is personal data.
    seller: seller && !isA(seller, /^Person$/) ? textValue(seller) : null,
    shipping: shippingOf(offer, currency, follow),
  };
}

function offersIn(product: Thing, follow: Follow): SourceOffer[] {
  const whole = described(product, follow);
  const stated = follow(product.offers);

  const things = stated.flatMap((offer) => {
    const inner = follow(offer.offers).slice(0, MAX_OFFERS / stated.length);
    return inner.length > 0 ? inner.map((one) => ({ priceCurrency: offer.priceCurrency, ...one })) : [offer];
  });

  // A sloppy page puts the price on the product itself.
  const offers = (things.length > 0 ? things : [product]).map((offer: Thing) => {
    const item = follow(offer.itemOffered)[0];
    return filledFrom(
      filledFrom(described(offer, follow), item && described(item, follow)),
      terms(offer, follow),
    );
  });

  // One barcode cannot be that of several variants.
  const varies = new Set(offers.map((offer) => offer.sku ?? offer.gtin ?? offer.url)).size > 1;

  return offers.map((offer) => ({
    ...filledFrom(offer, varies ? { ...whole, gtin: null, mpn: null, sku: null } : whole),
    name: offers.length > 1 ? variantName(whole.name, offer.name) : (whole.name ?? offer.name),
  }));
}

/** The offers of a schema.org Product or ProductGroup. */
export function readProduct(product: Thing, follow: Follow): SourceProduct {
  const group = described(product, follow);
  const variants: SourceOffer[] = [];

  for (const variant of follow(product.hasVariant ?? product.model)) {
    if (variants.length >= MAX_OFFERS) break;
    if (!variant.offers) continue;

    const options = [variant.color, variant.size]
      .map((option) => textValue(option))
      .filter(Boolean)
      .join(' / ');
    for (const offer of offersIn(variant, follow)) {
      const name = variantName(
        group.name,
        offer.name && offer.name !== group.name ? offer.name : options || null,
      );
      variants.push({ ...filledFrom(offer, { ...group, gtin: null, mpn: null, sku: null }), name });
    }
  }

  // A group with a code and an offer of its own may be one colour that lists only the others, each on its own page.
  const own = variants.length === 0 || (group.sku && product.offers) ? offersIn(product, follow) : [];
  const page = (offer: SourceOffer | undefined) => offer?.url?.replace(/[?#].*/, '');
  const isListed = variants.some(
    (variant) => !variant.url || page(variant) === page(own[0]) || variant.sku === group.sku,
  );

  return {
    name: group.name,
    sku: group.sku ?? textValue(product.productID ?? product.productGroupID)?.replace(/^sku:/i, '') ?? null,
    offers: variants.length > 0 && (isListed || !own[0]?.url) ? variants : [...own, ...variants],
  };
}
