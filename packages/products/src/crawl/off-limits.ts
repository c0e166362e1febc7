import { foldUrlText } from '../sitemap/url-words.ts';
import {
  ACTIONS,
  FACETS,
  PAGES_OR_GOODS,
  PRIVATE_KEYS,
  PRIVATE_KEY_STARTS,
  PRIVATE_PAGES,
  PRODUCT_FOLDERS,
  PRODUCT_KEYS,
  ROUTE_KEYS,
  VARIANT_KEYS,
} from './off-limits-words.ts';

/** `-p-12`, `-p12`, `-pm-HB00123`, or a number of four digits or more. */
const PRODUCT_NUMBER = /[-_,](pm?-[a-z]*\d\w*|p\d+|\d{4,})(\.[a-z]+)?$/;

/** `My-Account.aspx`, `login;jsessionid=1` and `szukaj,kawa` are named `myaccount`, `login` and `szukaj`. */
function nameOf(segment: string): string {
  return segment.replace(/[;=:[].*|\.[a-z]{2,5}(?=$|;)|[-_+ ]/g, '').replace(/,.*/, '');
}

function isProductSlug(segment: string): boolean {
  if (PRODUCT_NUMBER.test(segment)) return true;

  const words = segment.split(/[-_]/);
  return words.length >= 3 && !FACETS.has(words[0] ?? '');
}

/** Whether the word at `index` is a kind of goods here: `/products/basket`, `/sepet/hasir-sepet-p-12`. */
function namesGoods(segments: string[], index: number): boolean {
  const later = segments.slice(index + 1);

  if (PRODUCT_FOLDERS.has(segments[index - 1] ?? '') && later.every((part) => /^\d+$/.test(part)))
    return true;
  if (PRODUCT_NUMBER.test(segments[index] ?? '')) return true;
  if (later[0]?.split(/[-_.]/).some((word) => ACTIONS.has(word))) return false;

  return isProductSlug(later.at(-1) ?? '') || isInProductFolder(later);
}

function isInProductFolder(segments: string[]): boolean {
  return segments.slice(0, -1).some((segment) => PRODUCT_FOLDERS.has(segment));
}

function isPrivatePath(segments: string[]): boolean {
  return segments.some((segment, index) => {
    const name = nameOf(segment);

    return PRIVATE_PAGES.has(name) || (PAGES_OR_GOODS.has(name) && !namesGoods(segments, index));
  });
}

/** Filters that platforms write into the path: Shopify's `/collections/shoes/red+blue`, Shoper's `/f_producer_3/1`. */
const FILTER_PATH = /\/collections\/[^/]+\/[^/]*\+[^/]*\/?$|\/f_(producer|at|price|availability)_/;

function isPrivateQuery(search: string, segments: string[]): boolean {
  const pairs = search.split(/[&;]/).map((pair) => {
    const [key = '', value = ''] = pair.split('=', 2).map(foldUrlText);

    return { key: nameOf(key), value };
  });

  const isProduct =
    isInProductFolder(segments) ||
    PRODUCT_NUMBER.test(segments.at(-1) ?? '') ||
    pairs.some(({ key }) => PRODUCT_KEYS.has(key));

  return pairs.some(({ key, value }) => {
    if (ROUTE_KEYS.has(key)) return isPrivatePath(value.split(/[/.|]/));
    if (FACETS.has(key)) return !isProduct;

    return PRIVATE_KEYS.has(key) || PRIVATE_KEY_STARTS.test(key) || PRIVATE_PAGES.has(key);
  });
}

/** Whether a URL is a search, cart, checkout, account or filter page. A doubtful one is. */
export function isOffLimits(url: URL): boolean {
  const path = foldUrlText(url.pathname);
  const segments = path.split('/').filter(Boolean);

  return (
    isPrivatePath(segments) ||
    FILTER_PATH.test(path) ||
    (url.search !== '' && isPrivateQuery(url.search.slice(1), segments))
  );
}

/** Whether it is off limits only for a colour, size or the like: `/shirt?color=red` cannot be told from `/shoes?color=red`. */
export function mayBeVariant(url: URL): boolean {
  if (url.search === '') return false;

  const bare = new URL(url);
  for (const key of url.searchParams.keys())
    if (VARIANT_KEYS.has(nameOf(foldUrlText(key)))) bare.searchParams.delete(key);

  return isOffLimits(url) && !isOffLimits(bare);
}
