import type { SimulatedClock, WorkKind } from '@mannerly/platform';
import { dueLanes } from '@mannerly/fetcher';
import type { Platform } from '../platform.ts';
import { type Work, takeTurn } from './worker.ts';

/** A lane that stays due through this many turns without the clock moving is stuck in a loop. */
const MOST_TURNS_AT_ONE_INSTANT = 1000;

/**
 * Lets time pass on a simulated clock, jumping from one due time to the next. The scheduler's query, the
 * leases, the fetcher and the bots are the real ones; only the queue between them is left out.
 */
export async function passTime(
  platform: Platform & { clock: SimulatedClock },
  works: Partial<Record<WorkKind, Work>>,
  ms: number,
): Promise<void> {
  const { db, clock, log } = platform;
  const end = new Date(clock.now().getTime() + ms);
  const advanceTo = (time: Date) => clock.advance(Math.max(0, time.getTime() - clock.now().getTime()));

  for (let turnsAtOnce = 0; turnsAtOnce < MOST_TURNS_AT_ONE_INSTANT; turnsAtOnce++) {
    const lanes = await dueLanes(db, { kinds: Object.keys(works) as WorkKind[], by: end, limit: 100 });
    const [first] = lanes;
    if (!first) return advanceTo(end);
    if (first.dueAt > clock.now()) turnsAtOnce = 0;
    advanceTo(first.dueAt);

    const now = clock.now();
    await Promise.all(
      lanes
        .filter((lane) => lane.dueAt <= now)
        .map(async ({ host, kind }) => {
          const { fault } = await takeTurn(platform, { host, kind }, works[kind]!);
          if (fault) log.error({ err: fault, host, kind }, 'a turn ended early');
        }),
    );
  }

  throw new Error('A lane stays due however many turns it gets.');
}
