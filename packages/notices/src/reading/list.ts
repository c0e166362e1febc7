import { InputError } from '@mannerly/platform/errors';
import type { Layout } from '../pages/page-list.ts';
import type { ReadingRules } from '../rules.ts';
import type { Document, Listing } from './entry.ts';
import { readFeed } from './feed.ts';

export type ListKind = 'feed' | 'page';

export interface ParsedList extends Listing {
  /** An entry that is missing has left the source's current notices. */
  complete: boolean;
  layout?: Layout;
  /** A page's text outside its entries. */
  leftOver?: string;
  warning?: string | null;
}

export const FEED_AS_PAGE = 'It is a feed or JSON, not a web page (a feed is read with `feed`).';

/** What its start shows it to be. Null for text with no markup. */
function evidentKind({ bytes }: Document): ListKind | null {
  const start = bytes.toString('latin1', 0, 4096).replaceAll('\0', '');
  if (/^\W*\{\s*"/.test(start)) return 'feed';

  const firstTag = /<(?![?!])([\w:-]+)/.exec(start)?.[1];
  if (!firstTag) return null;

  return /^(\w+:)?(rss|feed|rdf)$/i.test(firstTag) ? 'feed' : 'page';
}

export function kindOf(document: Document): ListKind {
  return evidentKind(document) ?? 'feed';
}

/** The code for pages loads only when it is needed, which keeps `inspect feed` quick to start. */
async function parseList(
  kind: ListKind,
  document: Document,
  rules: ReadingRules,
  before?: Layout,
): Promise<ParsedList> {
  if (kind === 'page') {
    // Read as a page, its ids, dates and authors' names would be published as one notice.
    if (evidentKind(document) === 'feed') throw new InputError(FEED_AS_PAGE);

    const { readPageList } = await import('../pages/page-list.ts');
    const listing = readPageList(document, rules, before);

    return { ...listing, complete: listing.complete && rules.current !== false };
  }

  const feed = { ...readFeed(document, rules), complete: rules.current === true };
  // With `body` set, the other rules are about the entry's own page.
  if (rules.body || !(rules.after ?? rules.footer ?? rules.remove)) return feed;

  const { boundedMarkup } = await import('../pages/entry-text.ts');
  const entries = feed.entries.map((entry) => ({
    ...entry,
    summaryHtml: boundedMarkup(entry.summaryHtml, entry.link, rules),
    html: boundedMarkup(entry.html, entry.link, rules),
  }));

  return { ...feed, entries };
}

const NO_TIME_ZONE =
  'Its dates name no time zone, so they may be hours off. Set `timeZone`, such as America/New_York.';

/** A feed's or a page's entries. `before` is how the page looked when it was last read. */
export async function readList(
  kind: ListKind,
  document: Document,
  rules: ReadingRules,
  before?: Layout,
): Promise<ParsedList> {
  const parsed = await parseList(kind, document, rules, before);

  return { ...parsed, warning: parsed.warning ?? (parsed.lacksTimeZone ? NO_TIME_ZONE : null) };
}
