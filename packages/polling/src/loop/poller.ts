import { InputError, type WorkKind } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Changed, FetchOptions, NotRead, Turn } from '@mannerly/fetcher';
import type { Source, SourceEntry } from '../source.ts';
import type { Probe } from './probe.ts';

export interface Feed<State = unknown> {
  id: number;
  sourceId: string;
  role: string;
  /** As written: it may hold `${NAME}` references or a key. Show it through `shownUrl`. */
  url: string;
  host: string;
  kind: WorkKind;
  rank: number;
  dueAt: Date;
  notBefore: Date | null;
  etag: string | null;
  lastModified: string | null;
  bodyHash: string | null;
  probe: Probe;
  state: State | null;
  /** Set between a poll's two commits. `dueAt` is when the next poll will be. */
  followUp: { work: unknown; dueAt: Date | string } | null;
  polledAt: Date | null;
  /** Null until its first good read. */
  succeededAt: Date | null;
  changedAt: Date | null;
  /** When what it says was last known to be current. */
  dataAt: Date | null;
  outcome: string | null;
  problem: string | null;
  failures: number;
  /** It has failed for long enough that its source counts as unreadable, and the operator is told. */
  blinding: boolean;
}

export interface Poll<Entry = SourceEntry, State = unknown> {
  /** As it stood before this poll. */
  feed: Feed<State>;
  source: Source<Entry>;
  /** Further requests belong in `followUp`. Make them one at a time. */
  turn: Turn;
  /** When the site answered. */
  now: Date;
}

/** What a poll found. All of it is committed in one transaction with the feed's validators. */
export interface PollResult<State = unknown> {
  store?(tx: Queryable): Promise<unknown>;
  /** Kept with the feed for the next poll. It is rewritten each time, so keep it small. */
  state?: State;
  /** Instead of the usual interval. It is never sooner than the promised gap. */
  nextPollAt?: Date;
  /** The bytes differ but nothing that matters does. */
  same?: boolean;
  /** Shown in `status`. An unchanged poll that says nothing keeps the last one. */
  warning?: string | null;
  /** The site answers, but what it says is of no use, as with frozen data. It counts against the source's health. */
  blind?: boolean;
  /** When the data was made, if the feed says. Otherwise it is as new as this read, unless that is `blind`. */
  dataAt?: Date;
  /**
   * Plain data for the poller's `followUp`, which then gives the poll's result. It is committed with the validators
   * first, so whoever takes over after a crash goes on from there and does not ask for the feed again.
   */
  followUp?: unknown;
}

/** Thrown by `read` for a body that is plainly another kind of feed, and so does not count as a download of this kind. */
export class OtherKindError extends InputError {}

/** All that a bot says about one kind of feed. The loop does the rest. */
export interface Poller<Entry = SourceEntry, State = unknown> {
  /**
   * Raise it when `read` comes to make something else of the same bytes. Each feed's next regular GET then goes
   * without validators and is read in full, as it is after a change to its source's settings. In both cases
   * `feed.bodyHash` is null for that poll.
   */
  version?: number;
  limits: Pick<FetchOptions, 'maxBytes' | 'timeoutMs' | 'spool'>;
  /** The promised least time between two polls. */
  gapMs: number;
  /** The wait instead of `gapMs` if the worker dies before it stores the answer, which may have been a refusal. */
  unheardGapMs?: number;
  /** The usual time between two polls, if it is longer. */
  everyMs?(source: Source<Entry>): number;
  /** After failures: `first`, doubling up to `longest`. */
  backOff: { first: number; longest: number };
  /** The gap is between downloads: an attempt that got no body does not use it up. */
  gapCountsDownloads?: boolean;
  /** How often a poll goes without validators, in case they are stuck. At least an hour. */
  unconditionalEveryMs: number;
  /**
   * `learned`: HEAD first where the server ignores conditional headers but its HEAD tells changes apart.
   * `controlEveryMs`: always HEAD, and GET only after a change or for a control fetch.
   */
  head?: 'learned' | { controlEveryMs: number };
  /** Its interval and back-off are our own choice and no promise, so the operator may have it polled once the gap ends. */
  mayTryEarly?: boolean;
  /** Its failing does not leave the source blind, and a 404 is no surprise. */
  optional?: boolean;
  /** For a feed that was discovered rather than typed by the operator. */
  discovered?(source: Source<Entry>): Pick<FetchOptions, 'typedUrl' | 'follow'>;

  /** Throws `InputError` for a body that cannot be trusted; the poll then fails and changes nothing. */
  read(poll: Poll<Entry, State>, fetched: Changed): Promise<PollResult<State>>;
  /** After a 304, an identical body, or a HEAD that shows no change. Each is one more read that says the same. */
  unchanged?(poll: Poll<Entry, State>): Promise<PollResult<State>>;
  /** Makes the further requests that a reading calls for, such as for entries' own pages. It may run again after a crash. */
  followUp?(poll: Poll<Entry, State>, work: unknown): Promise<PollResult<State>>;
  /** A failure's own bookkeeping. It must not change what the source said before. */
  failed?(poll: Poll<Entry, State>, outcome: NotRead): Promise<Pick<PollResult<State>, 'store' | 'state'>>;
}
