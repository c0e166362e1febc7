import { widenTopics } from '@mannerly/alerts';
import { type Db, sql } from '@mannerly/db';
import { eraseNotices } from '@mannerly/notices';

export async function eraseTransit(db: Db, sourceId: string, now: Date): Promise<void> {
  await eraseNotices(db, sourceId, now);

  // No foreign key ties arrivals to their source. A day at a time keeps each statement short.
  const firstDay = sql`(SELECT min(service_date) FROM arrivals WHERE source_id = ${sourceId})`;
  while ((await db.query(sql`SELECT WHERE ${firstDay} IS NOT NULL`)).length > 0)
    await db.query(sql`DELETE FROM arrivals WHERE source_id = ${sourceId} AND service_date = ${firstDay}`);

  // Last, because a source that is resumed half-way would get its links back only with a new schedule.
  await widenTopics(db, sourceId, []);
}
