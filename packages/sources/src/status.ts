import { BOT_OF, type Bot, MINUTE, type WorkKind, after, groupBy, latest } from '@mannerly/platform';
import { type Queryable, empty, sql } from '@mannerly/db';
import { type Feed, type Licence, type Source, shownUrl } from '@mannerly/polling';
import type { SourceKind } from './list/source.ts';
import type { StatusDetails } from './status-details.ts';

export type FeedStatus = Pick<
  Feed,
  'role' | 'url' | 'outcome' | 'problem' | 'failures' | 'polledAt' | 'succeededAt' | 'changedAt' | 'dueAt'
>;

export interface SourceStatus extends Required<StatusDetails> {
  id: string;
  kind: Source['kind'];
  name: string;
  host: string;
  origin: Source['origin'];
  licence: Licence | null;
  restricted: boolean;
  /** `waiting`: not visited yet. `closed`: we are staying away for now. `stopped`: by the site's owner. */
  state: 'ok' | 'waiting' | 'failing' | 'closed' | 'paused' | 'stopped';
  closedUntil: Date | null;
  feeds: FeedStatus[];
}

interface Lane {
  host: string;
  kind: WorkKind;
  dueAt: Date | null;
  closedUntil: Date | null;
  closedReason: string | null;
  stopped: boolean;
  held: boolean;
}

const BOT_OF_SOURCE: Record<Source['kind'], Bot> = {
  store: 'products',
  notices: 'notices',
  transit: 'transit',
};
/** Work that has waited this long with nobody on it is waiting for a worker. */
const UNATTENDED_MS = 2 * MINUTE;

function fromFeeds(feeds: FeedStatus[]): Required<StatusDetails> {
  const [last] = feeds.filter((feed) => feed.polledAt).toSorted((a, b) => +b.polledAt! - +a.polledAt!);
  const [next] = feeds.toSorted((a, b) => +a.dueAt - +b.dueAt);
  const describe = (feed?: FeedStatus) => (feed ? `${feed.url}: ${feed.problem}` : null);
  const working = feeds.filter((feed) => feed.succeededAt && feed.failures === 0);

  return {
    lastResult: last?.outcome ?? null,
    lastVisitAt: last?.polledAt ?? null,
    nextVisitAt: next?.dueAt ?? null,
    coverage: feeds.length > 0 ? working.length / feeds.length : null,
    cycleSeconds: next?.polledAt ? Math.round((+next.dueAt - +next.polledAt) / 1000) : null,
    stuck: describe(feeds.find((feed) => feed.failures > 0)),
    warning: describe(feeds.find((feed) => feed.failures === 0 && feed.problem)),
    details: {},
  };
}

function stateOf(source: Source, lanes: Lane[], known: Required<StatusDetails>, now: Date) {
  const closed = lanes.find((lane) => lane.closedUntil && lane.closedUntil > now);
  const unattended = lanes.find(
    (lane) => lane.dueAt && lane.dueAt < after(now, -UNATTENDED_MS) && !lane.held,
  );

  if (lanes.some((lane) => lane.stopped)) {
    return { state: 'stopped' as const, stuck: 'stopped at its owner’s request', nextVisitAt: null };
  }
  if (source.pausedBy) {
    const stuck = source.pausedBy === 'file' ? 'paused: it left sources.yaml' : 'paused by the operator';
    return { state: 'paused' as const, stuck, nextVisitAt: null };
  }
  if (closed?.closedUntil) {
    const { closedUntil, closedReason } = closed;
    const stuck = `${closedReason}; closed until ${closedUntil.toISOString()}`;

    return {
      state: 'closed' as const,
      stuck,
      closedUntil,
      nextVisitAt: latest(closedUntil, known.nextVisitAt),
    };
  }
  if (known.stuck) return { state: 'failing' as const };

  return {
    state: known.lastVisitAt ? ('ok' as const) : ('waiting' as const),
    ...(unattended && {
      warning: `due since ${unattended.dueAt?.toISOString()}; too few workers are running, or none`,
    }),
  };
}

/** Each source's last result, next visit and, if it is stuck, why. */
export async function sourceStatuses(
  db: Queryable,
  { kinds, ids, now }: { kinds: SourceKind[]; ids?: string[]; now: Date },
): Promise<SourceStatus[]> {
  const sources = await db.query<Source>(
    sql`SELECT * FROM sources ${ids ? sql`WHERE id = ANY(${ids})` : empty} ORDER BY id`,
  );

  // A store's sitemaps can number thousands, and its bot sums them up.
  const feeds = await db.query<FeedStatus & Pick<Feed, 'sourceId' | 'host'>>(sql`
    SELECT source_id, host, role, url, outcome, problem, failures, polled_at, succeeded_at, changed_at, due_at
    FROM feeds WHERE source_id = ANY(${sources.map((source) => source.id)}) AND active AND role <> 'sitemap' ORDER BY id`);
  const lanes = await db.query<Lane>(sql`
    SELECT host, kind, due_at, closed_until, closed_reason, coalesce(stopped, false) AS stopped,
           coalesce(lease_expires_at > clock_timestamp(), false) AS held
    FROM lanes LEFT JOIN hosts USING (host)
    WHERE host = ANY(${[...sources, ...feeds].map((row) => row.host)})`);

  const details = new Map<string, StatusDetails>();
  for (const kind of kinds) {
    const own = sources.filter((source) => source.kind === kind.kind);
    for (const [id, found] of (await kind.status?.(db, own, now)) ?? []) details.set(id, found);
  }

  const feedsOf = groupBy(feeds, (feed) => feed.sourceId);
  const lanesOf = groupBy(lanes, (lane) => `${lane.host} ${BOT_OF[lane.kind]}`);

  return sources.map((source) => {
    const { id, kind, name, host, origin, licence, restricted } = source;
    const own = feedsOf.get(id) ?? [];
    const hosts = new Set([host, ...own.map((feed) => feed.host)]);
    const ownLanes = [...hosts].flatMap((each) => lanesOf.get(`${each} ${BOT_OF_SOURCE[kind]}`) ?? []);

    const shown = own.map(({ sourceId: _id, host: _host, ...feed }) => ({
      ...feed,
      url: shownUrl(feed.url),
    }));
    const known = { ...fromFeeds(shown), ...details.get(id) };

    return {
      id,
      kind,
      name,
      host,
      origin,
      licence,
      restricted,
      closedUntil: null,
      ...known,
      ...stateOf(source, ownLanes, known, now),
      feeds: shown,
    };
  });
}
