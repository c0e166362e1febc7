import { BLANK_OFFER, parseAvailability, parseGtin, parseMachinePrice } from '../../offer/index.ts';
import { type Draft, type Thing, isThing, thingsOf, variantName } from '../draft.ts';
import { type Element, type Tree, attribute } from '../html/tree.ts';
import { strictJson } from '../loose-json.ts';
import { MAX_OFFERS } from '../markup/schema-offers.ts';
import { addressValue, textValue } from '../markup/schema-values.ts';
import { scriptValues } from './script-values.ts';
import { findThings } from './walk.ts';

// Shopify counts in hundredths even for currencies that have none.
const fromCents = (value: unknown) => (typeof value === 'number' ? parseMachinePrice(value / 100) : null);

function shopifyDraft(variant: Thing): Draft {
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

/** The variants of a Shopify product. Themes may add copies, with stock, to the one that every product page has. */
export function shopifyVariants(scripts: string[], fit: (name: string | null) => number): Draft[] {
  const variants = [...scriptValues(scripts, (text) => text.includes('"public_title"'))].flatMap((value) =>
    findThings(value, (thing) => 'public_title' in thing || 'variants' in thing).slice(0, MAX_OFFERS * 4),
  );
  const lists = variants
    .map((thing) => thingsOf(thing.variants).filter((variant) => 'public_title' in variant))
    .filter((list) => list.length > 0);

  const productName = ([variant]: Thing[]) =>
    textValue(variant?.name)?.replace(` - ${textValue(variant?.public_title)}`, '') ?? null;
  const [best] = lists.map((list) => ({ list, fit: fit(productName(list)) })).sort((a, b) => b.fit - a.fit);
  if (!best || best.fit < 0.7) return [];

  const stocked = new Map(variants.filter((copy) => 'available' in copy).map((copy) => [copy.id, copy]));
  return best.list
    .slice(0, MAX_OFFERS)
    .map((variant) => shopifyDraft({ ...variant, ...stocked.get(variant.id) }));
}

/** The variations that WooCommerce puts on a variable product's order form. */
export function wooCommerceVariants(
  tree: Tree,
  name: string | null,
  isOwn: (form: Element) => boolean,
): Draft[] {
  const form = tree.elements.find(
    (element) => element.tag === 'form' && attribute(element, 'data-product_variations') && isOwn(element),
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
