import { SECOND, WORK_KINDS, type WorkKind, after } from '@mannerly/platform';
import { type DueLane, dueLanes } from '@mannerly/fetcher';
import type { JobQueue } from '@mannerly/queue';
import type { Platform } from '../platform.ts';

export interface TurnJob {
  host: string;
}

/** Work due within this time gets a delayed job, so that it starts on time rather than at the next tick. */
export const LOOK_AHEAD_MS = 2 * SECOND;
/** A lane still waiting after this long is offered again, in case Redis lost its job. */
const OFFER_AGAIN_MS = 5 * SECOND;
/** A database that was away has let every lease run out. Their holders get this long to renew them. */
const RECLAIM_MS = 5 * SECOND;
/**
 * The queue needs only enough jobs to keep the fleet busy; the rest wait in Postgres, in order. Adding jobs is most
 * of a tick's time, and four ticks a second of this many are twice what the fleet starts by default.
 */
const LANES_PER_TICK = 250;

export function queueOf(kind: WorkKind): string {
  return `${kind}-turns`;
}

/** Names the turn that a lane is waiting for. While a job for that turn is unfinished, BullMQ adds no other. */
function nextTurnOf({ host, turns }: DueLane): string {
  return `${host}@${turns}`;
}

export async function enqueueTurns(queue: JobQueue<TurnJob>, lanes: DueLane[], now: Date): Promise<void> {
  await queue.addBulk(
    lanes.map((lane) => ({
      name: lane.host,
      data: { host: lane.host },
      opts: {
        deduplication: { id: nextTurnOf(lane) },
        delay: Math.max(0, lane.dueAt.getTime() - now.getTime()),
      },
    })),
  );
}

/**
 * The scheduler's tick: a job for each host that has something due. Any number may run at once.
 * It answers whether hosts are queueing: one is overdue, or there were more than it could offer.
 */
export function createTicker(
  { db, clock, queues }: Platform,
  only?: { kind: WorkKind; queue: string; hosts(): string[] },
): () => Promise<boolean> {
  const offeredAt = new Map<string, number>();
  // A scheduler that has just started cannot know how long the database has been back.
  let backAt: number | null = null;

  return async function tick() {
    for (const [key, time] of offeredAt) {
      if (performance.now() - time > OFFER_AGAIN_MS) offeredAt.delete(key);
    }

    const kinds = only ? [only.kind] : WORK_KINDS;
    const by = after(clock.now(), LOOK_AHEAD_MS);
    const lapsed = backAt !== null && performance.now() - backAt > RECLAIM_MS;
    const due = await dueLanes(db, { kinds, by, limit: LANES_PER_TICK, hosts: only?.hosts(), lapsed }).catch(
      (error: unknown) => {
        backAt = null;
        throw error;
      },
    );
    backAt ??= performance.now();

    for (const kind of kinds) {
      const fresh = due.filter((lane) => lane.kind === kind && !offeredAt.has(kind + nextTurnOf(lane)));
      if (fresh.length === 0) continue;

      await enqueueTurns(queues.queue(only?.queue ?? queueOf(kind)), fresh, clock.now());
      for (const lane of fresh) offeredAt.set(kind + nextTurnOf(lane), performance.now());
    }

    return due.length >= LANES_PER_TICK || (due[0] !== undefined && due[0].dueAt < clock.now());
  };
}
