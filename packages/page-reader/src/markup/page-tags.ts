import {
  BLANK_OFFER,
  parseAvailability,
  parseCondition,
  parseCurrency,
  parseGtin,
  parseMachinePrice,
} from '../offer/index.ts';
import type { SourceOffer } from '../source-offer.ts';
import { type Tree, attribute, textOf } from '../html/tree.ts';
import { withoutShopName } from '../names.ts';
import { textValue } from './schema-values.ts';

/** What the head of a page says about it, OpenGraph included. */
export interface PageTags {
  /** The page's names for itself, best first. */
  titles: string[];
  /** What the page says of itself to search engines and in shared links. */
  summary: string;
  /** It names the page that follows it, as a list does. */
  hasNext: boolean;
  type: string;
  siteName: string | null;
  /** The address that the page gives as its own, in a canonical link or else in OpenGraph. */
  canonical: string | null;
  canonicalLink: string | null;
  base: string | null;
  language: string;
  bodyClass: string;
  openGraph: SourceOffer;
}

function openGraphOffer(meta: Map<string, string>): SourceOffer {
  const get = (name: string) =>
    textValue(meta.get(`product:${name}`) ?? meta.get(`og:${name}`) ?? meta.get(`og:product:${name}`));
  const price = parseMachinePrice(get('price:amount') ?? get('price'));
  const salePrice = parseMachinePrice(get('sale_price:amount'));

  return {
    ...BLANK_OFFER,
    price: salePrice ?? price,
    listPrice:
      parseMachinePrice(get('original_price:amount') ?? get('price:standard_amount')) ?? (salePrice && price),
    currency: parseCurrency(get('price:currency') ?? get('sale_price:currency')),
    availability: parseAvailability(get('availability')),
    gtin: parseGtin(get('gtin') ?? get('ean') ?? get('upc') ?? get('isbn')),
    sku: get('retailer_item_id') ?? get('sku') ?? get('retailer_part_no'),
    mpn: get('mfr_part_no'),
    brand: get('brand'),
    image: meta.get('og:image') ?? null,
    category: get('category'),
    condition: parseCondition(get('condition')),
    priceSource: 'opengraph',
  };
}

export function readPageTags(tree: Tree): PageTags {
  const meta = new Map<string, string>();
  const note = (name: string | undefined, value: string | undefined) => {
    if (name && value && !meta.has(name)) meta.set(name, value);
  };

  for (const element of tree.elements) {
    const { tag } = element;

    if (tag === 'meta')
      note(
        (attribute(element, 'property') ?? attribute(element, 'name'))?.toLowerCase(),
        attribute(element, 'content'),
      );
    else if (tag === 'link') note(attribute(element, 'rel'), attribute(element, 'href'));
    else if (tag === 'title') note('<title>', textOf(tree, element));
    else if (tag === 'base') note('<base>', attribute(element, 'href'));
    else if (tag === 'html') note('<html>', attribute(element, 'lang'));
    else if (tag === 'body') note('<body>', element.className + element.hooks);
  }

  return {
    titles: ['og:title', '<title>', 'twitter:title']
      .flatMap((name) => textValue(meta.get(name)) ?? [])
      .map(withoutShopName),
    summary: ['<title>', 'og:title', 'description', 'og:description', 'twitter:data1']
      .map((name) => meta.get(name)?.slice(0, 300) ?? '')
      .join(' | '),
    hasNext: meta.has('next'),
    type: meta.get('og:type')?.toLowerCase() ?? '',
    siteName: textValue(meta.get('og:site_name')),
    canonical: meta.get('canonical') ?? meta.get('og:url') ?? null,
    canonicalLink: meta.get('canonical') ?? null,
    base: meta.get('<base>') ?? null,
    language: meta.get('<html>') ?? '',
    bodyClass: meta.get('<body>') ?? '',
    openGraph: openGraphOffer(meta),
  };
}
