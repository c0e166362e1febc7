import { MINUTE, after, latest } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { unattendedLanes } from '@mannerly/fetcher';
import {
  type Feed,
  type Source,
  type SourceState,
  findSources,
  shownUrl,
  sourceStates,
} from '@mannerly/polling';
import type { SourceKind } from './kind.ts';
import type { StatusDetails } from './status-details.ts';

export type FeedStatus = Pick<
  Feed,
  'role' | 'url' | 'outcome' | 'problem' | 'failures' | 'polledAt' | 'succeededAt' | 'changedAt' | 'dueAt'
>;

export interface SourceStatus
  extends
    Pick<Source, 'id' | 'kind' | 'name' | 'host' | 'origin' | 'licence' | 'restricted'>,
    Pick<SourceState, 'state' | 'quiet' | 'dataAt' | 'held'>,
    Required<StatusDetails> {
  closedUntil: Date | null;
  feeds: FeedStatus[];
}

/** Work that has waited this long with nobody on it is waiting for a worker. */
const UNATTENDED_MS = 2 * MINUTE;

function shownFeed(feed: FeedStatus): FeedStatus {
  const { role, url, outcome, problem, failures, polledAt, succeededAt, changedAt, dueAt } = feed;

  return { role, url: shownUrl(url), outcome, problem, failures, polledAt, succeededAt, changedAt, dueAt };
}

function fromFeeds(feeds: FeedStatus[], now: Date): Required<StatusDetails> {
  const [last] = feeds.filter((feed) => feed.polledAt).toSorted((a, b) => +b.polledAt! - +a.polledAt!);
  const [next] = feeds.toSorted((a, b) => +a.dueAt - +b.dueAt);
  const describe = (feed?: FeedStatus) => (feed ? `${feed.url}: ${feed.problem}` : null);
  const working = feeds.filter((feed) => feed.succeededAt && feed.failures === 0);

  const unread = feeds.find((feed) => !feed.polledAt && feed.dueAt > now);

  return {
    lastResult: last?.outcome ?? null,
    lastVisitAt: last?.polledAt ?? null,
    nextVisitAt: next?.dueAt ?? null,
    coverage: feeds.length > 0 ? working.length / feeds.length : null,
    cycleSeconds: next?.polledAt ? Math.round((+next.dueAt - +next.polledAt) / 1000) : null,
    stuck: describe(feeds.find((feed) => feed.failures > 0)),
    waitsFor: unread
      ? `${unread.url} was read a short while ago, and may be asked for again at ${unread.dueAt.toISOString()}`
      : null,
    warning: describe(feeds.find((feed) => feed.failures === 0 && feed.problem)),
    details: {},
  };
}

/** What the state means for the operator, where that overrides what the feeds and the bot say. */
function explain(
  source: Source,
  { state, closure }: SourceState,
  known: Required<StatusDetails>,
): StatusDetails {
  if (state === 'stopped')
    return { stuck: 'stopped at its owner’s request', waitsFor: null, nextVisitAt: null };
  if (state === 'paused') {
    const stuck = source.pausedBy === 'file' ? 'paused: it left sources.yaml' : 'paused by the operator';

    return { stuck, waitsFor: null, nextVisitAt: null };
  }
  if (closure) {
    const stuck = `${closure.reason}; closed until ${closure.until.toISOString()}`;

    return { stuck, waitsFor: null, nextVisitAt: latest(closure.until, known.nextVisitAt) };
  }

  return {};
}

/** Each source's state, last result, next visit and, if it is stuck, why. */
export async function sourceStatuses(
  db: Queryable,
  { kinds, ids, now }: { kinds: SourceKind[]; ids?: string[]; now: Date },
): Promise<SourceStatus[]> {
  const sources = await findSources(db, { id: ids && { in: ids } });
  const reports = new Map<string, StatusDetails & { work: SourceKind['ownWork'] }>();

  for (const kind of kinds) {
    const own = sources.filter((source) => source.kind === kind.kind);
    const details = await kind.status?.(db, own, now);
    for (const { id } of own)
      reports.set(id, {
        ...details?.get(id),
        work: kind.ownWork,
      });
  }

  const states = await sourceStates(db, { ids, now, reports });
  const unattended = await unattendedLanes(db, after(now, -UNATTENDED_MS));
  const dueSince = new Map(unattended.map(({ host, kind, dueAt }) => [`${kind} ${host}`, dueAt]));

  return sources.flatMap((source) => {
    const { id, kind, name, host, origin, licence, restricted } = source;
    const found = states.get(id);
    if (!found) return [];

    const { state, quiet, dataAt, held, closure } = found;
    const { work, ...details } = reports.get(id) ?? {};
    const feeds = found.feeds.map(shownFeed);
    const known = { ...fromFeeds(feeds, now), ...details };

    const lanes = [{ kind: work, host }, ...found.feeds];
    const overdue = lanes.map((lane) => dueSince.get(`${lane.kind} ${lane.host}`)).find(Boolean);
    if (overdue && (state === 'ok' || state === 'waiting' || state === 'held'))
      known.warning = `due since ${overdue.toISOString()}; too few workers are running, or its queue is paused`;

    return {
      id,
      kind,
      name,
      host,
      origin,
      licence,
      restricted,
      state,
      quiet,
      dataAt,
      held,
      closedUntil: state === 'closed' ? closure!.until : null,
      ...known,
      ...explain(source, found, known),
      feeds,
    };
  });
}
