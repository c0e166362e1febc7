import { BOT_OF, CONDUCT, type Clock, type WorkKind, after } from '@mannerly/platform';
import type { Lease } from './lease.ts';
import type { Visit } from './visit.ts';

// A lease that ran out, rather than being handed back, may hide a refusal that its holder never wrote down.

/**
 * Whether the lane then rests as if it had been refused. The others go by lone requests: an hour away from every
 * store is too much for one crash, and half a minute would lose realtime snapshots for good.
 */
const RESTS: Record<WorkKind, boolean> = { crawl: false, notices: true, realtime: false, download: true };

export async function restAfterTakeover(visit: Visit, kind: WorkKind, clock: Clock): Promise<void> {
  const lapse = visit.lease.lapse();
  if (!lapse || !RESTS[kind]) return;

  const restMs = CONDUCT[BOT_OF[kind]].closedFor.first - lapse.agoMs;
  if (restMs <= 0) return;

  await visit.close('a worker was lost before it could store the site’s answer', {
    until: after(clock.now(), restMs),
    kinds: [kind],
  });
  visit.lease.clearLapse();
}

/** Until the host has answered without refusing, each read goes alone, redirects and all. */
export function createLoneReads(lease: Pick<Lease, 'lapse'>) {
  let alone: Promise<unknown> | null = null;

  return async function inTurn<T>(read: () => Promise<T>): Promise<T> {
    while (alone) await alone;
    if (!lease.lapse()) return read();

    const reading = read();
    alone = Promise.allSettled([reading]).then(() => (alone = null));

    return reading;
  };
}
