import { load } from 'cheerio/slim';
import * as z from 'zod';
import {
  type Offer,
  currencyIn,
  parseAvailability,
  parseGtin,
  parseMachinePrice,
  parseShownPrice,
} from './offer/index.ts';
import { decoded } from './html/bytes.ts';
import { parseTree, textsOf } from './html/tree.ts';
import { joinPrice } from './visible/price-text.ts';

function isSelector(text: string): boolean {
  try {
    load('<p>').root().find(text);
    return true;
  } catch {
    return false;
  }
}

const selector = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine(isSelector, 'must be a CSS selector, such as ".product .price"')
  .optional();

/** A store's own CSS selectors. What one finds overrides the general reading of that field. */
export const storeSelectors = z.strictObject({
  name: selector,
  price: selector,
  listPrice: selector,
  availability: selector,
  gtin: selector,
  sku: selector,
  mpn: selector,
  brand: selector,
  image: selector,
});

export type StoreSelectors = z.infer<typeof storeSelectors>;

/** What a store's selectors find. A selector that finds nothing leaves its field out. */
export function readSelectors(
  html: string,
  selectors: StoreSelectors,
  storeCurrency: string | null,
): Partial<Offer> {
  const $ = load(decoded(html));

  function find(field: keyof StoreSelectors) {
    const element = $.root()
      .find(selectors[field] ?? ':not(*)')
      .first();
    const tree = parseTree(Buffer.from(element.html() ?? '').toString('latin1'));
    const pieces = tree.elements.slice(0, 1).flatMap((root) => textsOf(tree, root));
    const stated = ['content', 'value', 'data-src', 'src'].map((name) => element.attr(name)).find(Boolean);
    const shown = joinPrice(pieces);

    return {
      text: stated ?? pieces.join(' '),
      shown,
      price: stated ? parseMachinePrice(stated) : parseShownPrice(shown),
      link: element.attr('href'),
    };
  }

  const { price, shown } = find('price');
  const stock = find('availability');
  const image = find('image');
  const availability = parseAvailability(stock.text || stock.link);

  const found = {
    name: find('name').text,
    price,
    priceSource: price && 'selector',
    currency: /^[^$]*$/.test(shown) || storeCurrency ? currencyIn(shown, storeCurrency) : null,
    listPrice: find('listPrice').price,
    availability: availability === 'unknown' ? null : availability,
    gtin: parseGtin(find('gtin').text),
    sku: find('sku').text,
    mpn: find('mpn').text,
    brand: find('brand').text,
    image: image.link ?? image.text,
  };

  return Object.fromEntries(Object.entries(found).filter(([, value]) => value));
}
