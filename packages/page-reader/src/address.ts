/** A link as an http(s) address, or null if it is anything else. */
export function webAddress(link: string | null | undefined, base: URL | null): URL | null {
  const url = link && link.length <= 2048 ? URL.parse(link, base?.href) : null;

  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
}

const pathOf = (url: URL) => url.pathname.replace(/\/$/, '').toLowerCase();
const siteOf = (url: URL) => url.host.replace(/^www\./, '');
const lastStep = (url: URL) => pathOf(url).slice(pathOf(url).lastIndexOf('/'));

/**
 * Where a variant's link leads, kept on the store that served the page. Markup may name another host, a staging
 * copy say; then only the query that selects the variant is believed.
 */
export function variantAddress(link: string | null, page: URL | null): URL | null {
  const url = webAddress(link, page);
  if (!url || !page) return url;
  if (siteOf(url) === siteOf(page) && pathOf(url) !== '')
    return new URL(`${page.origin}${url.pathname}${url.search}${url.hash}`);

  return url.search && lastStep(url) === lastStep(page) ? new URL(url.search, page) : null;
}

/** How surely the page's address selects a variant with this address and these codes; 0 if it does not. */
export function selection(page: URL, variant: URL | null, codes: (string | null | undefined)[]): number {
  const asked = [...page.searchParams.values(), page.hash.slice(1)];
  if (codes.some((code) => code && code.length > 2 && asked.includes(code))) return 100;
  if (!variant || lastStep(variant) !== lastStep(page)) return 0;

  const parameters = [...variant.searchParams];
  if (parameters.some(([key, value]) => page.searchParams.has(key) && page.searchParams.get(key) !== value))
    return 0;

  return (
    1 +
    parameters.filter(([key]) => page.searchParams.has(key)).length +
    Number(page.hash !== '' && page.hash === variant.hash)
  );
}

/** The codes and long numbers in an address's path and id parameters, last first: shops put their product's id there. */
export function idsIn(page: URL): string[] {
  const parameters = [...page.searchParams].filter(([key]) =>
    /^(?:id|pid|\w*sku(?:id)?|(?:products?|prod|item|goods)_?(?:id|no|code))$/i.test(key),
  );

  const codes = page.pathname.match(/(?<=[/_.-])(?=[A-Z]*\d)[A-Z\d]{6,}(?![^/_.-])|(?<![%\d])\d{5,}/g) ?? [];

  return [...parameters.map(([, value]) => value), ...codes.reverse()].filter(Boolean).slice(0, 4);
}
