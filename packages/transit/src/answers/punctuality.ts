import { type Sql, sql } from '@mannerly/db';
import { type Scope, sourceIds } from './scope.ts';
import type { Punctuality, PunctualityReport } from './shapes.ts';

type Trips = NonNullable<PunctualityReport['total']['trips']>;

export interface Period {
  since: Date;
  until: Date;
  /** Days are the operator's own. */
  by: 'hour' | 'day';
}

const shareOf = (count: Sql) => sql`round((${count})::numeric / nullif(sum(timed), 0), 3)::float8`;

/** The columns of a `Punctuality`, over a group of rows of punctuality_hours. */
export const PUNCTUALITY = sql`
  coalesce(sum(arrivals), 0)::bigint AS arrivals,
  (sum(delay_sum) / nullif(sum(timed), 0))::int AS "meanDelaySeconds",
  ${shareOf(sql`sum(timed - early - late)`)} AS "onTimeShare",
  ${shareOf(sql`sum(early)`)} AS "earlyShare",
  ${shareOf(sql`sum(late)`)} AS "lateShare",
  (sum(headway_sum) / nullif(sum(headways), 0))::int AS "meanHeadwaySeconds",
  max(longest_headway) AS "longestHeadwaySeconds",
  (sum(headway_squares) / nullif(2 * sum(headway_sum), 0))::int AS "meanWaitSeconds"`;

const NO_ARRIVALS: Punctuality = {
  arrivals: 0,
  meanDelaySeconds: null,
  onTimeShare: null,
  earlyShare: null,
  lateShare: null,
  meanHeadwaySeconds: null,
  longestHeadwaySeconds: null,
  meanWaitSeconds: null,
};

function within(scope: Scope, { since, until }: Period): Sql {
  return sql`source_id = ANY(${sourceIds(scope)}) AND hour >= date_trunc('hour', ${since}::timestamptz, 'UTC') AND hour < ${until}`;
}

/** `byHour` picks the rows that are summed per hour and in total, and `parts` is a query for the breakdown. */
async function reportOf(
  scope: Scope,
  period: Period,
  byHour: Sql,
  parts: Sql,
  tripsOf?: string,
): Promise<PunctualityReport> {
  const { db } = scope;
  const inPeriod = within(scope, period);
  const timeZone = scope.sources[0]?.timeZone ?? 'UTC';
  const step = sql`LATERAL (SELECT ${period.by === 'day' ? sql`date_trunc('day', hour, ${timeZone})` : sql`hour`} AS step) AS steps`;

  // The row with no hour is the total.
  const sums = await db.query<Punctuality & { hour: Date | null }>(sql`
    SELECT step AS hour, ${PUNCTUALITY} FROM punctuality_hours, ${step}
    WHERE ${inPeriod} AND ${byHour} GROUP BY ROLLUP (step)`);
  const counts = await db.query<Trips & { hour: Date | null }>(sql`
    SELECT step AS hour, sum(seen + cancelled + unseen) AS scheduled, sum(seen) AS seen, sum(cancelled) AS cancelled,
           sum(unseen) AS never_seen
    FROM trip_hours, ${step}
    WHERE ${inPeriod} AND route_id = ${tripsOf ?? null} GROUP BY ROLLUP (step) HAVING count(*) > 0`);

  const figures = new Map(sums.map(({ hour, ...rest }) => [hour?.toISOString(), rest]));
  const trips = new Map(counts.map(({ hour, ...rest }) => [hour?.toISOString(), rest]));
  const at = (hour?: string) => ({ ...(figures.get(hour) ?? NO_ARRIVALS), trips: trips.get(hour) ?? null });
  const hours = [...new Set([...figures.keys(), ...trips.keys()])]
    .filter((hour) => hour !== undefined)
    .sort();

  return {
    since: period.since.toISOString(),
    until: period.until.toISOString(),
    total: at(),
    hours: hours.map((hour) => ({ hour, ...at(hour) })),
    parts: await db.query(parts),
  };
}

/** A line by the hour and by stop. With `stopId`, the hours are those of that one stop. */
export function lineReport(scope: Scope, routeId: string, period: Period & { stopId?: string | undefined }) {
  const { stopId = '' } = period;
  const parts = sql`
    SELECT stop.stop_id AS id, name, sums.* FROM schedule_stops AS stop,
      LATERAL (SELECT ${PUNCTUALITY} FROM punctuality_hours
               WHERE ${within(scope, period)} AND stop_id = stop.stop_id AND route_id = ${routeId}) AS sums
    WHERE schedule_id = ANY(${scope.scheduleIds}) AND ${routeId} = ANY(route_ids) AND arrivals > 0 ORDER BY name, id`;

  return reportOf(
    scope,
    period,
    sql`stop_id = ${stopId} AND route_id = ${routeId}`,
    parts,
    stopId ? undefined : routeId,
  );
}

/** A stop, or all of a station's platforms, by the hour and by line. */
export async function stopReport(scope: Scope, stopId: string, period: Period) {
  const platforms = await scope.db.query<{ stopId: string }>(sql`
    SELECT stop_id FROM schedule_stops WHERE schedule_id = ANY(${scope.scheduleIds}) AND parent_id = ${stopId}`);
  const here = sql`stop_id = ANY(${[stopId, ...platforms.map((platform) => platform.stopId)]})`;

  const parts = sql`
    SELECT route_id AS id, coalesce(name, route_id) AS name, ${PUNCTUALITY}
    FROM punctuality_hours
    LEFT JOIN (SELECT route_id, name FROM schedule_routes WHERE schedule_id = ANY(${scope.scheduleIds})) AS line USING (route_id)
    WHERE ${within(scope, period)} AND ${here} GROUP BY route_id, line.name ORDER BY 2`;

  return reportOf(scope, period, here, parts);
}
