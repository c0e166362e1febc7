// Where the shoppers' pages are. The server's sitemap names them by the same functions.

const LONGEST_SLUG = 80;
/** Letters that have no accent to drop. */
const PLAIN_LETTERS: Record<string, string> = { ı: 'i', ł: 'l', ß: 'ss', ø: 'o', đ: 'd', æ: 'ae' };

interface Named {
  id: number | string;
  name: string;
}

export function slugOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replaceAll(/[^a-z0-9]+/g, '-')
    .slice(0, LONGEST_SLUG)
    .replaceAll(/^-|-$/g, '');
}

const withSlug = (folder: string, { id, name }: Named) =>
  ['', folder, id, ...[slugOf(name)].filter(Boolean)].join('/');

export const productPath = (product: Named) => withSlug('products', product);
export const categoryPath = (category: Named) => withSlug('categories', category);
export const brandPath = (brand: string) => `/brands/${encodeURIComponent(brand)}`;
export const storePath = (id: string) => `/stores/${encodeURIComponent(id)}`;

/** The address with `?lang=`, unless it has one or no language is given. */
export function inLanguage(address: string, language: string | null | undefined): string {
  if (!language || /[?&]lang=/.test(address)) return address;

  return `${address}${address.includes('?') ? '&' : '?'}lang=${language}`;
}
