// Once the selectors for an entry's own page are corrected, no text that was taken under the old ones may stay.
import type { ListEntry } from '../storage/list-entries.ts';
import { htmlOfText } from '../text/sanitise.ts';
import type { Comparison } from './compare.ts';
import type { PendingEntry } from './pending-entries.ts';

/** All that is kept of what the list said of an entry that has left it is its title and its summary. */
function inListsWords({ id, identity, link, statement }: ListEntry): PendingEntry {
  const html = htmlOfText(statement.summary === statement.text ? '' : (statement.summary ?? ''));

  return {
    id,
    identity,
    link,
    entry: { link: statement.url, titleHtml: htmlOfText(statement.title), summaryHtml: html, html },
    pageHtml: null,
    lastRead: null,
    wantsPage: false,
    reannounced: false,
    voice: 'silent',
    scrolled: true,
  };
}

/** An entry's page may be asked for only when the list shows a change, so until then the list's own words stand. */
export function withoutOldPages({ changed, steady, gone }: Comparison, scrolled: ListEntry[]): Comparison {
  const listed = [...changed, ...steady].map((pending) => ({ ...pending, pageHtml: null, lastRead: null }));
  const left = scrolled.filter(({ id }) => !listed.some((pending) => pending.id === id));

  return { changed: [...listed, ...left.map(inListsWords)], steady: [], gone };
}
