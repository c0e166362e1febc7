import { CONDUCT, type Env, MINUTE } from '@mannerly/platform';
import type { Changed } from '@mannerly/fetcher';
import {
  type Platform,
  type Poll,
  type Poller,
  type Reading,
  type Work,
  pollDueFeeds,
} from '@mannerly/polling';
import { DOWNLOAD } from '../limits.ts';
import { interpreter } from '../meaning/wording.ts';
import type { Layout } from '../pages/page-list.ts';
import { type ListKind, readList } from '../reading/list.ts';
import { learnFrom, statementOf } from '../reading/statements.ts';
import { type NoticeEntry, expiryOf } from '../source/entry.ts';
import { ROLES } from '../source/kind.ts';
import { recordFindings } from '../storage/record.ts';
import type { List } from '../storage/sightings.ts';
import { digest } from '../text/fingerprint.ts';
import { type FooterMemory, NO_FOOTERS } from '../text/footers.ts';
import { type Comparison, compareList } from './compare.ts';
import { listDocumentOf } from './document.ts';
import { type Owed, visitPages } from './drafts.ts';
import { pageVisitor } from './entry-pages.ts';
import { forgetVisits, recordedVisitor } from './visit-record.ts';

interface State {
  footers: FooterMemory;
  /** Entries whose own page could not be read yet. */
  owed: Owed[];
  /** When pages were last asked for, none could be read. */
  pagesFail: boolean;
  layout?: Layout;
  /** Digests of the settings that split the list into entries, and of those that word an entry. */
  splitBy: string;
  wordedBy: string;
}

/** A list as it was read, before any entry's page. It is plain data, so that it can wait out a crash. */
interface Unsettled extends Comparison {
  state: State;
  warning?: string | null;
}

type NoticePoll = Poll<NoticeEntry, State>;

const MOST_OWED = 200;

function listOf({ feed }: NoticePoll): List {
  return { kind: 'reader', sourceId: feed.sourceId, feedId: feed.id };
}

/** Fetches the pages that are wanted, words the entries, and says what to store. */
async function settle(poll: NoticePoll, unsettled: Unsettled): Promise<Reading<State>> {
  const { changed, steady, gone, state } = unsettled;
  const { feed, turn, now } = poll;
  const { config } = poll.source;

  const moved = new Set([...changed, ...gone].map(({ id }) => id));
  const stillOwed = config.body ? state.owed.filter(({ id }) => !moved.has(id)) : [];

  const visitor = await recordedVisitor(turn, feed.id, pageVisitor(turn, feed.url, config, now));
  const { drafts, owed, anyRead, problem } = await visitPages(changed, stillOwed, visitor);
  const pagesFail = owed.length > 0 && (anyRead === null ? state.pagesFail : !anyRead);

  // A footer shows itself only by repeating, so the entries that came before it are worded again.
  const footers = learnFrom(drafts, state.footers);
  const isOutdated =
    state.wordedBy !== feed.state?.wordedBy ||
    footers.repeated.some((key) => !state.footers.repeated.includes(key));
  const restated = isOutdated ? steady.filter(({ id }) => !drafts.some((draft) => draft.id === id)) : [];

  const interpret = interpreter(config);
  const reports = [...drafts, ...restated].map((draft) => {
    const { id, identity, link, reannounced, voice, pageHtml, lastRead } = draft;
    const page = pageHtml === null ? null : (lastRead?.mark ?? null);

    return {
      id,
      identity,
      link,
      reannounced,
      voice,
      page,
      statement: statementOf(draft, interpret, footers),
    };
  });

  return {
    state: { ...state, footers, pagesFail, owed: owed.slice(0, MOST_OWED) },
    warning: problem ?? unsettled.warning,
    blind: pagesFail,

    async store(tx) {
      await recordFindings(
        tx,
        listOf(poll),
        { reports, gone },
        { now, footers, expireAfter: expiryOf(config) },
      );
      await forgetVisits(tx, feed.id);
    },
  };
}

/** If any entry's page may be asked for, what the list said is stored first. */
async function settleOrFollowUp(poll: NoticePoll, unsettled: Unsettled): Promise<Reading<State>> {
  const { changed, gone, state } = unsettled;
  const same = poll.feed.state !== null && changed.length + gone.length === 0;

  return [...changed, ...state.owed].some((draft) => draft.wantsPage)
    ? { same, followUp: unsettled, store: (tx) => forgetVisits(tx, poll.feed.id) }
    : { same, ...(await settle(poll, unsettled)) };
}

async function read(kind: ListKind, poll: NoticePoll, fetched: Changed, env: Env): Promise<Reading<State>> {
  const { feed } = poll;
  const { config } = poll.source;
  const { item, title, date, remove, after, footer, lines, modes, ended, timeZone, body } = config;
  const splitBy = digest(item, title, date, timeZone, body ? null : [remove, after, footer]);
  // Under other selectors, the same page gives other entries, and none of that is the operator's doing.
  const before = feed.state?.splitBy === splitBy ? feed.state : null;

  const document = await listDocumentOf(fetched, { url: feed.url, headers: config.headers }, env);
  const reading = await readList(kind, document, config, before?.layout);
  const interpret = interpreter(config);

  const comparison = await compareList(poll.turn.db, listOf(poll), reading, {
    silent: before === null,
    current: config.current === true,
    wantsPage: (entry) => body !== undefined && (kind === 'feed' || !interpret(entry).ended),
  });

  const state = {
    footers: feed.state?.footers ?? NO_FOOTERS,
    owed: feed.state?.owed ?? [],
    pagesFail: feed.state?.pagesFail ?? false,
    layout: reading.layout,
    splitBy,
    wordedBy: digest(lines, modes, ended),
  };

  return settleOrFollowUp(poll, { ...comparison, state, warning: reading.warning });
}

function pollerOf(kind: ListKind, env: Env): Poller<NoticeEntry, State> {
  const { pollEvery, controlFetchEvery } = CONDUCT.notices;

  return {
    limits: DOWNLOAD,
    gapMs: pollEvery,
    backOff: { first: pollEvery, longest: 5 * MINUTE },
    unconditionalEveryMs: CONDUCT.unconditionalEvery,
    head: kind === 'page' ? { controlEveryMs: controlFetchEvery } : undefined,

    read: (poll, fetched) => read(kind, poll, fetched, env),

    async unchanged(poll) {
      const { state } = poll.feed;

      return state?.owed.length ? settleOrFollowUp(poll, { changed: [], gone: [], steady: [], state }) : {};
    },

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
