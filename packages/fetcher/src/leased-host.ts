import { setMaxListeners } from 'node:events';
import { setImmediate as nextLap } from 'node:timers/promises';
import { BOT_OF, type Clock, SECOND, WORK_KINDS, type WorkKind, after, latest } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { NetError } from '@mannerly/net';
import { matchesPathPattern } from '@mannerly/robots';
import { createGate } from './storage/gate.ts';
import { type Closure, closeLanes } from './storage/lanes.ts';
import type { Lease } from './lease.ts';
import type { HostRules } from './storage/leases.ts';
import { type NotRead, deferred } from './outcome.ts';
import {
  commitsThroughOutages,
  queriesThroughOutages,
  writesThroughOutages,
  throughOutages,
} from './outages.ts';
import { createTrafficCount } from './storage/traffic.ts';

/** On shutdown, requests in flight get this long to finish. */
const GRACE_MS = 5 * SECOND;

/**
 * Resolves once the event loop has read what the sites have sent. A process that wakes from a freeze runs its timers
 * first, and would otherwise cut off a request whose refusal has long been waiting.
 */
async function answersRead(): Promise<void> {
  const startedAt = performance.now();
  // The first lap may be past its reading already.
  await nextLap();
  await nextLap();

  const wasFrozenAgain = performance.now() - startedAt > SECOND;
  if (wasFrozenAgain) await answersRead();
}

export const wasWithheld = (error: unknown) => error instanceof NetError && error.code === 'withheld';

export type LeasedHost = ReturnType<typeof createLeasedHost>;

/** A host whose lease we hold: whether it may be asked just now, how to close it, and the count of our requests. */
export function createLeasedHost(
  { db, clock, kind, stopping }: { db: Db; clock: Clock; kind: WorkKind; stopping: AbortSignal },
  lease: Lease,
) {
  const traffic = createTrafficCount(lease.host, BOT_OF[kind]);
  const steadyDb = queriesThroughOutages(db, stopping);
  const cancel = new AbortController();
  const interrupt = new AbortController();
  let closure: Closure | null = null;
  let exclusions: { of: HostRules; match: (url: URL) => boolean } | undefined;
  let grace: NodeJS.Timeout | undefined;

  const cutOff = () => void answersRead().then(() => cancel.abort());

  function onStopping() {
    interrupt.abort();
    grace = setTimeout(cutOff, GRACE_MS);
  }

  setMaxListeners(0, cancel.signal, interrupt.signal);
  stopping.addEventListener('abort', onStopping);
  lease.ended.addEventListener('abort', () => {
    interrupt.abort();
    cutOff();
  });

  /** A refusal that is not written down would be forgotten with this turn, so any failure is tried again. */
  const writeClosure = (closing: Parameters<typeof closeLanes>[1]) =>
    throughOutages(
      () => closeLanes(db.urgent, closing),
      stopping,
      () => true,
    );

  function obstacleIn(rules: HostRules, url?: URL): NotRead | null {
    const now = clock.now();

    if (rules.stopped) return deferred(null, 'stopped at its owner’s request');
    if (closure && closure.until > now) return deferred(closure.until, closure.reason);
    if (rules.closedUntil && rules.closedUntil > now) {
      return deferred(rules.closedUntil, rules.closedReason ?? 'closed');
    }
    if (stopping.aborted || lease.ended.aborted) return deferred(now, 'handed back');
    if (!url || rules.excluded.length === 0) return null;

    if (exclusions?.of !== rules) exclusions = { of: rules, match: matchesPathPattern(rules.excluded) };

    return exclusions.match(url)
      ? { kind: 'disallowed', problem: 'excluded at its owner’s request', askedAt: null }
      : null;
  }

  return {
    lease,
    traffic,
    db: steadyDb,
    commit: commitsThroughOutages(db, lease, stopping),
    write: writesThroughOutages(lease, stopping),
    gate: createGate(steadyDb, clock, lease),
    setIdle: (idle: boolean) => throughOutages(() => lease.setIdle(idle), stopping),
    inFlight: 0,
    closure: () => closure,
    /** Ends requests in flight. */
    cancelled: cancel.signal,
    /** Ends waiting. */
    interrupted: interrupt.signal,

    /** For a request that is about to be written. A refusal or a freeze may have come while it was connecting. */
    mayStillAsk(this: void): boolean {
      const rules = lease.rules();

      return rules !== null && obstacleIn(rules) === null;
    },

    /**
     * Calls `go` if nothing forbids a request now, and in the same tick as that check. Otherwise it answers why not. If
     * the request is withheld after all, it starts over.
     */
    async ifAllowed<T>(url: URL | undefined, go: (rules: HostRules) => T): Promise<NotRead | Awaited<T>> {
      for (;;) {
        const rules = lease.rules();

        try {
          if (rules) return obstacleIn(rules, url) ?? (await go(rules));
        } catch (error) {
          if (!wasWithheld(error)) throw error;
        }

        if (!(await throughOutages(() => lease.renew(), stopping)))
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

      return throughOutages(() => lease.release(next, traffic.record()), stopping);
    },
  };
}
