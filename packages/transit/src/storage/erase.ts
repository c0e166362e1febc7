import type { Db } from '@mannerly/db';
import { eraseNotices } from '@mannerly/notices';

export async function eraseTransit(db: Db, sourceId: string, now: Date): Promise<void> {
  await eraseNotices(db, sourceId, now);

  // No foreign key ties arrivals to their source. A day at a time keeps each statement short.
  for (;;) {
    const day = await db.prisma.arrival.findFirst({ where: { sourceId }, select: { serviceDate: true } });
    if (!day) break;

    await db.prisma.arrival.deleteMany({ where: { sourceId, ...day } });
  }
}
