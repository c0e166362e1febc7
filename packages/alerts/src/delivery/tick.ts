import { type Db, sql } from '@mannerly/db';
import type { Queues } from '@mannerly/queue';
import { receiversWithWork } from './claim.ts';
import { fanOut } from './fan-out.ts';

export const PUSH_QUEUE = 'push';

export interface PushJob {
  receiver: string;
}

/**
 * The scheduler's part: turns new events into deliveries, and tells the workers which receivers to look at.
 * Answers whether anything is still on its way.
 */
export async function tickAlerts({ db, queues }: { db: Db; queues: Queues }, now: Date): Promise<boolean> {
  // Most ticks find nothing, and one cheap look tells.
  const [isBusy] = await db.query(
    sql`SELECT WHERE (SELECT min(rank) FROM events) IS NOT NULL OR (SELECT min(receiver) FROM deliveries) IS NOT NULL`,
  );
  if (!isBusy) return false;

  await fanOut(db, now);

  const receivers = await receiversWithWork(db, now);
  if (receivers.length === 0) return true;

  await queues.queue<PushJob>(PUSH_QUEUE).addBulk(
    receivers.map((receiver) => ({
      name: receiver,
      data: { receiver },
      opts: { deduplication: { id: receiver } },
    })),
  );

  return true;
}
