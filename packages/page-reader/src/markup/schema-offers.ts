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
import { type Account, type Draft, type Thing, filledFrom, thingsOf, variantName } from '../draft.ts';
import { addressValue, firstOf, isA, textValue } from './schema-values.ts';

/** The things that a property holds, with references by `@id` followed. */
export type Follow = (value: unknown) => Thing[];

export const MAX_OFFERS = 500;

const GTIN_KEYS = ['gtin13', 'gtin', 'gtin12', 'gtin14', 'gtin8', 'isbn', 'ean', 'upc'];
const LIST_PRICE = /ListPrice|Strikethrough|MSRP|SRP|Regular/i;
const PART_PRICE = /Installment|Subscription|Downpayment|ActivationFee|CleaningFee/i;

/** Nothing is priced in fractions of these, so 12.990 of them is thousands. */
const WITHOUT_CENTS = /^(?:CLP|COP|IDR|VND|KRW|JPY|HUF|ISK|PYG)$/;

function priceIn(currency: string | null, value: unknown): string | null {
  const text = textValue(value, ['@value', 'value', 'amount']) ?? '';

  return WITHOUT_CENTS.test(currency ?? '') && /^\d{1,3}\.\d{3}$/.test(text)
    ? parseShownPrice(text)
    : parseMachinePrice(text);
}

/** What products and offers can both say. */
function described(thing: Thing, follow: Follow): Draft {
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

function isShelfPrice(specification: Thing): boolean {
  const quantity = thingsOf(specification.referenceQuantity)[0];
  const perUnit =
    quantity && !/^(?:C62|H87|EA|)$/.test(textValue(quantity.unitCode ?? quantity.unitText) ?? '');

  return (
    !perUnit &&
    !specification.validForMemberTier &&
    !specification.billingDuration &&
    !isA(specification, /^(?:Delivery|Payment)Charge/) &&
    !PART_PRICE.test(textValue(specification.priceComponentType) ?? '')
  );
}

function terms(offer: Thing, follow: Follow): Partial<Draft> {
  const specifications = follow(offer.priceSpecification).filter(isShelfPrice);
  const list = specifications.find((one) => LIST_PRICE.test(textValue(one.priceType) ?? ''));
  const current = specifications.filter((one) => one !== list);
  const paid =
    current.find((one) => textValue(one.price) && String(firstOf(one.valueAddedTaxIncluded)) === 'true') ??
    current[0];

  const currency = parseCurrency(
    textValue(offer.priceCurrency ?? paid?.priceCurrency ?? offer.currency ?? offer.shownCurrency),
  );
  const priceOf = (value: unknown) => priceIn(currency, value);
  const exact = priceOf(offer.price) ?? priceOf(paid?.price);
  const seller = follow(offer.seller)[0];
  const rate = follow(follow(offer.shippingDetails)[0]?.shippingRate)[0];

  return {
    price: exact ?? priceOf(offer.lowPrice ?? paid?.minPrice) ?? priceOf(list?.price),
    highPrice: exact ? null : priceOf(offer.highPrice ?? paid?.maxPrice),
    pricedAtZero: !exact && parseMachineAmount(firstOf(offer.price ?? paid?.price)) === '0',
    listPrice: priceOf(list?.price),
    currency,
    availability: parseAvailability(textValue(offer.availability, ['@id', 'name'])),
    // A private seller's name is personal data.
    seller: seller && !isA(seller, /^Person$/) ? textValue(seller) : null,
    shipping: parseMachineAmount(firstOf(rate?.value)),
  };
}

function draftsOf(product: Thing, follow: Follow): Draft[] {
  const whole = described(product, follow);
  const stated = follow(product.offers);

  const offers = stated.flatMap((offer) => {
    const inner = follow(offer.offers).slice(0, MAX_OFFERS / stated.length);
    return inner.length > 0 ? inner.map((one) => ({ priceCurrency: offer.priceCurrency, ...one })) : [offer];
  });

  // A sloppy page puts the price on the product itself.
  const drafts = (offers.length > 0 ? offers : [product]).map((offer: Thing) => {
    const item = follow(offer.itemOffered)[0];
    return filledFrom(
      filledFrom(described(offer, follow), item && described(item, follow)),
      terms(offer, follow),
    );
  });

  // One barcode cannot be that of several variants.
  const varies = new Set(drafts.map((draft) => draft.sku ?? draft.gtin ?? draft.url)).size > 1;

  return drafts.map((draft) => ({
    ...filledFrom(draft, varies ? { ...whole, gtin: null, mpn: null, sku: null } : whole),
    name: drafts.length > 1 ? variantName(whole.name, draft.name) : (whole.name ?? draft.name),
  }));
}

/** The offers of a schema.org Product or ProductGroup. */
export function accountOf(product: Thing, follow: Follow): Account {
  const group = described(product, follow);
  const variants: Draft[] = [];

  for (const variant of follow(product.hasVariant ?? product.model)) {
    if (variants.length >= MAX_OFFERS) break;
    if (!variant.offers) continue;

    const options = [variant.color, variant.size]
      .map((option) => textValue(option))
      .filter(Boolean)
      .join(' / ');
    for (const draft of draftsOf(variant, follow)) {
      const name = variantName(
        group.name,
        draft.name && draft.name !== group.name ? draft.name : options || null,
      );
      variants.push({ ...filledFrom(draft, { ...group, gtin: null, mpn: null, sku: null }), name });
    }
  }

  // A group with a code and an offer of its own may be one colour that lists only the others, each on its own page.
  const own = variants.length === 0 || (group.sku && product.offers) ? draftsOf(product, follow) : [];
  const page = (draft: Draft | undefined) => draft?.url?.replace(/[?#].*/, '');
  const isListed = variants.some(
    (variant) => !variant.url || page(variant) === page(own[0]) || variant.sku === group.sku,
  );

  return {
    name: group.name,
    sku: group.sku ?? textValue(product.productID ?? product.productGroupID)?.replace(/^sku:/i, '') ?? null,
    drafts: variants.length > 0 && (isListed || !own[0]?.url) ? variants : [...own, ...variants],
  };
}
