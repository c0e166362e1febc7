import type { Layout } from '../pages/page-list.ts';
import type { ReadingRules } from '../rules.ts';
import type { Document, Listing } from './entry.ts';
import { readFeed } from './feed.ts';

export type ListKind = 'feed' | 'page';

export interface ListReading extends Listing {
  /** An entry that is missing has left the source's current notices. */
  complete: boolean;
  layout?: Layout;
  /** A page's text outside its entries. */
  leftOver?: string;
  warning?: string | null;
}

export function kindOf({ bytes }: Document): ListKind {
  const start = bytes.toString('latin1', 0, 4096).replaceAll('\0', '');
  const firstTag = /<(?![?!])([\w:]+)/.exec(start)?.[1] ?? 'feed';

  return /^\W*\{/.test(start.replace(/^\xef\xbb\xbf/, '')) || /rss|feed|rdf/i.test(firstTag)
    ? 'feed'
    : 'page';
}

/** The code for pages loads only when it is needed, which keeps `inspect feed` quick to start. */
export async function readList(
  kind: ListKind,
  document: Document,
  rules: ReadingRules,
  before?: Layout,
): Promise<ListReading> {
  if (kind === 'page') {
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
