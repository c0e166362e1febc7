import { DAY, HOUR, MINUTE, SECOND, after } from '@mannerly/platform';
import { type Queryable, type Sql, prepared, sql } from '@mannerly/db';

/** In seconds. On time is at most a minute early and five minutes late. */
const ON_TIME = { earliest: -60, latest: 300 };
/** A longer wait is a break in the service, such as the night. */
const LONGEST_HEADWAY = 2 * HOUR;
/** An hour is summed afresh each time, so the pause grows with the arrivals read. That bounds the cost per source. */
const PAUSE = { least: 15 * SECOND, perArrival: 50, most: 15 * MINUTE };
const CLAIMED_FOR = 5 * MINUTE;
/** A trip counts as never seen only if the feeds showed another of its line that started this near to it. */
const COVERED_WITHIN = 2 * HOUR;

export function startOfHour(time: Date): Date {
  return after(time, -(time.getTime() % HOUR));
}

/** Notes that summaries are out of date from an instant on, and locks the source until the transaction ends. */
export function changeMark(sourceId: string, from: number, now: Date): Sql {
  return sql`
    INSERT INTO summary_backlogs AS backlog (source_id, changed_from, due_at) VALUES (${sourceId}, to_timestamp(${from}), ${now})
    ON CONFLICT (source_id) DO UPDATE
    SET changed_from = least(backlog.changed_from, excluded.changed_from)`;
}

/** Answers with how many arrivals it read. Ids are sorted as bytes, and times taken as floats: the alternatives are slow. */
async function summariseHour(db: Queryable, sourceId: string, hour: Date): Promise<number> {
  const [read] = await db.query<{ count: number }>(sql`
    WITH calls AS (
      SELECT route_id, stop_id, observed_at, date_part('epoch', observed_at - scheduled_at)::bigint AS delay,
        CASE WHEN lag(observed_at) OVER queue >= greatest(watched_since, observed_at - ${LONGEST_HEADWAY} * interval '1 ms')
             THEN date_part('epoch', observed_at - lag(observed_at) OVER queue)::bigint END AS headway
      FROM (
        SELECT route_id COLLATE "C", stop_id COLLATE "C", direction, observed_at, scheduled_at, watched_since FROM arrivals
        WHERE source_id = ${sourceId} AND route_id IS NOT NULL
          AND observed_at >= ${after(hour, -LONGEST_HEADWAY)} AND observed_at < ${after(hour, HOUR)}
      ) AS arrival
      WINDOW queue AS (PARTITION BY stop_id, route_id, direction ORDER BY observed_at)
    ), sums AS (
      SELECT coalesce(stop_id, '') AS stop_id, route_id, count(*) AS arrivals, count(delay) AS timed,
        count(*) FILTER (WHERE delay < ${ON_TIME.earliest}) AS early, count(*) FILTER (WHERE delay > ${ON_TIME.latest}) AS late,
        coalesce(sum(delay), 0) AS delay_sum, count(headway) AS headways, coalesce(sum(headway), 0) AS headway_sum,
        coalesce(sum(headway * headway), 0) AS headway_squares, max(headway) AS longest_headway
      FROM calls WHERE observed_at >= ${hour} GROUP BY route_id, ROLLUP (stop_id)
    ), written AS (
      INSERT INTO punctuality_hours AS old (source_id, hour, stop_id, route_id, arrivals, timed, early, late, delay_sum,
                                            headways, headway_sum, headway_squares, longest_headway)
      SELECT ${sourceId}, ${hour}, * FROM sums
      ON CONFLICT (source_id, stop_id, hour, route_id) DO UPDATE
      SET (arrivals, timed, early, late, delay_sum, headways, headway_sum, headway_squares, longest_headway) =
          (excluded.arrivals, excluded.timed, excluded.early, excluded.late, excluded.delay_sum,
           excluded.headways, excluded.headway_sum, excluded.headway_squares, excluded.longest_headway)
      WHERE old IS DISTINCT FROM excluded
    )
    SELECT count(*) FROM calls`);

  return read!.count;
}

async function summariseTrips(db: Queryable, sourceId: string, from: Date): Promise<void> {
  await db.query(sql`
    WITH trips AS (
      SELECT date_trunc('hour', starts_at, 'UTC') AS hour, route_id,
        CASE WHEN outcome = 'unseen' AND count(*) FILTER (WHERE outcome = 'seen') OVER nearby = 0 THEN 'unknown' ELSE outcome END AS outcome
      FROM trip_outcomes WHERE source_id = ${sourceId} AND starts_at >= ${after(from, -COVERED_WITHIN)}
      WINDOW nearby AS (
        PARTITION BY route_id ORDER BY starts_at
        RANGE BETWEEN ${COVERED_WITHIN} * interval '1 ms' PRECEDING AND ${COVERED_WITHIN} * interval '1 ms' FOLLOWING)
    )
    INSERT INTO trip_hours AS old (source_id, hour, route_id, seen, cancelled, unseen, unknown)
    SELECT ${sourceId}, hour, route_id, count(*) FILTER (WHERE outcome = 'seen'), count(*) FILTER (WHERE outcome = 'cancelled'),
           count(*) FILTER (WHERE outcome = 'unseen'), count(*) FILTER (WHERE outcome = 'unknown')
    FROM trips WHERE hour >= ${from} GROUP BY hour, route_id
    ON CONFLICT (source_id, hour, route_id) DO UPDATE
    SET seen = excluded.seen, cancelled = excluded.cancelled, unseen = excluded.unseen, unknown = excluded.unknown
    WHERE old IS DISTINCT FROM excluded`);
}

/** Brings one source's summaries up to date, an hour per statement. False if none is due. */
export async function summariseNextSource(db: Queryable, now: Date): Promise<boolean> {
  const [claimed] = await db.query<{ sourceId: string; workingFrom: Date }>(prepared`
    UPDATE summary_backlogs
    SET working_from = least(working_from, changed_from), changed_from = NULL, due_at = ${after(now, CLAIMED_FOR)}
    WHERE source_id = (
      SELECT source_id FROM summary_backlogs WHERE due_at <= ${now} AND least(working_from, changed_from) IS NOT NULL
      ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING source_id, working_from`);
  if (!claimed) return false;

  const { sourceId, workingFrom } = claimed;
  let read = 0;

  for (let from = workingFrom; ;) {
    const next = await db.prisma.arrival.findFirst({
      where: { sourceId, observedAt: { gte: from } },
      select: { observedAt: true },
      orderBy: { observedAt: 'asc' },
    });
    if (!next) break;

    const hour = startOfHour(next.observedAt);
    read += await summariseHour(db, sourceId, hour);
    from = after(hour, HOUR);
  }

  // A trip is counted in the hour of its start, which is long past by the time it is known to be missing.
  await summariseTrips(db, sourceId, startOfHour(after(workingFrom, -DAY)));
  const pause = Math.min(PAUSE.most, Math.max(PAUSE.least, read * PAUSE.perArrival));
  await db.prisma.summaryBacklog.updateMany({
    where: { sourceId, dueAt: after(now, CLAIMED_FOR) },
    data: { workingFrom: null, dueAt: after(now, pause) },
  });

  return true;
}
