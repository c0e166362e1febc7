import { decodeHTMLStrict } from 'entities/decode';

export interface SitemapEntry {
  kind: 'page' | 'sitemap';
  url: string;
  /** As the site claims it, which may be in the future. */
  lastmod: Date | null;
}

/** An entry as it is written in the file. */
export interface WrittenEntry {
  kind: SitemapEntry['kind'];
  location: string;
  date: string;
}

/** Takes a document piece by piece and hands back the entries that each piece completes. */
export interface SitemapFormat {
  write(text: string): WrittenEntry[];
  /** Throws `InputError` if the document was no sitemap, or not a whole one. */
  end(): WrittenEntry[];
}

/** The protocol allows 50 MB and 50,000 entries, and large shops go well past both. */
export const SITEMAP_LIMITS = {
  bytes: 256 * 2 ** 20,
  entries: 1_000_000,
  depth: 32,
  /** Characters from one tag to the next, which the parser holds in memory. */
  elementLength: 4 * 2 ** 20,
  /** A longer address is left out. */
  urlLength: 2048,
};

const W3C_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;
const FEED_DATE = /\d [a-z]{3} \d{4} \d\d:\d\d/i;

function readDate(text: string): Date | null {
  const [, day, time = '00:00', zone = 'Z'] = W3C_DATE.exec(text) ?? [];
  const ms = day ? Date.parse(`${day}T${time}${zone}`) : FEED_DATE.test(text) ? Date.parse(text) : NaN;

  // Shop software writes year 1 or 1970 for "unknown".
  return ms > 86_400_000 ? new Date(ms) : null;
}

function readLocation(written: string, base: URL | null): URL | null {
  // Addresses are often escaped as HTML, or escaped and then wrapped in CDATA as well.
  const text = written.includes('&') ? decodeHTMLStrict(written) : written;
  const lacksScheme = base && text.startsWith(`${base.host}/`);
  const url = URL.parse(lacksScheme ? `//${text}` : text, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) return null;

  if (text.includes('#')) url.hash = '';
  return url;
}

/** Some indexes list their children as if they were pages. */
const SITEMAP_FILE = /\.xml(\.gz)?$/i;

export function readEntry({ kind, location, date }: WrittenEntry, base: URL | null): SitemapEntry | null {
  const written = location.trim();
  const url = written && written.length <= SITEMAP_LIMITS.urlLength ? readLocation(written, base) : null;
  if (!url || url.href.length > SITEMAP_LIMITS.urlLength) return null;

  const isSitemap = SITEMAP_FILE.test(url.pathname) && /sitemap/i.test(url.pathname);

  return { kind: isSitemap ? 'sitemap' : kind, url: url.href, lastmod: readDate(date.trim()) };
}
