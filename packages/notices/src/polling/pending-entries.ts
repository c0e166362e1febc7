import type { EntryText } from '../reading/statements.ts';
import type { ShownEntry } from '../storage/record.ts';
import type { PageResult, ReadPage } from './entry-pages.ts';

/** A new or changed entry whose own page may still have to be read. */
export interface PendingEntry extends Omit<ShownEntry, 'statement' | 'page'>, EntryText {
  wantsPage: boolean;
  lastRead: ReadPage | null;
}

/** An entry whose page could not be read. It waits in the feed's state for another try. */
export interface OwedEntry extends PendingEntry {
  /** Polls since the first attempt. */
  polls: number;
  problem: string;
}

export type EntryPageReader = (entry: PendingEntry, link: string) => Promise<PageResult>;

export interface PagesRead {
  /** To be stored now, with or without their pages. */
  entries: PendingEntry[];
  owed: OwedEntry[];
  /** Null if no page was asked for. */
  anyRead: boolean | null;
  problem: string | null;
}

/** Polls 1, 2, 4, 8 and so on: a page that never comes right costs its site a dozen requests in two days. */
function isDue({ polls }: OwedEntry): boolean {
  return Number.isInteger(Math.log2(polls));
}

/** The list's own words go out at once, so the text that follows them is no second piece of news. */
function owing(
  entry: PendingEntry & { polls?: number },
  { kind, problem }: Exclude<PageResult, { kind: 'read' }>,
): OwedEntry {
  const { voice, pageHtml, polls = 0 } = entry;

  return {
    ...entry,
    voice: voice === 'full' && pageHtml === null ? 'turns' : voice,
    polls: kind === 'postponed' ? Math.max(0, polls - 1) : polls,
    problem,
  };
}

/** Gives each entry the text of its page, where that is wanted and can be had. New entries go first. */
export async function readPages(
  changed: PendingEntry[],
  owedBefore: OwedEntry[],
  readPage: EntryPageReader,
): Promise<PagesRead> {
  const waiting = owedBefore.map((entry) => ({ ...entry, polls: entry.polls + 1 }));
  const read: PagesRead = {
    entries: [],
    owed: waiting.filter((entry) => !isDue(entry)),
    anyRead: null,
    problem: null,
  };

  for (const pending of [...changed, ...waiting.filter(isDue)]) {
    const result =
      pending.wantsPage && pending.entry.link ? await readPage(pending, pending.entry.link) : null;

    read.entries.push(
      result?.kind === 'read' ? { ...pending, pageHtml: result.html || null, lastRead: result } : pending,
    );
    if (!result) continue;

    read.anyRead ||= result.kind === 'read';
    if (result.kind === 'withheld') read.problem ??= result.problem;
    else if (result.kind !== 'read') read.owed.push(owing(pending, result));
  }

  return { ...read, problem: read.owed[0]?.problem ?? read.problem };
}
