import { BOT_OF, CONDUCT, type Clock, type WorkKind, after } from '@mannerly/platform';
import pLimit from 'p-limit';
import type { TurnContext } from './context.ts';
import type { Lease } from './lease.ts';
import type { LeasedHost } from './leased-host.ts';

// A worker that is killed or frozen may have been told 403 or 429 without storing it. All that the next worker sees is
// a lease that ran out instead of being released, so it assumes such a refusal, in one of two ways. It assumes none if
// the lost worker had stored that it was idle.

/**
 * True: stay away for as long as after a real refusal. False: send one request alone and see whether it is refused.
 * Staying away costs too much for crawls (an hour at every store that the worker held) and for realtime feeds
 * (snapshots that are gone for good).
 */
const STAYS_AWAY: Record<WorkKind, boolean> = {
  crawl: false,
  notices: true,
  realtime: false,
  download: true,
};

/** Stores that a request is about to leave. A refusal at another host would close the turn's own too, so both are told. */
export async function noteRequestOut({ home }: TurnContext, leased: LeasedHost): Promise<void> {
  for (const host of new Set([leased, home])) await host.setIdle(false);
}

/** Stores that the request was not refused. Failing to costs only a needless rest after a crash, so the answer is kept. */
export async function noteGoodAnswer({ home }: TurnContext, leased: LeasedHost): Promise<void> {
  leased.lease.clearLapse();
  for (const host of new Set([leased, home])) await host.setIdle(true).catch(() => {});
}

/** Closes the lane for what is left of a refusal that came just as the lost lease ran out. */
export async function stayAwayAfterTakeover(leased: LeasedHost, kind: WorkKind, clock: Clock): Promise<void> {
  const lapse = leased.lease.lapse();
  if (!lapse || !STAYS_AWAY[kind]) return;

  const leftMs = CONDUCT[BOT_OF[kind]].closedFor.first - lapse.agoMs;
  if (leftMs <= 0) return;

  await leased.close('a worker was lost before it could store the site’s answer', {
    until: after(clock.now(), leftMs),
    kinds: [kind],
  });
  leased.lease.clearLapse();
}

/** After a takeover, runs reads one at a time, each with its redirects, until the host has answered one without refusing. */
export function aloneAfterTakeover(lease: Pick<Lease, 'lapse'>) {
  const oneAtATime = pLimit(1);

  return async <T>(read: () => Promise<T>): Promise<T> => {
    // A read that was queued checks again, since the one before it may have had that answer.
    const alone = lease.lapse() && (await oneAtATime(async () => lease.lapse() && { result: await read() }));

    return alone ? alone.result : read();
  };
}
