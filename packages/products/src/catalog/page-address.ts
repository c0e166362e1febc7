import { hostOf } from '@mannerly/fetcher';
import type { StoreEntry } from '../shops/entry.ts';

/** The role of a feed that is the second or a later page of a catalog. */
export const LATER_PAGE = 'catalog-page';

const PLACEHOLDER = /(?<!\$)\{page\}/;

/** The query parameter that asks a shop platform for its largest pages, if this is such a platform's listing. */
function pageSizeFor(address: string, { url, catalog }: StoreEntry): string | undefined {
  const { pathname, search, hostname } = new URL(address);
  if (/\/wc\/store\/(?:v1\/)?products\/?(?:[?&]|$)/.test(pathname + search)) return 'per_page=100';

  // Elsewhere, or with a mapping of its own, it is just a file of that name.
  const isAtShop = hostOf(address) === hostOf(url) || hostname.endsWith('.myshopify.com');

  return isAtShop && !catalog?.fields && pathname.endsWith('/products.json') ? 'limit=250' : undefined;
}

/** Where a page of the store's catalog is, counted from 1. Null if the catalog is not in pages. */
export function pageAddress(entry: StoreEntry, page: number): string | null {
  const address = entry.catalog?.url;
  if (!address) return null;
  if (PLACEHOLDER.test(address)) return address.replace(PLACEHOLDER, String(page));

  const size = pageSizeFor(address, entry);
  if (!size) return null;

  // As text, because a URL object would escape its `${NAME}` references.
  const [path, ...query] = address.replace(/#.*/, '').split(/[?&]/);
  const others = query.filter((parameter) => !/^(?:(?:page|limit|per_page)=|$)/.test(parameter));

  return `${path}?${[...others, size, `page=${page}`].join('&')}`;
}
