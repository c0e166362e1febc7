import type { Queryable } from '@mannerly/db';
import type { Schedule } from '../schedule/schedule.ts';
import { type Timetable, timetableOf } from '../schedule/timetable.ts';
import { currentVersion } from '../schedule/versions.ts';
import { unpack } from './packed.ts';
import { type About, READY_VERSIONS, SCHEDULE_LISTS } from './schedules.ts';

export async function loadTimetable(db: Queryable, version: number): Promise<Timetable> {
  const head = await db.prisma.schedule.findUnique({
    where: { id: version },
    select: { about: true, parts: { select: { position: true }, orderBy: { position: 'asc' } } },
  });
  const removed = () => new Error(`Schedule version ${version} was removed while it was being loaded.`);
  if (!head) throw removed();

  const lists = Object.fromEntries(SCHEDULE_LISTS.map((list) => [list, [] as unknown[]]));

  for (const { position } of head.parts) {
    const part = await db.prisma.schedulePart.findUnique({
      where: { scheduleId_position: { scheduleId: version, position } },
    });
    if (!part) throw removed();

    lists[part.list]!.push(...unpack<unknown[]>(part.items));
  }
  if (lists.trips!.length === 0) throw removed();

  return timetableOf({ ...(head.about as unknown as About), ...lists } as Schedule, version);
}

export async function currentTimetable(
  db: Queryable,
  sourceId: string,
  now: Date,
): Promise<Timetable | null> {
  const versions = await db.prisma.schedule.findMany({
    ...READY_VERSIONS,
    where: { ...READY_VERSIONS.where, sourceId },
    select: { id: true, startsAt: true },
  });
  const current = currentVersion(versions, now);

  return current ? loadTimetable(db, current.id) : null;
}
