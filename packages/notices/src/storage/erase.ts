import type { Db } from '@mannerly/db';
import { separateSource } from './separate.ts';

/** Deletes a source's notices, and leaves other sources that report the same things with their own. */
export function eraseNotices(db: Db, sourceId: string, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    await separateSource(tx, sourceId, now);
    await tx.prisma.notice.deleteMany({ where: { sourceId } });
  });
}
