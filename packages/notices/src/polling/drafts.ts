import type { EntryText } from '../reading/statements.ts';
import type { Report } from '../storage/record.ts';
import type { ReadPage, Visit } from './entry-pages.ts';

/** A report whose text is not settled yet. */
export interface Draft extends Omit<Report, 'statement' | 'page'>, EntryText {
  wantsPage: boolean;
  lastRead: ReadPage | null;
}

/** A draft whose page could not be read. It waits in the feed's state. */
export interface Owed extends Draft {
  /** Polls since the first attempt. */
  polls: number;
  problem: string;
}

export type DraftVisitor = (draft: Draft, link: string) => Promise<Visit>;

export interface Visited {
  /** To be stored now, with or without their pages. */
  drafts: Draft[];
  owed: Owed[];
  /** Null if no page was asked for. */
  anyRead: boolean | null;
  problem: string | null;
}

/** Polls 1, 2, 4, 8 and so on: a page that never comes right costs its site a dozen requests in two days. */
function isDue({ polls }: Owed): boolean {
  return Number.isInteger(Math.log2(polls));
}

/** The list's own words go out at once, so the text that follows them is no second piece of news. */
function owing(draft: Draft & { polls?: number }, { kind, problem }: Exclude<Visit, { kind: 'read' }>): Owed {
  const { voice, pageHtml, polls = 0 } = draft;

  return {
    ...draft,
    voice: voice === 'full' && pageHtml === null ? 'turns' : voice,
    reannounced: false,
    polls: kind === 'postponed' ? Math.max(0, polls - 1) : polls,
    problem,
  };
}

/** Gives each draft the text of its page, where that is wanted and can be had. New entries go first. */
export async function visitPages(
  changed: Draft[],
  owedBefore: Owed[],
  visit: DraftVisitor,
): Promise<Visited> {
  const waiting = owedBefore.map((draft) => ({ ...draft, polls: draft.polls + 1 }));
  const visited: Visited = {
    drafts: [],
    owed: waiting.filter((draft) => !isDue(draft)),
    anyRead: null,
    problem: null,
  };

  for (const draft of [...changed, ...waiting.filter(isDue)]) {
    const result = draft.wantsPage && draft.entry.link ? await visit(draft, draft.entry.link) : null;

    visited.drafts.push(
      result?.kind === 'read' ? { ...draft, pageHtml: result.html || null, lastRead: result } : draft,
    );
    if (!result) continue;

    visited.anyRead ||= result.kind === 'read';
    if (result.kind === 'withheld') visited.problem ??= result.problem;
    else if (result.kind !== 'read') visited.owed.push(owing(draft, result));
  }

  return { ...visited, problem: visited.owed[0]?.problem ?? visited.problem };
}
