import { REQUESTS_AT_ONCE, SECOND, systemClock } from '@mannerly/platform';
import type { Turn } from '@mannerly/fetcher';
import type { Platform } from '../platform.ts';
import type { Source } from '../source.ts';
import { dueFeeds } from '../storage/polls.ts';
import { pollFeed } from './poll-feed.ts';
import type { Feed, Poller } from './poller.ts';

/** After this long a turn gives its worker to the next host. */
const TURN_MS = 4 * SECOND;
/** While one poll is slow, how often to look for others that have come due. */
const LOOK_AGAIN_MS = 200;

/** Polls the feeds that are due on this turn's lane, each with the poller of its role. Answers when the next is due. */
export async function pollDueFeeds(
  platform: Platform,
  turn: Turn,
  pollers: Record<string, Poller>,
  atOnce = REQUESTS_AT_ONCE[turn.kind],
): Promise<Date | null> {
  const { db, clock } = platform;
  const startedAt = performance.now();
  const running = new Map<number, Promise<void>>();
  const faults: unknown[] = [];

  const lane = { host: turn.host, kind: turn.kind, roles: Object.keys(pollers) };
  const look = (limit: number) =>
    dueFeeds(db, { ...lane, except: [...running.keys()], limit, now: clock.now() });

  function start(due: { feed: Feed; source: Source }[]) {
    for (const { feed, source } of due) {
      const polling = pollFeed(platform, turn, pollers[feed.role]!, feed, source).catch(
        (error: unknown) => void faults.push(error),
      );
      running.set(
        feed.id,
        polling.finally(() => running.delete(feed.id)),
      );
    }
  }

  try {
    for (;;) {
      // A slow poll keeps the turn open anyway, and meanwhile the lane's other feeds must keep their times.
      const hasTime =
        performance.now() - startedAt < TURN_MS || (running.size > 0 && turn.kind === 'realtime');
      const wasIdle = running.size === 0;

      if (hasTime && running.size < atOnce && faults.length === 0 && !(await turn.obstacle())) {
        const { due, nextDueAt } = await look(atOnce - running.size);
        if (wasIdle && due.length === 0) return nextDueAt;
        start(due);
      }
      if (running.size === 0) break;

      const done = new AbortController();
      await Promise.race([...running.values(), systemClock.sleep(LOOK_AGAIN_MS, done.signal)]);
      done.abort();
    }
  } finally {
    await Promise.all(running.values());
  }
  if (faults.length > 0) throw faults[0];

  return (await look(0)).nextDueAt;
}
