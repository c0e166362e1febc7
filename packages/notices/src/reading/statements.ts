import type { Interpreter } from '../meaning/wording.ts';
import type { Statement } from '../notice.ts';
import { type FooterMemory, learnFooters, withoutLearnedFooter } from '../text/footers.ts';
import type { Entry } from './entry.ts';

export interface EntryText {
  /** Tells the entry from its source's others. */
  id: string;
  entry: Pick<Entry, 'link' | 'titleHtml' | 'summaryHtml' | 'html'>;
  /** The text on the entry's own page, which outranks the list's. */
  pageHtml: string | null;
}

export function learnFrom(texts: EntryText[], footers: FooterMemory): FooterMemory {
  return learnFooters(
    footers,
    texts.map(({ id, entry, pageHtml }) => ({ key: id, html: pageHtml ?? entry.html })),
  );
}

export function statementOf(
  { entry, pageHtml }: EntryText,
  interpret: Interpreter,
  footers: FooterMemory,
): Statement {
  return interpret({
    ...entry,
    summaryHtml: withoutLearnedFooter(entry.summaryHtml, footers),
    html: withoutLearnedFooter(pageHtml ?? entry.html, footers),
  });
}
