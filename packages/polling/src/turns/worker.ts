import { InputError, MINUTE, SECOND, type WorkKind, after, latest } from '@mannerly/platform';
import { type DueLane, InterruptedError, type Turn } from '@mannerly/fetcher';
import type { RunningWorker } from '@mannerly/queue';
import type { Platform } from '../platform.ts';
import { LOOK_AHEAD_MS, type TurnJob, enqueueTurns, queueOf } from './tick.ts';

/** What a bot does with a host's turn. It answers when there is more to do there, or null for never. */
export type Work = (turn: Turn) => Promise<Date | null>;

const RETRY_AFTER_FAULT_MS = MINUTE / 4;

interface TurnEnd {
  /** The lane, if it is due again. */
  due: DueLane | null;
  /** What the operator sees as the job's result. */
  result: object;
  /** Why the site could not be read, if it could not. */
  failure?: string | null;
  /** What went wrong on our side, if anything did. */
  fault?: unknown;
}

interface TurnOptions {
  host: string;
  kind: WorkKind;
  stopping?: AbortSignal;
  showProgress?: (soFar: () => object) => void;
}

/** Takes the lease, does the work and gives the lease back. */
export async function takeTurn(
  { fetcher, clock }: Platform,
  { host, kind, stopping, showProgress }: TurnOptions,
  work: Work,
): Promise<TurnEnd> {
  const turn = await fetcher.beginTurn(host, kind, { stopping, scheduled: true });
  if (!turn) return { due: null, result: { skipped: 'another worker or a person has this host' } };

  const { report } = turn;
  let next: Date | null;
  let fault: unknown;
  showProgress?.(report.soFar);

  try {
    const obstacle = await turn.obstacle();
    next = obstacle?.kind === 'deferred' ? obstacle.until : await work(turn);

    const closure = turn.closure();
    if (obstacle) report.problem(`staying away: ${obstacle.problem}`);
    else if (closure) report.fail(`${closure.reason}; closed until ${closure.until.toISOString()}`);
  } catch (error) {
    if (error instanceof InterruptedError) report.problem('interrupted; the rest is left to the next turn');
    else fault = error;
    next = after(clock.now(), RETRY_AFTER_FAULT_MS);
  }

  // Never in the past, which puts a host with more to do behind those that have been waiting.
  const due = await turn.end(next && latest(next, clock.now()));

  return { due, result: { ...report.soFar(), next: due?.dueAt ?? null }, failure: report.failure(), fault };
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

  return queues.work<TurnJob>(name, { concurrency, limiter }, async ({ host }, stopping, showProgress) => {
    const { due, result, failure, fault } = await takeTurn(
      platform,
      { host, kind, stopping, showProgress },
      work,
    );
    if (fault) throw fault;

    // Sparing a busy host the wait for the next tick. It is not awaited: an absent Redis must not hold up an exit.
    if (due && due.dueAt <= after(clock.now(), LOOK_AHEAD_MS) && !stopping.aborted && wanted(host)) {
      enqueueTurns(queue, [due], clock.now()).catch(warn);
    }

    if (failure) throw new InputError(failure);

    return result;
  });
}
