/** Query parameters that identify a visit or a campaign, never a page. */
const VISIT_PARAMETER =
  /^(utm_.*|fbclid|gclid|_ga|_|_?(wp)?nonce|_?csrf.*|p_auth|(php|j)?sess(ion)?_?id|cachebust(er)?|nocache)$/i;

const LONGEST_LINK = 4000;

/** An absolute web address, or null: a `javascript:` link is no link. */
export function webLink(href: string | null | undefined, base: string | null): string | null {
  const url = href?.trim() && href.length <= LONGEST_LINK ? URL.parse(href.trim(), base ?? undefined) : null;

  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

/** Equal for two spellings of one address. The fragment counts, because lists use it to point at an entry. */
export function linkKey(link: string): string {
  const url = new URL(link);
  const path = url.pathname
    .replace(/;jsessionid=.*/i, '')
    .replace(/\/+$/, '')
    .replace(/%[0-9a-f]{2}/gi, (escape) => escape.toUpperCase());
  const query = new URLSearchParams([...url.searchParams].filter(([name]) => !VISIT_PARAMETER.test(name)));
  query.sort();

  return `${url.host.replace(/^www\./, '')}${path}${query.size > 0 ? `?${query.toString()}` : ''}${url.hash}`;
}
