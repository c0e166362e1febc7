import { CONDUCT, MINUTE, type WorkKind, after } from '@mannerly/platform';
import type { Feed } from '../loop/poller.ts';
import type { Source } from '../source.ts';

export const SOURCE_STATES = ['ok', 'waiting', 'held', 'failing', 'closed', 'paused', 'stopped'] as const;

export type FeedFacts = Pick<
  Feed,
  | 'id'
  | 'role'
  | 'url'
  | 'host'
  | 'kind'
  | 'outcome'
  | 'problem'
  | 'failures'
  | 'blinding'
  | 'polledAt'
  | 'succeededAt'
  | 'changedAt'
  | 'dataAt'
  | 'dueAt'
>;

export interface HeldSummary {
  aspect: string;
  reason: string;
  heldSince: Date;
  refused: boolean;
}

/** What a bot knows of a source beyond its feeds, such as a crawler of its pages. */
export interface BotReport {
  /** The work that the bot does at the source's own host. */
  work?: WorkKind;
  stuck?: string | null;
  waitsFor?: string | null;
  lastVisitAt?: Date | null;
}

export interface SourceFacts extends Pick<Source, 'host' | 'pausedBy' | 'blindSince'> {
  feeds: FeedFacts[];
  heldChanges: HeldSummary[];
}

export interface Surroundings {
  stoppedHosts: Set<string>;
  closureOf(lane: { host: string; kind: WorkKind }): { until: Date; reason: string } | undefined;
  now: Date;
}

export interface SourceState {
  /**
   * `waiting`: not read yet, or not since it was mended. `held`: a sweeping change is not believed yet. `failing`: it cannot be reached or read.
   * `closed`: we are staying away for now. `stopped`: by the site's owner.
   */
  state: (typeof SOURCE_STATES)[number];
  /** What we have of it may be out of date, so its silence is no good news. */
  quiet: boolean;
  /** The last good read of its live feed that has waited longest for one. Null if one has had none. */
  readAt: Date | null;
  /** Likewise, how old its data is. A frozen feed's data is older than our last read of it. */
  dataAt: Date | null;
  closure: { until: Date; reason: string } | null;
  held: HeldSummary[];
  /** The feeds that its entry names. `url` and `problem` are for the operator alone. */
  feeds: (FeedFacts & { quiet: boolean })[];
}

/** Live feeds are polled all the time, and are quiet after this long without a good read, whatever the cause. */
const QUIET_AFTER_MS: Partial<Record<WorkKind, number>> = {
  realtime: 10 * MINUTE,
  notices: 2 * CONDUCT.notices.controlFetchEvery,
};
/** One failed poll is no news. A live feed that is failing or shut off is quiet once its data is this old. */
const GRACE_MS = 2 * MINUTE;
/** A poll that is this late has no worker. */
const OVERDUE_MS = 5 * MINUTE;

function isQuiet(feed: FeedFacts, around: Surroundings): boolean {
  const isOlderThan = (time: Date, ms: number) => time < after(around.now, -ms);
  const quietAfterMs = QUIET_AFTER_MS[feed.kind];

  if (feed.blinding || around.stoppedHosts.has(feed.host)) return true;
  if (!quietAfterMs) return false;
  if (!feed.succeededAt || isOlderThan(feed.succeededAt, quietAfterMs)) return true;

  const isTroubled = feed.failures > 0 || around.closureOf(feed) !== undefined;

  return (
    isOlderThan(feed.dueAt, OVERDUE_MS) ||
    (isTroubled && isOlderThan(feed.dataAt ?? feed.succeededAt, GRACE_MS))
  );
}

function oldest(times: (Date | null)[]): Date | null {
  return times.length === 0 ? null : times.reduce((a, b) => a && b && (a < b ? a : b));
}

export function stateOf(source: SourceFacts, around: Surroundings, report: BotReport = {}): SourceState {
  const { host, pausedBy, heldChanges: held } = source;
  const isStopped = [source, ...source.feeds].some((each) => around.stoppedHosts.has(each.host));
  const lanes = report.work ? [{ host, kind: report.work }, ...source.feeds] : source.feeds;
  const closure = lanes.map((lane) => around.closureOf(lane)).find(Boolean) ?? null;

  const feeds = source.feeds.map((feed) => ({ ...feed, quiet: pausedBy !== null || isQuiet(feed, around) }));
  const live = feeds.filter((feed) => feed.kind in QUIET_AFTER_MS);

  function state(): SourceState['state'] {
    if (isStopped) return 'stopped';
    if (pausedBy) return 'paused';
    if (closure) return 'closed';
    if (feeds.some((feed) => feed.failures > 0)) return 'failing';
    if (held.length > 0) return 'held';
    if (report.stuck) return 'failing';
    if (report.waitsFor) return 'waiting';

    return report.lastVisitAt || feeds.some((feed) => feed.polledAt) ? 'ok' : 'waiting';
  }

  return {
    state: state(),
    quiet: isStopped || pausedBy !== null || source.blindSince !== null || feeds.some((feed) => feed.quiet),
    readAt: oldest(live.map((feed) => feed.succeededAt)),
    dataAt: oldest(live.map((feed) => feed.dataAt ?? feed.succeededAt)),
    closure,
    held,
    feeds,
  };
}
