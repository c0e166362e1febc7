// Sums over the hourly summaries.
import { type Queryable, sql } from '@mannerly/db';
import type { Punctuality, Trips } from '../answers/shapes.ts';
import { startOfHour } from './summaries.ts';

export interface Period {
  since: Date;
  until: Date;
  /** Days are the operator's own. */
  by: 'hour' | 'day';
}

/** Whose calls to sum. The stop `''` stands for the whole of a line. */
export interface Calls extends Period {
  sourceId: string;
  timeZone: string;
  stopIds: string[];
  /** Null for every line. */
  routeId: string | null;
}

/** The columns of a `Punctuality`, over a group of rows of punctuality_hours. */
const PUNCTUALITY = sql`
  coalesce(sum(arrivals), 0)::bigint AS arrivals,
  (sum(delay_sum) / nullif(sum(timed), 0))::int AS mean_delay_seconds,
  round(sum(timed - early - late)::numeric / nullif(sum(timed), 0), 3)::float8 AS on_time_share,
  round(sum(early)::numeric / nullif(sum(timed), 0), 3)::float8 AS early_share,
  round(sum(late)::numeric / nullif(sum(timed), 0), 3)::float8 AS late_share,
  (sum(headway_sum) / nullif(sum(headways), 0))::int AS mean_headway_seconds,
  max(longest_headway) AS longest_headway_seconds,
  (sum(headway_squares) / nullif(2 * sum(headway_sum), 0))::int AS mean_wait_seconds`;

/** The columns of `Trips`, over a group of rows of trip_hours. */
const TRIPS = sql`
  sum(seen + cancelled + unseen + unknown) AS scheduled, sum(seen) AS seen, sum(cancelled) AS cancelled,
  sum(unseen) AS never_seen, sum(unknown) AS unknown`;

/** The row with no hour is the total. */
export function callsOverTime(
  db: Queryable,
  { sourceId, stopIds, routeId, since, until, by, timeZone }: Calls,
) {
  return db.query<Punctuality & { hour: Date | null }>(sql`
    SELECT step AS hour, ${PUNCTUALITY}
    FROM punctuality_hours, LATERAL (SELECT CASE WHEN ${by === 'day'} THEN date_trunc('day', hour, ${timeZone}) ELSE hour END AS step) AS steps
    WHERE source_id = ${sourceId} AND stop_id = ANY(${stopIds}) AND (${routeId}::text IS NULL OR route_id = ${routeId})
      AND hour >= ${startOfHour(since)} AND hour < ${until}
    GROUP BY ROLLUP (step)`);
}

/** The row with no hour is the total. */
export function tripsOverTime(db: Queryable, { sourceId, routeId, since, until, by, timeZone }: Calls) {
  return db.query<Trips & { hour: Date | null }>(sql`
    SELECT step AS hour, ${TRIPS}
    FROM trip_hours, LATERAL (SELECT CASE WHEN ${by === 'day'} THEN date_trunc('day', hour, ${timeZone}) ELSE hour END AS step) AS steps
    WHERE source_id = ${sourceId} AND route_id = ${routeId} AND hour >= ${startOfHour(since)} AND hour < ${until}
    GROUP BY ROLLUP (step) HAVING count(*) > 0`);
}

export function callsByStop(
  db: Queryable,
  scheduleIds: number[],
  { sourceId, routeId, since, until }: Calls,
) {
  return db.query<Punctuality & { id: string; name: string }>(sql`
    SELECT stop.stop_id AS id, name, sums.* FROM schedule_stops AS stop,
      LATERAL (SELECT ${PUNCTUALITY} FROM punctuality_hours
               WHERE source_id = ${sourceId} AND stop_id = stop.stop_id AND route_id = ${routeId}
                 AND hour >= ${startOfHour(since)} AND hour < ${until}) AS sums
    WHERE schedule_id = ANY(${scheduleIds}) AND ${routeId} = ANY(route_ids) AND arrivals > 0 ORDER BY name, id`);
}

export function callsByLine(
  db: Queryable,
  scheduleIds: number[],
  { sourceId, stopIds, since, until }: Calls,
) {
  return db.query<Punctuality & { id: string; name: string }>(sql`
    SELECT route_id AS id, coalesce(name, route_id) AS name, ${PUNCTUALITY}
    FROM punctuality_hours
    LEFT JOIN (SELECT route_id, name FROM schedule_routes WHERE schedule_id = ANY(${scheduleIds})) AS line USING (route_id)
    WHERE source_id = ${sourceId} AND stop_id = ANY(${stopIds}) AND hour >= ${startOfHour(since)} AND hour < ${until}
    GROUP BY route_id, line.name ORDER BY 2`);
}

/** The calls and the trips of each line of these sources. */
export async function sumsByLine(db: Queryable, sourceIds: string[], since: Date, until: Date) {
  const calls = await db.query<Punctuality & { sourceId: string; routeId: string }>(sql`
    SELECT source_id, route_id, ${PUNCTUALITY} FROM punctuality_hours
    WHERE source_id = ANY(${sourceIds}) AND stop_id = '' AND hour > ${since} GROUP BY 1, 2`);
  const trips = await db.query<Trips & { sourceId: string; routeId: string }>(sql`
    SELECT source_id, route_id, ${TRIPS} FROM trip_hours
    WHERE source_id = ANY(${sourceIds}) AND hour > ${since} AND hour <= ${until} GROUP BY 1, 2`);

  return { calls, trips };
}
