import { widenTopics } from '@mannerly/alerts';
import { DAY, HOUR, after } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, jsonb, lock, sql } from '@mannerly/db';
import type { Body } from '@mannerly/net';
import { lineTopic, stopTopic } from '@mannerly/notices';
import { overviewOf } from '../schedule/overview.ts';
import { type ScheduleOptions, readSchedule } from '../schedule/read-schedule.ts';
import type { Schedule, ScheduleSummary } from '../schedule/schedule.ts';
import { serviceClock } from '../schedule/service-day.ts';
import { pack } from './packed.ts';

/** Items per statement. Each is small enough not to hold up the polls that share the process and the database. */
const SLICES = {
  routes: 5000,
  stops: 5000,
  services: 2000,
  shapes: 100,
  patterns: 1000,
  timings: 1000,
  trips: 5000,
};

export type ScheduleList = keyof typeof SLICES;
export type About = Omit<Schedule, ScheduleList>;
export const SCHEDULE_LISTS = Object.keys(SLICES) as ScheduleList[];

function* slices<T>(items: T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

/** Each source's version in force: the last imported of those that have begun, or else of those to come. */
export function currentSchedules(now: Date): Sql {
  return sql`(
    SELECT DISTINCT ON (source_id) * FROM schedules WHERE ready
    ORDER BY source_id, starts_at <= ${now} DESC, id DESC)`;
}

async function stage(db: Db, sourceId: string, schedule: Schedule, summary: ScheduleSummary, now: Date) {
  const { timeZone, startsOn, endsOn, attributions } = schedule;
  const about: About = { timeZone, startsOn, endsOn, attributions };
  const startsAt = serviceClock(timeZone).startOf(startsOn);

  const [row] = await db.query<{ id: number }>(sql`
    INSERT INTO schedules (source_id, imported_at, starts_at, about, summary)
    VALUES (${sourceId}, ${now}, to_timestamp(${startsAt}), ${jsonb(about)}, ${jsonb(summary)}) RETURNING id`);
  const { id } = row!;
  let position = 0;

  for (const list of SCHEDULE_LISTS)
    for (const items of slices<unknown>(schedule[list], SLICES[list]))
      await db.query(sql`INSERT INTO schedule_parts VALUES (${id}, ${position++}, ${list}, ${pack(items)})`);

  const { lines, stops } = overviewOf(schedule);

  for (const some of slices(lines, 50))
    await db.query(sql`
      INSERT INTO schedule_routes (schedule_id, route_id, name, long_name, mode, color, directions)
      SELECT ${id}, * FROM jsonb_to_recordset(${jsonb(some)})
        AS line(id text, name text, "longName" text, mode text, color text, directions jsonb)`);

  for (const some of slices(stops, 2000))
    await db.query(sql`
      INSERT INTO schedule_stops (schedule_id, stop_id, name, search_name, lat, lon, parent_id, route_ids)
      SELECT ${id}, * FROM jsonb_to_recordset(${jsonb(some)})
        AS stop(id text, name text, "searchName" text, lat float8, lon float8, "parentId" text, "routeIds" text[])`);

  return id;
}

/** A replaced version stays while trips that began under it may be running. Half-written ones go too. */
export async function pruneSchedules(db: Queryable, now: Date): Promise<void> {
  const newer = sql`FROM schedules AS new WHERE new.source_id = old.source_id AND new.id > old.id AND new.ready`;

  await db.query(sql`
    DELETE FROM schedules AS old
    WHERE CASE WHEN NOT ready THEN imported_at < ${after(now, -6 * HOUR)} ELSE
      (SELECT count(*) ${newer} AND new.starts_at <= greatest(old.starts_at, ${now})) >= 2
      OR EXISTS (
        SELECT ${newer} AND new.imported_at < ${after(now, -DAY)}
          AND new.starts_at <= greatest(old.starts_at, ${after(now, -DAY)}))
    END`);
}

/** Whoever follows a stop also hears about the lines that call there, and a station's followers about its platforms. */
async function linkStopsToLines(tx: Queryable, sourceId: string): Promise<void> {
  const ofSource = sql`JOIN schedules ON id = schedule_id WHERE source_id = ${sourceId} AND ready`;
  const routes = await tx.query<{ scheduleId: number; routeId: string; name: string }>(
    sql`SELECT schedule_id, route_id, name FROM schedule_routes ${ofSource}`,
  );
  const stops = await tx.query<{
    scheduleId: number;
    stopId: string;
    parentId: string | null;
    routeIds: string[];
  }>(sql`SELECT schedule_id, stop_id, parent_id, route_ids FROM schedule_stops ${ofSource}`);
  const names = new Map(routes.map(({ scheduleId, routeId, name }) => [`${scheduleId} ${routeId}`, name]));

  const links = stops.flatMap(({ scheduleId, stopId, parentId, routeIds }) => {
    const own = stopTopic(sourceId, stopId);

    return [
      ...routeIds.map((id) => ({
        followed: own,
        alsoGets: lineTopic(sourceId, names.get(`${scheduleId} ${id}`)!),
      })),
      ...(parentId ? [{ followed: stopTopic(sourceId, parentId), alsoGets: own }] : []),
    ];
  });

  await widenTopics(tx, sourceId, links);
}

export interface Import {
  sourceId: string;
  body: Body;
  options: ScheduleOptions;
  /** Runs in the transaction that switches the new version on. */
  alongside?(tx: Queryable): Promise<unknown>;
}

/** Reads an archive, writes it in short statements and switches it on in one. A failure leaves the last version as it was. */
export async function importSchedule(db: Db, job: Import, now: Date): Promise<ScheduleSummary> {
  const { schedule, summary } = await readSchedule(job.body, job.options);
  const id = await stage(db, job.sourceId, schedule, summary, now);

  await db.transaction(async (tx) => {
    await lock(tx, `schedule ${job.sourceId}`);
    await tx.query(sql`UPDATE schedules SET ready = true WHERE id = ${id}`);
    await job.alongside?.(tx);
    await linkStopsToLines(tx, job.sourceId);
  });
  await pruneSchedules(db, now);

  return summary;
}
