import { PUSH_QUEUE } from '@mannerly/alerts';
import { WORK_KINDS } from '@mannerly/config';
import { type Platform, queueOf } from '@mannerly/sources';

const QUEUE_NAMES = [...WORK_KINDS.map(queueOf), PUSH_QUEUE];

/** The queues that Bull Board, /metrics and /healthz look at. */
export function fleetQueues({ queues }: Platform) {
  return QUEUE_NAMES.map((name) => queues.queue(name));
}
