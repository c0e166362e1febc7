import { REQUESTS_AT_ONCE, SECOND, systemClock } from '@mannerly/platform';
import { prepared, sql } from '@mannerly/db';
import type { Turn } from '@mannerly/fetcher';
import { type SourceJson, sourceFromJson } from '../source.ts';
import type { Platform } from '../platform.ts';
import { pollFeed } from './poll-feed.ts';
import type { Feed, Poller } from './poller.ts';

type DueFeed = Feed & { source: SourceJson };

/** After this long a turn gives its worker to the next host. */
const TURN_MS = 4 * SECOND;
/** While one poll is slow, how often to look for others that have come due. */
const GLANCE_MS = 200;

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

  const onThisLane = sql`
    FROM feeds JOIN sources ON sources.id = source_id
    WHERE feeds.host = ${turn.host} AND feeds.kind = ${turn.kind} AND role = ANY(${Object.keys(pollers)})
      AND active AND paused_by IS NULL`;

  async function look(room: number) {
    // With nothing due, one row comes back that has only the time.
    const rows = await db.query<DueFeed & { nextDueAt: Date }>(prepared`
      SELECT due.*, next_due_at
      FROM (SELECT due_at AS next_due_at ${onThisLane} ORDER BY due_at LIMIT 1) AS next
      LEFT JOIN (
        SELECT feeds.*, to_jsonb(sources) AS source ${onThisLane} AND due_at <= ${clock.now()} AND feeds.id <> ALL(${[...running.keys()]})
        ORDER BY rank, due_at, feeds.id LIMIT ${room}
      ) AS due ON true
      ORDER BY rank, due_at, id`);

    return { due: rows.filter(({ id }) => id !== null), nextDueAt: rows[0]?.nextDueAt ?? null };
  }

  function start(due: DueFeed[]) {
    for (const { source, ...feed } of due) {
      const polling = pollFeed(platform, turn, pollers[feed.role]!, feed, sourceFromJson(source)).catch(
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
      await Promise.race([...running.values(), systemClock.sleep(GLANCE_MS, done.signal)]);
      done.abort();
    }
  } finally {
    await Promise.all(running.values());
  }
  if (faults.length > 0) throw faults[0];

  return (await look(0)).nextDueAt;
}
