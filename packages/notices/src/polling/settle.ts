import type { Queryable } from '@mannerly/db';
import type { Poll, PollResult } from '@mannerly/polling';
import { interpreter } from '../meaning/wording.ts';
import type { Layout } from '../pages/page-list.ts';
import { learnFrom, statementOf } from '../reading/statements.ts';
import { type NoticeSourceEntry, expiryOf } from '../source/entry.ts';
import type { List } from '../storage/list-entries.ts';
import { forgetRequests, recordingRequests } from '../storage/page-requests.ts';
import { type ShownEntry, recordChanges } from '../storage/record.ts';
import { type ReviewMark, isReviewDue, reviewList } from '../storage/review.ts';
import type { FooterMemory } from '../text/footers.ts';
import type { Comparison } from './compare.ts';
import { pageReader } from './entry-pages.ts';
import { type KeptBack, withoutKeys } from './page-address.ts';
import { type OwedEntry, readPages } from './pending-entries.ts';

/** What a feed or a page carries from one poll to the next. */
export interface ListState {
  footers: FooterMemory;
  /** Entries whose own page could not be read yet. */
  owed: OwedEntry[];
  /** When pages were last asked for, none could be read. */
  pagesFail: boolean;
  layout?: Layout;
  keptBack?: KeptBack | undefined;
  /** Digests of the settings that split the list into entries, that word an entry, and that find the text on its page. */
  splitBy: string;
  wordedBy: string;
  pagesReadBy?: string;
  /** The zone that its dates were read in, unless that was told from the site itself. */
  timeZone?: string;
  /** The list has never shown an entry. */
  alwaysEmpty?: boolean;
  review?: ReviewMark;
}

/** A list as it was read, before any entry's page. It is plain data, so that it can wait out a crash. */
export interface Unsettled extends Comparison {
  state: ListState;
  /** The names of the lines in the operator's schedules. */
  knownLines?: string[];
  warning?: string | null;
}

export type NoticePoll = Poll<NoticeSourceEntry, ListState>;

const MOST_OWED = 200;

export function listOf({ feed }: NoticePoll): List {
  return { kind: 'reader', sourceId: feed.sourceId, feedId: feed.id };
}

/** Fetches the pages that are wanted, words the entries, and says what to store. */
export async function settle(poll: NoticePoll, unsettled: Unsettled): Promise<PollResult<ListState>> {
  const { changed, steady, gone, state, knownLines } = unsettled;
  const { feed, turn, now } = poll;
  const { config } = poll.source;

  const moved = new Set([...changed, ...gone].map(({ id }) => id));
  const stillOwed = config.body ? state.owed.filter(({ id }) => !moved.has(id)) : [];
  const mayAsk = stillOwed.length > 0 || changed.some(({ wantsPage }) => wantsPage);

  const { entries, owed, anyRead, problem } = mayAsk
    ? await readPages(
        changed,
        stillOwed,
        await recordingRequests(turn, feed.id, pageReader(turn, feed.url, config, now)),
      )
    : { entries: changed, owed: [], anyRead: null, problem: null };
  const pagesFail = owed.length > 0 && (anyRead === null ? state.pagesFail : !anyRead);

  // A footer shows itself only by repeating, so the entries that came before it are worded again.
  const footers = learnFrom(entries, state.footers);
  const isOutdated =
    state.wordedBy !== feed.state?.wordedBy ||
    footers.repeated.some((key) => !state.footers.repeated.includes(key));
  const restated = isOutdated ? steady.filter(({ id }) => !entries.some((entry) => entry.id === id)) : [];

  const interpret = interpreter({ ...config, knownLines });
  const shown = [...entries, ...restated].map((pending): ShownEntry => {
    const { id, identity, link, reannounced, voice, scrolled, pageHtml, lastRead } = pending;
    const page = pageHtml === null ? null : (lastRead?.mark ?? null);

    return {
      id,
      identity,
      link,
      reannounced,
      voice,
      scrolled,
      page,
      statement: withoutKeys(statementOf(pending, interpret, footers), state.keptBack),
    };
  });

  const context = { now, footers, expireAfter: expiryOf(config) };
  const review = { dueAt: state.review?.dueAt ?? null };

  async function store(tx: Queryable): Promise<void> {
    await recordChanges(tx, listOf(poll), { shown, gone }, context);
    if (shown.length + gone.length > 0 || isReviewDue(state.review, now))
      review.dueAt = await reviewList(tx, listOf(poll), context);
    if (mayAsk) await forgetRequests(tx, feed.id);
  }

  return {
    state: { ...state, footers, pagesFail, owed: owed.slice(0, MOST_OWED), review },
    warning: problem ?? unsettled.warning,
    blind: pagesFail,
    store,
  };
}

/** If any entry's page may be asked for, what the list said is stored first. */
export async function settleOrFollowUp(
  poll: NoticePoll,
  unsettled: Unsettled,
): Promise<PollResult<ListState>> {
  const { changed, gone, state } = unsettled;
  const same = poll.feed.state !== null && changed.length + gone.length === 0;

  return [...changed, ...state.owed].some(({ wantsPage }) => wantsPage)
    ? { same, followUp: unsettled, store: (tx) => forgetRequests(tx, poll.feed.id) }
    : { same, ...(await settle(poll, unsettled)) };
}
