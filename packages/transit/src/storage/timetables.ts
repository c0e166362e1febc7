import { type Queryable, sql } from '@mannerly/db';
import type { Schedule } from '../schedule/schedule.ts';
import { type Timetable, timetableOf } from '../schedule/timetable.ts';
import { unpack } from './packed.ts';
import { type About, SCHEDULE_LISTS, type ScheduleList } from './schedules.ts';

export async function loadTimetable(db: Queryable, version: number): Promise<Timetable> {
  const [head] = await db.query<{ about: About; parts: number }>(sql`
    SELECT about, (SELECT count(*) FROM schedule_parts WHERE schedule_id = id) AS parts FROM schedules WHERE id = ${version}`);
  const lists = Object.fromEntries(SCHEDULE_LISTS.map((list) => [list, [] as unknown[]]));

  for (let position = 0; position < (head?.parts ?? 1); position++) {
    const [part] = await db.query<{ list: ScheduleList; items: Buffer }>(sql`
      SELECT list, items FROM schedule_parts WHERE schedule_id = ${version} AND position = ${position}`);
    if (!part) throw new Error(`Schedule version ${version} was removed while it was being loaded.`);

    lists[part.list]!.push(...unpack<unknown[]>(part.items));
  }

  return timetableOf({ ...head!.about, ...lists } as Schedule, version);
}
