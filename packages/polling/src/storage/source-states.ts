import { type Queryable, sql } from '@mannerly/db';
import { type BotReport, type SourceFacts, type SourceState, stateOf } from '../state/source-state.ts';

const FEED_FACTS = {
  id: true,
  role: true,
  url: true,
  host: true,
  kind: true,
  outcome: true,
  problem: true,
  failures: true,
  blinding: true,
  polledAt: true,
  succeededAt: true,
  changedAt: true,
  dataAt: true,
  dueAt: true,
};

/** A subquery for the sources whose own host, or the host of a feed that they name, its owner has stopped. */
export const STOPPED_SOURCES = sql`(
  SELECT sources.id FROM hosts JOIN sources USING (host) WHERE stopped
  UNION SELECT source_id FROM hosts JOIN feeds USING (host) WHERE stopped AND active AND named)`;

/** The same, for a Prisma filter. */
export async function stoppedSourceIds(db: Queryable): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql`SELECT id FROM ${STOPPED_SOURCES} AS stopped`);

  return rows.map((row) => row.id);
}

/**
 * The one answer to "can this source's silence be trusted, and how old is its data?", by source id. It takes five
 * small queries for any number of sources. Without `ids`, it covers them all.
 */
export async function sourceStates(
  db: Queryable,
  { ids, now, reports }: { ids?: string[]; now: Date; reports?: Map<string, BotReport> },
): Promise<Map<string, SourceState>> {
  const sources = await db.prisma.source.findMany({
    where: { id: ids && { in: ids } },
    select: {
      id: true,
      host: true,
      pausedBy: true,
      blindSince: true,
      feeds: { where: { active: true, named: true }, select: FEED_FACTS, orderBy: { id: 'asc' } },
      heldChanges: {
        where: { heldSince: { not: null } },
        select: { aspect: true, reason: true, heldSince: true, refused: true },
        orderBy: { heldSince: 'asc' },
      },
    },
  });

  const host = { in: [...new Set(sources.flatMap((each) => [each, ...each.feeds].map((row) => row.host)))] };
  const stopped = await db.prisma.host.findMany({ where: { host, stopped: true }, select: { host: true } });
  const closed = await db.prisma.lane.findMany({
    where: { host, closedUntil: { gt: now } },
    select: { host: true, kind: true, closedUntil: true, closedReason: true },
  });

  const closures = new Map(
    closed.map((lane) => [
      `${lane.kind} ${lane.host}`,
      { until: lane.closedUntil!, reason: lane.closedReason ?? 'closed' },
    ]),
  );
  const around = {
    stoppedHosts: new Set(stopped.map((row) => row.host)),
    closureOf: (lane: { host: string; kind: string }) => closures.get(`${lane.kind} ${lane.host}`),
    now,
  };

  return new Map(
    sources.map((source) => [source.id, stateOf(source as SourceFacts, around, reports?.get(source.id))]),
  );
}
