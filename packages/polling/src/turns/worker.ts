import { MINUTE, SECOND, type WorkKind, after, latest } from '@mannerly/platform';
import { type DueLane, InterruptedError, type Turn } from '@mannerly/fetcher';
import type { RunningWorker } from '@mannerly/queue';
import type { Platform } from '../platform.ts';
import { LOOK_AHEAD_MS, type TurnJob, enqueueTurns, queueOf } from './tick.ts';

/** What a bot does with a host's turn. It answers when there is more to do there, or null for never. */
export type Work = (turn: Turn) => Promise<Date | null>;

const RETRY_AFTER_FAULT_MS = MINUTE / 4;

/** Takes the lease, does the work and gives the lease back. Answers with the lane if it is due again. */
export async function takeTurn(
  { fetcher, clock, log }: Platform,
  { host, kind, stopping }: { host: string; kind: WorkKind; stopping?: AbortSignal },
  work: Work,
): Promise<DueLane | null> {
  const turn = await fetcher.beginTurn(host, kind, { stopping, scheduled: true });
  if (!turn) return null;

  let next: Date | null;
  try {
    const obstacle = await turn.obstacle();
    next = obstacle?.kind === 'deferred' ? obstacle.until : await work(turn);
  } catch (err) {
    log[err instanceof InterruptedError ? 'info' : 'error']({ err, host, kind }, 'a turn ended early');
    next = after(clock.now(), RETRY_AFTER_FAULT_MS);
  }

  // Never in the past, which puts a host with more to do behind those that have been waiting.
  return turn.end(next && latest(next, clock.now()));
}

/** Runs a kind's turns from its queue until stopped. */
export function startTurns(
  platform: Platform,
  kind: WorkKind,
  work: Work,
  options: { queue?: string; concurrency?: number; wanted?: (host: string) => boolean } = {},
): RunningWorker {
  const { queues, settings, clock, log } = platform;
  const {
    queue: name = queueOf(kind),
    concurrency = settings.workerConcurrency,
    wanted = () => true,
  } = options;
  const queue = queues.queue<TurnJob>(name);
  const limiter = { max: settings.turnsPerSecond, duration: SECOND };
  const warn = (err: unknown) => log.warn({ err }, 'the queue is away; the scheduler will catch up');

  return queues.work<TurnJob>(name, { concurrency, limiter }, async ({ host }, stopping) => {
    // From here on the lease, not the key, keeps the host to one turn.
    queue.removeDeduplicationKey(host).catch(warn);

    const lane = await takeTurn(platform, { host, kind, stopping }, work);

    // Sparing a busy host the wait for the next tick. It is not awaited: an absent Redis must not hold up an exit.
    if (lane && lane.dueAt <= after(clock.now(), LOOK_AHEAD_MS) && !stopping.aborted && wanted(host)) {
      enqueueTurns(queue, [lane], clock.now()).catch(warn);
    }
  });
}
