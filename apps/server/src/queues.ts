import { WORK_KINDS } from '@mannerly/config';
import { type Platform, queueOf } from '@mannerly/sources';

const QUEUE_NAMES = WORK_KINDS.map(queueOf);

/** The queues that Bull Board, /metrics and /healthz look at. */
export function fleetQueues({ queues }: Platform) {
  return QUEUE_NAMES.map((name) => queues.queue(name));
}
