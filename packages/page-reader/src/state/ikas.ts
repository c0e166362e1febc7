import { MAX_OFFERS } from '../markup/schema-offers.ts';
import { firstOf, textValue } from '../markup/schema-values.ts';
import {
  BLANK_OFFER,
  parseAvailability,
  parseCurrency,
  parseGtin,
  parseMachinePrice,
} from '../offer/index.ts';
import { type SourceOffer, type Thing, isThing, thingsOf, variantName } from '../source-offer.ts';
import { scriptValues } from './script-values.ts';
import { findThings } from './walk.ts';

function ikasOffer(product: Thing, variant: Thing): SourceOffer {
  // A price with a list's id is for another country or a group of customers.
  const prices = thingsOf(variant.prices);
  const price = prices.find((one) => !one.priceListId) ?? prices[0];
  const stocks = thingsOf(variant.stocks).reduce((sum, { stockCount }) => sum + Number(stockCount), 0);
  const options = thingsOf(variant.variantValues).map((value) => textValue(value.name));
  const variantId = textValue(variant.id);

  return {
    ...BLANK_OFFER,
    variantId,
    url: options.length > 0 ? `?vid=${variantId}` : null,
    name: variantName(textValue(product.name), options.join(' / ') || null),
    price: parseMachinePrice(price?.discountPrice) ?? parseMachinePrice(price?.sellPrice),
    listPrice: parseMachinePrice(price?.sellPrice),
    currency: parseCurrency(price?.currencyCode ?? price?.currency ?? price?.currencySymbol),
    availability: parseAvailability(variant.sellIfOutOfStock === true || (variant.stock ?? stocks)),
    sku: textValue(variant.sku),
    gtin: parseGtin(firstOf(variant.barcodeList)),
    brand: textValue(product.brand),
    priceSource: 'ikas',
  };
}

/** The variants of a product at an ikas shop, whose pages may have nothing but their Next.js state. */
export function ikasVariants(scripts: string[]): SourceOffer[] {
  const [state] = scriptValues(scripts, (text) => text.includes('"pageSpecificData"'));
  const product = findThings(state, (thing) => 'pageSpecificData' in thing)[0]?.pageSpecificData;
  if (!isThing(product)) return [];

  return thingsOf(product.variants)
    .filter((variant) => variant.isActive !== false && !variant.deleted)
    .slice(0, MAX_OFFERS)
    .map((variant) => ikasOffer(product, variant));
}
