import { BLANK_OFFER, parseAvailability, parseGtin, parseMachinePrice } from '../offer/index.ts';
import { type SourceOffer, type Thing, isThing, thingsOf, variantName } from '../source-offer.ts';
import { type Element, type Tree, attribute, rawAttribute } from '../html/tree.ts';
import { strictJson } from '../loose-json.ts';
import { MAX_OFFERS } from '../markup/schema-offers.ts';
import { addressValue, textValue } from '../markup/schema-values.ts';
import { scriptValues } from './script-values.ts';
import { findThings } from './walk.ts';

// Shopify counts in hundredths even for currencies that have none.
const fromCents = (value: unknown) => (typeof value === 'number' ? parseMachinePrice(value / 100) : null);

function shopifyOffer(variant: Thing): SourceOffer {
  const variantId = textValue(variant.id);

  return {
    ...BLANK_OFFER,
    variantId,
    url: `?variant=${variantId}`,
    name: textValue(variant.name),
    price: fromCents(variant.price),
    listPrice: fromCents(variant.compare_at_price),
    availability: parseAvailability(variant.available),
    sku: textValue(variant.sku),
    gtin: parseGtin(variant.barcode),
    image: addressValue(variant.featured_image),
    priceSource: 'shopify',
  };
}

const productName = ([variant]: Thing[]) =>
  textValue(variant?.name)?.replace(` - ${textValue(variant?.public_title)}`, '') ?? null;

const ENOUGH_FIT = 0.7;

/** Shopify's own analytics say which product a page is about. */
const isPagesOwn = (value: unknown) =>
  isThing(value) && isThing(value.page) && value.page.pageType === 'product';

/** The variants of a Shopify product. Themes may add copies, with stock, to the one that every product page has. */
export function shopifyVariants(scripts: string[], fit: (name: string | null) => number): SourceOffer[] {
  let best = { list: [] as Thing[], fit: 0 };
  let isCertain = false;
  const stocked = new Map<unknown, Thing>();

  // The longest scripts tend to hold whole collections, and are not needed once the product is complete.
  const shortFirst = scripts.toSorted((a, b) => a.length - b.length);

  for (const value of scriptValues(shortFirst, (text) => text.includes('"public_title"'))) {
    const things = findThings(value, (thing) => 'public_title' in thing || 'variants' in thing);

    for (const thing of things.slice(0, MAX_OFFERS * 4)) {
      if ('available' in thing) stocked.set(thing.id, thing);

      const list = thingsOf(thing.variants).filter((variant) => 'public_title' in variant);
      const listFit = list.length > 0 ? fit(productName(list)) : 0;
      if (listFit > best.fit) best = { list, fit: listFit };
    }

    isCertain ||= best.fit === 1 || (best.fit >= ENOUGH_FIT && isPagesOwn(value));
    if (isCertain && best.list.every(({ id }) => stocked.has(id))) break;
  }

  return (best.fit < ENOUGH_FIT ? [] : best.list)
    .slice(0, MAX_OFFERS)
    .map((variant) => shopifyOffer({ ...variant, ...stocked.get(variant.id) }));
}

/** The variations that WooCommerce puts on a variable product's order form. */
export function wooCommerceVariants(
  tree: Tree,
  name: string | null,
  isOwn: (form: Element) => boolean,
): SourceOffer[] {
  const form = tree.elements.find(
    (element) => element.tag === 'form' && rawAttribute(element, 'data-product_variations') && isOwn(element),
  );
  const variations = form ? thingsOf(strictJson(attribute(form, 'data-product_variations') ?? '')) : [];

  return variations.slice(0, MAX_OFFERS).map((variation) => {
    const options = Object.entries(isThing(variation.attributes) ? variation.attributes : {}).flatMap(
      ([key, value]): [string, string][] => (typeof value === 'string' && value ? [[key, value]] : []),
    );

    return {
      ...BLANK_OFFER,
      variantId: textValue(variation.variation_id),
      url: `?${new URLSearchParams(options).toString()}`,
      name: variantName(name, options.map(([, value]) => value).join(' / ') || null),
      price: parseMachinePrice(variation.display_price),
      listPrice: parseMachinePrice(variation.display_regular_price),
      availability: parseAvailability(variation.is_in_stock),
      sku: textValue(variation.sku),
      image: addressValue(isThing(variation.image) ? variation.image.src : null),
      priceSource: 'woocommerce',
    };
  });
}
