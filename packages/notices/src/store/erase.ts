import { type Db, sql } from '@mannerly/db';
import { releaseAlerts } from '../service-alerts.ts';

/** Deletes a source's notices, and leaves other sources that report the same things with their own. */
export function eraseNotices(db: Db, sourceId: string, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    // Their notices must not stay active on the strength of its lists.
    await tx.query(sql`UPDATE feeds SET active = false WHERE source_id = ${sourceId}`);
    await releaseAlerts(tx, [sourceId], now);

    // Its notices go with it, so the lists that mirror them are read afresh and get notices in their own words.
    await tx.query(sql`
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, probe = probe - 'readHead'
      WHERE id IN (
        SELECT feed_id FROM notice_sightings JOIN notices ON notices.id = notice_id
        WHERE notices.source_id = ${sourceId} AND listed)`);
    await tx.query(sql`DELETE FROM notices WHERE source_id = ${sourceId}`);
  });
}
