import { MINUTE, after } from '@mannerly/config';
import type { Tracking } from '../follow-feed.ts';

const HELD_FOR = 2 * MINUTE;
/** Over all feeds. A run takes under a kilobyte. */
const MOST_RUNS = 60_000;

interface Held {
  /** Of the stored row that it equals. */
  revision: string;
  tracking: Tracking;
  heldAt: Date;
}

export type HeldTracking = ReturnType<typeof heldTracking>;

/** The state that this worker last stored for each feed. It spares reading it back, and is never trusted by itself. */
export function heldTracking() {
  const byFeed = new Map<number, Held>();
  let runs = 0;

  /** Gives it up, because a poll changes it in place and may then fail. */
  function take(feedId: number): Held | undefined {
    const held = byFeed.get(feedId);
    byFeed.delete(feedId);
    runs -= held?.tracking.runs.length ?? 0;

    return held;
  }

  function hold(feedId: number, held: Held): void {
    take(feedId);
    for (const [other, { heldAt }] of byFeed) {
      if (after(heldAt, HELD_FOR) > held.heldAt) break;
      take(other);
    }

    // Feeds come round in turn, so pushing out the oldest would always lose the one that is needed next.
    if (runs + held.tracking.runs.length > MOST_RUNS) return;

    byFeed.set(feedId, held);
    runs += held.tracking.runs.length;
  }

  return { take, hold };
}
