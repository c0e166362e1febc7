import { interpreter } from '../meaning/wording.ts';
import type { NoticeStatus, Wording } from '../notice.ts';
import type { ReadingRules } from '../rules.ts';
import { digest } from '../text/fingerprint.ts';
import { NO_FOOTERS } from '../text/footers.ts';
import type { Document, Entry } from './entry.ts';
import { type ListKind, kindOf, readList } from './list.ts';
import { type EntryText, learnFrom, statementOf } from './statements.ts';

export { DOWNLOAD } from '../limits.ts';
export type { ReadingRules } from '../rules.ts';

/** A notice as it would be stored. What only a stored source knows is null. */
export interface InspectedNotice extends Wording {
  id: string;
  revision: 1;
  source: null;
  operator: null;
  guid: string | null;
  status: NoticeStatus;
  publishedAt: Date | null;
  updatedAt: Date | null;
}

export interface Inspection {
  kind: ListKind;
  /** The selector that picked a page's entries, whether it was given or found. */
  item: string | null;
  notices: InspectedNotice[];
  warnings: string[];
}

export interface Inspecting {
  /** Told from the content unless given. */
  kind?: ListKind;
  /** Gives the text on an entry's own page. */
  pageOf?(entry: Entry, isEnded: boolean): Promise<string | null>;
}

/** What the reader would make of a feed or a page. It needs no database. */
export async function inspectList(
  document: Document,
  rules: ReadingRules = {},
  options: Inspecting = {},
): Promise<Inspection> {
  const kind = options.kind ?? kindOf(document);
  const { entries, homes, layout, warning } = await readList(kind, document, rules);
  const interpret = interpreter(rules);
  const texts: (EntryText & { entry: Entry })[] = [];

  for (const [index, entry] of entries.entries()) {
    const pageHtml = (await options.pageOf?.(entry, kind === 'page' && interpret(entry).ended)) ?? null;
    texts.push({ id: digest(entry.guid, entry.link, index), entry, pageHtml });
  }

  const footers = learnFrom(texts, NO_FOOTERS);
  const notices = texts.map((text): InspectedNotice => {
    const { ended, url, ...wording } = statementOf(text, interpret, footers);
    const { guid, publishedAt, updatedAt } = text.entry;

    return {
      id: text.id,
      revision: 1,
      source: null,
      operator: null,
      guid,
      url: url ?? homes.at(-1) ?? null,
      ...wording,
      status: ended ? 'ended' : 'active',
      publishedAt: publishedAt ?? updatedAt,
      updatedAt: updatedAt ?? publishedAt,
    };
  });

  return { kind, item: layout?.item ?? null, notices, warnings: warning ? [warning] : [] };
}
