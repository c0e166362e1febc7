import { HOUR, SECOND, after } from '@mannerly/platform';
import { type Queryable, lock, prepared, raw, sql } from '@mannerly/db';
import { DAY_SECONDS, isoDate, parseDay } from '../schedule/service-day.ts';
import type { Arrival } from '../tracking/arrival-record.ts';
import { judgedTimes, strongest } from '../tracking/arrival.ts';
import { OUTCOMES, type TripOutcome } from '../tracking/never-seen.ts';
import type { Observation, Observed } from '../tracking/observe.ts';
import { BASES } from '../tracking/run.ts';
import { changeMark } from './summaries.ts';

function partitionOf(day: number): string {
  return `arrivals_${isoDate(day).replaceAll('-', '')}`;
}

/** The names of the days' tables. */
export const PARTITIONS = sql`ARRAY(SELECT inhrelid::regclass::text FROM pg_inherits WHERE inhparent = 'arrivals'::regclass)`;

async function listPartitions(db: Queryable): Promise<string[]> {
  const [list] = await db.query<{ names: string[] }>(sql`SELECT ${PARTITIONS} AS names`);

  return list!.names;
}

async function addPartitions(tx: Queryable, days: number[], known: string[]): Promise<void> {
  const missingFrom = (names: string[]) => days.filter((day) => !names.includes(partitionOf(day)));
  if (missingFrom(known).length === 0) return;

  await lock(tx, 'arrival partitions');

  for (const day of missingFrom(await listPartitions(tx))) {
    // Unlike CREATE TABLE … PARTITION OF, attaching does not wait for other polls and readers.
    await tx.query(raw(`CREATE TABLE ${partitionOf(day)} (LIKE arrivals)`));
    await tx.query(
      raw(`ALTER TABLE arrivals ATTACH PARTITION ${partitionOf(day)} FOR VALUES IN ('${isoDate(day)}')`),
    );
  }
}

/** `partitions` are those that the poll found when it began. */
export async function saveCalls(
  tx: Queryable,
  { sourceId, partitions }: { sourceId: string; partitions: string[] },
  observed: Observed[],
  watchedSince: number,
) {
  if (observed.length === 0) return;

  const calls = [...strongest(observed).values()];
  const column = <T>(cell: (call: Observed) => T) => calls.map(cell);
  await addPartitions(tx, [...new Set(column(({ run }) => run.day))], partitions);

  // Past calls that a feed lists together follow on from each other, even if we were not watching then.
  await tx.query(prepared`
    INSERT INTO arrivals (source_id, service_date, trip_id, instance, stop_sequence, route_id, direction, stop_id,
                          scheduled_at, arrived_at, departed_at, observed_at, watched_since, basis)
    SELECT ${sourceId}, date 'epoch' + day, trip, instance, sequence, route, direction, stop, to_timestamp(scheduled),
           to_timestamp(arrived), to_timestamp(departed), to_timestamp(observed),
           to_timestamp(least(${watchedSince}, min(observed) OVER (PARTITION BY route, stop))), basis
    FROM unnest(
      ${column(({ run }) => run.day)}::int[], ${column(({ run }) => run.tripId)}::text[],
      ${column(({ run }) => run.instance)}::int[], ${column((call) => call.stopSequence)}::int[],
      ${column(({ run }) => run.routeId)}::text[], ${column(({ run }) => run.direction)}::int[],
      ${column((call) => call.stopId)}::text[], ${column((call) => judgedTimes(call).scheduled)}::float8[],
      ${column((call) => call.arrivedAt)}::float8[], ${column((call) => call.departedAt)}::float8[],
      ${column((call) => judgedTimes(call).observed)}::float8[], ${column((call) => call.basis)}::text[]
    ) AS call(day, trip, instance, sequence, route, direction, stop, scheduled, arrived, departed, observed, basis)
    ON CONFLICT (source_id, service_date, trip_id, instance, stop_sequence) DO UPDATE
    SET stop_id = excluded.stop_id, scheduled_at = excluded.scheduled_at, arrived_at = excluded.arrived_at,
        departed_at = excluded.departed_at, observed_at = excluded.observed_at, basis = excluded.basis
    WHERE array_position(${BASES}::text[], excluded.basis) > array_position(${BASES}::text[], arrivals.basis)`);
}

/** Removes the arrivals that only a prediction stood for, at stops that have turned out to be skipped. */
export async function withdrawCalls(
  tx: Queryable,
  sourceId: string,
  calls: Observation['withdrawn'],
  now: Date,
) {
  if (calls.length === 0) return;

  const where = {
    sourceId,
    basis: 'prediction',
    OR: calls.map(({ run: { day, tripId, instance }, stopSequence }) => ({
      serviceDate: new Date(isoDate(day)),
      tripId,
      instance,
      stopSequence,
    })),
  };
  const gone = await tx.prisma.arrival.findMany({ where, orderBy: { observedAt: 'asc' } });
  if (!gone[0]) return;

  await tx.prisma.arrival.deleteMany({ where });
  await tx.query(changeMark(sourceId, gone[0].observedAt.getTime() / SECOND, now));

  // Summing up again would leave the old sums of a stop that has no other arrival in that hour.
  await tx.prisma.punctualityHour.deleteMany({
    where: {
      sourceId,
      OR: gone.map(({ stopId, routeId, observedAt }) => ({
        stopId,
        routeId: routeId ?? '',
        hour: { gt: after(observedAt, -HOUR), lte: observedAt },
      })),
    },
  });
}

export async function saveTripOutcomes(tx: Queryable, sourceId: string, trips: TripOutcome[]): Promise<void> {
  if (trips.length === 0) return;

  const column = (key: keyof TripOutcome) => trips.map((trip) => trip[key]);

  await tx.query(prepared`
    INSERT INTO trip_outcomes (source_id, service_date, trip_id, instance, route_id, starts_at, outcome)
    SELECT DISTINCT ON (day, trip, instance) ${sourceId}, date 'epoch' + day, trip, instance, route, to_timestamp(start), outcome
    FROM unnest(
      ${column('day')}::int[], ${column('tripId')}::text[], ${column('instance')}::int[],
      ${column('routeId')}::text[], ${column('startsAt')}::float8[], ${column('outcome')}::text[]
    ) AS trip(day, trip, instance, route, start, outcome)
    ORDER BY day, trip, instance, array_position(${OUTCOMES}::text[], outcome) DESC
    ON CONFLICT (source_id, service_date, trip_id, instance) DO UPDATE SET outcome = excluded.outcome
    WHERE array_position(${OUTCOMES}::text[], excluded.outcome) > array_position(${OUTCOMES}::text[], trip_outcomes.outcome)`);
}

const ISO_TIME = 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"';

/** An export reads millions of rows, so the database writes their times out. Making a `Date` of each is far slower. */
export function arrivalsBetween(db: Queryable, sourceId: string, from: Date, until: Date | null) {
  return db.query<Arrival>(sql`
    SELECT source_id AS source, route_id, trip_id, service_date, stop_id, stop_sequence,
           to_char(scheduled_at AT TIME ZONE 'UTC', ${ISO_TIME}) AS scheduled_at,
           to_char(arrived_at AT TIME ZONE 'UTC', ${ISO_TIME}) AS arrived_at,
           to_char(departed_at AT TIME ZONE 'UTC', ${ISO_TIME}) AS departed_at,
           extract(epoch FROM observed_at - scheduled_at)::int AS delay_seconds, basis
    FROM arrivals WHERE source_id = ${sourceId} AND observed_at >= ${from} AND observed_at < ${until ?? 'infinity'}
    ORDER BY observed_at, trip_id, stop_sequence`);
}

/** Drops the service days that ended more than `keptDays` ago. The hourly summaries stay. */
export async function dropOldObservations(db: Queryable, keptDays: number, now: Date): Promise<void> {
  const firstKept = Math.floor(now.getTime() / 1000 / DAY_SECONDS) - keptDays - 1;

  for (const name of await listPartitions(db)) {
    const day = parseDay(name.slice(-8));
    if (day !== null && day < firstKept) await db.query(raw(`DROP TABLE IF EXISTS ${partitionOf(day)}`));
  }

  // Naming the sources lets the primary key find the old days.
  const sources = await db.prisma.summaryBacklog.findMany({ select: { sourceId: true } });
  await db.prisma.tripOutcome.deleteMany({
    where: {
      sourceId: { in: sources.map(({ sourceId }) => sourceId) },
      serviceDate: { lt: new Date(isoDate(firstKept)) },
    },
  });
}
