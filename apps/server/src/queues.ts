import { PUSH_QUEUE } from '@mannerly/alerts';
import { SECOND, WORK_KINDS, systemClock } from '@mannerly/platform';
import { type Platform, queueOf } from '@mannerly/polling';

const QUEUE_NAMES = [...WORK_KINDS.map(queueOf), PUSH_QUEUE];

/** The queues that Bull Board, /metrics and /healthz look at. */
export function fleetQueues({ queues }: Platform) {
  return QUEUE_NAMES.map((name) => queues.queue(name));
}

const PATIENCE_MS = 3 * SECOND;

/** Null if the question fails or takes too long. BullMQ waits for ever for a server that is away. */
export function unlessSilent<T>(question: Promise<T>): Promise<{ value: T } | null> {
  const done = new AbortController();
  const answered = question.then(
    (value) => ({ value }),
    () => null,
  );
  const timedOut = systemClock.sleep(PATIENCE_MS, done.signal).then(() => null);

  return Promise.race([answered, timedOut]).finally(() => done.abort());
}
