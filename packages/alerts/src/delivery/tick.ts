import type { Db } from '@mannerly/db';
import type { Queues } from '@mannerly/queue';
import { isAnythingWaiting, receiversWithWork } from '../storage/claims.ts';
import { fanOut } from '../storage/fan-out.ts';

export const PUSH_QUEUE = 'push';

export interface PushJob {
  receiver: string;
}

/** A receiver has one job at a time, or this many when it has a backlog, so that several workers can share it. */
const JOBS_FOR_A_BACKLOG = 8;

/**
 * The scheduler's part: turns new events into deliveries, and tells the workers which receivers to look at.
 * Answers whether anything is still on its way.
 */
export async function tickAlerts({ db, queues }: { db: Db; queues: Queues }, now: Date): Promise<boolean> {
  if (!(await isAnythingWaiting(db))) return false;

  await fanOut(db, now);

  const jobs = (await receiversWithWork(db, now)).flatMap(({ receiver, hasBacklog }) =>
    Array.from({ length: hasBacklog ? JOBS_FOR_A_BACKLOG : 1 }, (_, index) => ({
      name: receiver,
      data: { receiver },
      opts: { deduplication: { id: `${receiver} ${index}` } },
    })),
  );
  if (jobs.length > 0) await queues.queue<PushJob>(PUSH_QUEUE).addBulk(jobs);

  return true;
}
