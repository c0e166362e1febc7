import { SECOND } from '@mannerly/platform';
import { groupBy } from '@mannerly/platform/group-by';
import { type Db, type Queryable, jsonb, sql } from '@mannerly/db';
import type { Body } from '@mannerly/net';
import { overviewOf } from '../schedule/overview.ts';
import { type ScheduleOptions, readSchedule } from '../schedule/read-schedule.ts';
import type { Schedule, ScheduleSummary } from '../schedule/schedule.ts';
import { serviceClock } from '../schedule/service-day.ts';
import { isObsolete } from '../schedule/versions.ts';
import { overlapped } from './overlapped.ts';
import { packAside } from './packed.ts';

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

/** For a `select` of a source's schedules, in the order that `currentVersion` takes them. */
export const READY_VERSIONS = { where: { ready: true }, orderBy: { id: 'desc' } } as const;

async function stage(db: Db, sourceId: string, schedule: Schedule, summary: ScheduleSummary, now: Date) {
  const { timeZone, startsOn, endsOn, attributions } = schedule;
  const about: About = { timeZone, startsOn, endsOn, attributions };
  const startsAt = new Date(serviceClock(timeZone).startOf(startsOn) * SECOND);

  const { id } = await db.prisma.schedule.create({
    data: { sourceId, importedAt: now, startsAt, about: about as object, summary: { ...summary } },
    select: { id: true },
  });
  const parts = SCHEDULE_LISTS.flatMap((list) =>
    Array.from(slices<unknown>(schedule[list], SLICES[list]), (items) => ({ list, items })),
  );

  await overlapped(parts.length, async (position) => {
    const { list, items } = parts[position]!;
    const packed = await packAside(items);

    await db.query(sql`
      INSERT INTO schedule_parts (schedule_id, position, list, items) VALUES (${id}, ${position}, ${list}, ${packed})`);
  }).toArray();

  const { lines, stops } = overviewOf(schedule);

  for (const some of slices(lines, 50))
    await db.query(sql`
      INSERT INTO schedule_routes (schedule_id, route_id, name, long_name, mode, color, directions)
      SELECT ${id}, * FROM jsonb_to_recordset(${jsonb(some)})
        AS line(id text, name text, "longName" text, mode text, color text, directions jsonb)`);

  for (const some of slices(stops, 2000))
    await db.query(sql`
      INSERT INTO schedule_stops (schedule_id, stop_id, name, search_name, lat, lon, parent_id, route_ids, one_way)
      SELECT ${id}, * FROM jsonb_to_recordset(${jsonb(some)})
        AS stop(id text, name text, "searchName" text, lat float8, lon float8, "parentId" text, "routeIds" text[],
          "oneWay" jsonb)`);

  return id;
}

export async function pruneSchedules(db: Queryable, now: Date, sourceId?: string): Promise<void> {
  const versions = await db.prisma.schedule.findMany({
    where: { sourceId },
    omit: { about: true, summary: true },
  });
  const obsolete = [...groupBy(versions, (version) => version.sourceId).values()].flatMap((all) =>
    all.filter((version) => isObsolete(version, all, now)),
  );

  for (const { id, ready } of obsolete) await db.prisma.schedule.deleteMany({ where: { id, ready } });
}

export interface NewVersion {
  sourceId: string;
  schedule: Schedule;
  summary: ScheduleSummary;
  /** Runs in the transaction that switches it on. */
  alongside?(tx: Queryable): Promise<unknown>;
}

/** Writes a version in short statements and switches it on in one. A failure leaves the last version as it was. */
export async function storeSchedule(db: Db, version: NewVersion, now: Date): Promise<void> {
  const { sourceId, schedule, summary } = version;
  const id = await stage(db, sourceId, schedule, summary, now);

  await db.transaction(async (tx) => {
    await tx.prisma.schedule.updateMany({ where: { id }, data: { ready: true } });
    await version.alongside?.(tx);
  });
  await pruneSchedules(db, now, sourceId);
}

/** Imports an archive that the operator supplies. It is never held. */
export async function importSchedule(
  db: Db,
  { sourceId, body, options }: { sourceId: string; body: Body; options: ScheduleOptions },
  now: Date,
): Promise<ScheduleSummary> {
  const read = await readSchedule(body, options);
  await storeSchedule(db, { sourceId, ...read }, now);

  return read.summary;
}
