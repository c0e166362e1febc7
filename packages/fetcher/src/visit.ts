import { setMaxListeners } from 'node:events';
import { BOT_OF, type Clock, SECOND, WORK_KINDS, type WorkKind, after, latest } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { matchesPathPattern } from '@mannerly/robots';
import { createGate } from './gate.ts';
import { type Closure, closeLanes } from './lanes.ts';
import type { Lease, Standing } from './lease.ts';
import { type NotRead, deferred } from './outcome.ts';
import { patientCommits, patientQueries, patientWrites, patiently } from './patience.ts';
import { createTally } from './traffic.ts';

/** On shutdown, requests in flight get this long to finish. */
const GRACE_MS = 5 * SECOND;

export type Visit = ReturnType<typeof createVisit>;

/** Our presence at one host for as long as its lease is held. */
export function createVisit(
  { db, clock, kind, stopping }: { db: Db; clock: Clock; kind: WorkKind; stopping: AbortSignal },
  lease: Lease,
) {
  const tally = createTally(lease.host, BOT_OF[kind]);
  const patientDb = patientQueries(db, stopping);
  const cancel = new AbortController();
  const interrupt = new AbortController();
  let closure: Closure | null = null;
  let exclusions: { of: Standing; match: (url: URL) => boolean } | undefined;
  let grace: NodeJS.Timeout | undefined;

  function onStopping() {
    interrupt.abort();
    grace = setTimeout(() => cancel.abort(), GRACE_MS);
  }

  setMaxListeners(0, cancel.signal, interrupt.signal);
  stopping.addEventListener('abort', onStopping);
  lease.ended.addEventListener('abort', () => {
    interrupt.abort();
    cancel.abort();
  });

  /** A refusal that is not written down would be forgotten with this turn, so any failure is tried again. */
  const writeClosure = (closing: Parameters<typeof closeLanes>[1]) =>
    patiently(
      () => closeLanes(db.urgent, closing),
      stopping,
      () => true,
    );

  function obstacleIn(standing: Standing, url?: URL): NotRead | null {
    const now = clock.now();

    if (standing.stopped) return deferred(null, 'stopped at its owner’s request');
    if (closure && closure.until > now) return deferred(closure.until, closure.reason);
    if (standing.closedUntil && standing.closedUntil > now) {
      return deferred(standing.closedUntil, standing.closedReason ?? 'closed');
    }
    if (stopping.aborted || lease.ended.aborted) return deferred(now, 'handed back');
    if (!url || standing.excluded.length === 0) return null;

    if (exclusions?.of !== standing)
      exclusions = { of: standing, match: matchesPathPattern(standing.excluded) };

    return exclusions.match(url)
      ? { kind: 'disallowed', problem: 'excluded at its owner’s request', askedAt: null }
      : null;
  }

  return {
    lease,
    tally,
    db: patientDb,
    commit: patientCommits(db, lease, stopping),
    write: patientWrites(lease, stopping),
    gate: createGate(patientDb, clock, lease),
    inFlight: 0,
    closure: () => closure,
    /** Ends requests in flight. */
    cancelled: cancel.signal,
    /** Ends waiting. */
    interrupted: interrupt.signal,

    /** Calls `go` in the same tick as the last check, so nothing can come between the two. */
    async unlessHindered<T>(
      url: URL | undefined,
      go: (standing: Standing) => T,
    ): Promise<NotRead | Awaited<T>> {
      for (;;) {
        const standing = lease.standing();
        if (standing) return obstacleIn(standing, url) ?? (await go(standing));
        if (!(await patiently(() => lease.renew(), stopping)))
          return deferred(clock.now(), 'another worker took over');
      }
    },

    /** Takes effect here at once, before the write that tells the rest of the fleet. */
    async close(
      reason: string,
      how: { closedFor?: { first: number; longest: number }; until?: Date | null; kinds?: WorkKind[] },
    ) {
      const now = clock.now();
      const { closedFor, until } = how;
      closure = {
        reason,
        strikes: 0,
        until: latest(after(now, closedFor?.first ?? 0), until, closure?.until),
      };

      // A shop's refusal is about the crawler. A transit site's is about everything that polls it.
      const kinds = how.kinds ?? WORK_KINDS.filter((other) => (other === 'crawl') === (kind === 'crawl'));
      const written = await writeClosure({
        host: lease.host,
        kinds,
        reason,
        now,
        closedFor,
        atLeastUntil: until,
      });
      closure = { ...written, until: latest(closure.until, written.until) };

      return written;
    },

    end(next?: Date | null) {
      stopping.removeEventListener('abort', onStopping);
      clearTimeout(grace);

      return patiently(() => lease.release(next, tally.record()), stopping);
    },
  };
}
