import type { Changed } from '@mannerly/fetcher';
import { CONDUCT, DAY, type Env, MINUTE } from '@mannerly/platform';
import { type Platform, type Poller, type PollResult, type Work, pollDueFeeds } from '@mannerly/polling';
import { DOWNLOAD } from '../limits.ts';
import { interpreter } from '../meaning/wording.ts';
import { type ListKind, readList } from '../reading/list.ts';
import type { NoticeSourceEntry } from '../source/entry.ts';
import { ROLES } from '../source/kind.ts';
import { scrolledWithPages } from '../storage/list-entries.ts';
import { scheduleFacts } from '../storage/operators.ts';
import { isReviewDue } from '../storage/review.ts';
import { digest } from '../text/fingerprint.ts';
import { NO_FOOTERS } from '../text/footers.ts';
import { compareList } from './compare.ts';
import { withoutOldPages } from './corrections.ts';
import { listDocumentOf } from './document.ts';
import { type ListState, type NoticePoll, listOf, settle, settleOrFollowUp } from './settle.ts';

/** Raise it when the reader makes more of the same words. Each list is then read and worded again, with no push. */
const READER_VERSION = 2;

function digestsOf(config: NoticeSourceEntry, knownLines: string[]) {
  const { item, title, date, remove, after, footer, lines, modes, ended, timeZone, body } = config;

  return {
    splitBy: digest(item, title, date, timeZone, body ? null : [remove, after, footer]),
    wordedBy: digest(READER_VERSION, lines, modes, ended, knownLines, config.link),
    pagesReadBy: digest(body && [body, remove, after, footer]),
  };
}

async function read(
  kind: ListKind,
  poll: NoticePoll,
  fetched: Changed,
  env: Env,
): Promise<PollResult<ListState>> {
  const { feed, source, turn, now } = poll;
  const { config } = source;
  const last = feed.state;
  const { knownLines, timeZone } = await scheduleFacts(turn.db, source);
  const digests = digestsOf(config, knownLines);
  // Under other selectors, the same page gives other entries, and none of that is the operator's doing.
  const isSplitAlike = last?.splitBy === digests.splitBy;
  const arePagesOutdated = !!last?.pagesReadBy && last.pagesReadBy !== digests.pagesReadBy;

  const document = await listDocumentOf(fetched, { ...config, url: feed.url }, env);
  const rules = { ...config, timeZone: config.timeZone ?? timeZone };
  const parsed = await readList(kind, document, rules, isSplitAlike ? last.layout : undefined);

  const interpret = interpreter(config);
  const compared = await compareList(turn.db, listOf(poll), parsed, {
    read: !last ? 'first' : isSplitAlike ? 'regular' : 'corrected',
    current: config.current === true,
    inOtherZone: last?.timeZone !== rules.timeZone,
    wasAlwaysEmpty: last?.alwaysEmpty ?? false,
    wantsPage: (entry) => config.body !== undefined && (kind === 'feed' || !interpret(entry).ended),
    now,
    lastReadAt: feed.succeededAt,
    // A page often dates an entry by its day alone.
    dateSlackMs: kind === 'page' || parsed.lacksTimeZone ? DAY : 0,
  });
  const comparison = arePagesOutdated
    ? withoutOldPages(compared, await scrolledWithPages(turn.db, source.id, now))
    : compared;

  const state = {
    ...digests,
    footers: last?.footers ?? NO_FOOTERS,
    owed: last?.owed ?? [],
    pagesFail: last?.pagesFail ?? false,
    review: last?.review,
    layout: parsed.layout,
    keptBack: document.keptBack,
    timeZone: rules.timeZone,
    alwaysEmpty: parsed.entries.length === 0 && (!last || last.alwaysEmpty),
  };

  return settleOrFollowUp(poll, { ...comparison, state, knownLines, warning: parsed.warning });
}

/** A read that finds no change still tries the pages that are owed, and counts for whatever waits. */
async function unchanged(poll: NoticePoll): Promise<PollResult<ListState>> {
  const { state } = poll.feed;
  if (!state || (state.owed.length === 0 && !isReviewDue(state.review, poll.now))) return {};

  const { knownLines } = state.owed.length > 0 ? await scheduleFacts(poll.turn.db, poll.source) : {};

  return settleOrFollowUp(poll, { changed: [], gone: [], steady: [], state, knownLines });
}

function pollerOf(kind: ListKind, env: Env): Poller<NoticeSourceEntry, ListState> {
  const { pollEvery, controlFetchEvery } = CONDUCT.notices;

  return {
    version: READER_VERSION,
    limits: DOWNLOAD,
    gapMs: pollEvery,
    backOff: { first: pollEvery, longest: 5 * MINUTE },
    mayTryEarly: true,
    unconditionalEveryMs: CONDUCT.unconditionalEvery,
    head: kind === 'page' ? { controlEveryMs: controlFetchEvery } : undefined,

    read: (poll, fetched) => read(kind, poll, fetched, env),
    unchanged,
    followUp: settle,
  };
}

/** A host's turn: polls its notice feeds and pages that are due. */
export function noticeWork(platform: Platform): Work {
  const pollers = {
    [ROLES.feed]: pollerOf('feed', platform.settings.env),
    [ROLES.page]: pollerOf('page', platform.settings.env),
  };

  return (turn) => pollDueFeeds(platform, turn, pollers);
}
