import { type NewEvent, recordEvents } from '@mannerly/alerts';
import { MINUTE, SECOND, after } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, jsonb, sql } from '@mannerly/db';
import { riderTopics } from '@mannerly/notices';
import type { Disruption } from '../answers/shapes.ts';
import { type DisruptionChange, EXPIRES_AFTER } from '../disruptions/watch.ts';
import { WORDING } from '../disruptions/wording.ts';
import type { Timetable } from '../schedule/timetable.ts';

const PUSH_WITHIN = 30 * MINUTE;

export interface DisruptionRow extends Omit<
  Disruption,
  'title' | 'text' | 'measured' | 'startedAt' | 'endedAt'
> {
  startedAt: Date;
  endedAt: Date | null;
  restricted: boolean;
}

/** Selects `DisruptionRow`s from the table, or from a statement that returns its rows. */
export function disruptionRows(from: Sql): Sql {
  return sql`
    WITH found AS (${from})
    SELECT found.id, source_id AS source, name AS operator, route_id, line, found.kind, facts, stop_ids, status,
           started_at, ended_at, licence, restricted
    FROM found JOIN sources ON sources.id = source_id`;
}

export function disruptionOf({ restricted: _restricted, ...row }: DisruptionRow): Disruption {
  const { line, kind, status, operator } = row;

  return {
    ...row,
    title: `Line ${line}: ${WORDING[kind][status === 'ended' ? 'over' : 'active']}`,
    text: `${status === 'active' ? 'We see' : 'Earlier we saw'} ${WORDING[kind].seen(row.facts)}. This is our own measurement, not an announcement by ${operator}.`,
    measured: true,
    startedAt: row.startedAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

function eventOf(row: DisruptionRow, topics: string[], now: Date): NewEvent {
  const data = disruptionOf(row);
  const { operator, licence, restricted, status } = row;

  return {
    type: 'disruption',
    action: status === 'active' ? 'new' : 'ended',
    subject: `disruption:${row.id}`,
    topics,
    data,
    push: { title: data.title, body: data.text, url: null, source: operator, licence },
    // Losing sight of a disruption is no all-clear, so only webhooks hear of it.
    expiresAt: status === 'expired' ? after(now, -SECOND) : after(now, PUSH_WITHIN),
    restricted,
    sourceIds: [row.source],
  };
}

async function announce(tx: Queryable, change: Sql, now: Date): Promise<void> {
  const rows = await tx.query<DisruptionRow>(disruptionRows(sql`${change} RETURNING *`));
  if (rows.length === 0) return;

  const topicsOf = await riderTopics(
    tx,
    rows.map((row) => row.source),
  );
  const events = rows.map((row) =>
    eventOf(row, topicsOf({ sourceIds: [row.source], lines: [row.line], stops: row.stopIds }), now),
  );

  await recordEvents(tx, events, now);
}

/** Call with the source locked. When two of its feeds see the same trouble, the first opens it and closes it. */
export async function saveDisruptions(
  tx: Queryable,
  { sourceId, feedId, timetables }: { sourceId: string; feedId: number; timetables: Timetable[] },
  changes: DisruptionChange[],
  now: Date,
): Promise<void> {
  for (const change of changes) {
    const { routeId, kind } = change;
    const line = timetables.map(({ routes }) => routes.get(routeId)?.name).find(Boolean) ?? routeId;
    const isOpen = sql`source_id = ${sourceId} AND route_id = ${routeId} AND kind = ${kind} AND status = 'active'`;

    const statement =
      change.action === 'ended'
        ? sql`UPDATE disruptions SET status = 'ended', ended_at = ${now} WHERE ${isOpen} AND feed_id = ${feedId}`
        : sql`
          INSERT INTO disruptions (feed_id, source_id, route_id, line, kind, facts, stop_ids, status, started_at)
          SELECT ${feedId}, ${sourceId}, ${routeId}, ${line}, ${kind}, ${jsonb(change.facts)}, ${change.stopIds}, 'active', ${now}
          WHERE NOT EXISTS (SELECT FROM disruptions WHERE ${isOpen})`;

    await announce(tx, statement, now);
  }
}

/** Closes the disruptions whose feed has long had no live data. */
export function expireDisruptions(db: Db, now: Date): Promise<void> {
  const expire = sql`
    UPDATE disruptions SET status = 'expired', ended_at = ${now}
    WHERE status = 'active' AND NOT EXISTS (
      SELECT FROM realtime_states WHERE feed_id = disruptions.feed_id AND live_at > ${after(now, -EXPIRES_AFTER * SECOND)})`;

  return db.transaction((tx) => announce(tx, expire, now));
}
