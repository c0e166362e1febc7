import type { Db } from '@mannerly/db';
import { SECOND, after } from '@mannerly/platform';
import type { Queues } from '@mannerly/queue';
import { isAnythingWaiting, receiversWithWork } from '../storage/claims.ts';
import { fanOut } from '../storage/fan-out.ts';

export const PUSH_QUEUE = 'push';

export interface PushJob {
  receiver: string;
}

const JOBS_FOR_A_BACKLOG = 8;
const OVERDUE_MS = 2 * SECOND;

/**
 * A receiver has one job at a time. With a backlog it has several, so that workers can share it. When something is
 * overdue it has a second, because the first may belong to a worker that has died.
 */
function jobsFor({ dueAt, hasBacklog }: { dueAt: Date; hasBacklog: boolean }, now: Date): number {
  if (hasBacklog) return JOBS_FOR_A_BACKLOG;

  return after(dueAt, OVERDUE_MS) < now ? 2 : 1;
}

/**
 * The scheduler's part: turns new events into deliveries, and tells the workers which receivers to look at.
 * Answers whether anything is still on its way.
 */
export async function tickAlerts({ db, queues }: { db: Db; queues: Queues }, now: Date): Promise<boolean> {
  if (!(await isAnythingWaiting(db))) return false;

  await fanOut(db, now);

  const jobs = (await receiversWithWork(db, now)).flatMap(({ receiver, ...work }) =>
    Array.from({ length: jobsFor(work, now) }, (_, index) => ({
      name: receiver,
      data: { receiver },
      opts: { deduplication: { id: `${receiver} ${index}` } },
    })),
  );
  if (jobs.length > 0) await queues.queue<PushJob>(PUSH_QUEUE).addBulk(jobs);

  return true;
}
