import { randomUUID } from 'node:crypto';
import { CONDUCT, SECOND, type WorkKind } from '@mannerly/platform';
import type { Db, Sql, SqlRunner } from '@mannerly/db';
import type { BotNames } from './identity.ts';
import type { SigningKey } from './signing/keys.ts';
import type { DueLane } from './storage/lanes.ts';
import {
  type HostRules,
  LEASE_LOST,
  checkLease,
  extendLeaseAtOnce,
  insertLease,
  lastCommitId,
  releaseLease,
  renewLease,
  storeIdle,
  writeUnderLease,
} from './storage/leases.ts';

// A lease gives one worker the sole right to ask a host for one kind of work. It is a token and an expiry time on the
// lane's row. The holder renews it while it works, and if the holder dies it runs out and another worker takes over.

/** A request may start only this soon after a renewal. Each renewal rereads the site owner's requests, so they are obeyed in time. */
const TRUSTED_MS = CONDUCT.ownerRequestsWithin - SECOND;
const CHECK_EVERY_MS = SECOND / 2;
const RENEW_EVERY_MS = 2.5 * SECOND;
/** How long a killed worker's host goes unvisited. Realtime snapshots are soon gone for good, so their lease is shorter. */
const LEASE_MS: Record<WorkKind, number> = {
  crawl: 25 * SECOND,
  notices: 25 * SECOND,
  realtime: 12 * SECOND,
  download: 25 * SECOND,
};
/**
 * The kinds whose holder stores when it has a request out. That takes two writes a request, and spares the host the
 * rest that follows a takeover when none was out. They send one request at a time.
 */
const STORES_IDLE: WorkKind[] = ['notices', 'download'];
/** Requests in flight are cut off this long before the lease runs out, so the next holder never overlaps them. */
const CUT_OFF_MARGIN_MS = SECOND;

/** The turn cannot go on: its lease is lost, or the process is stopping. What it had not committed is done again later. */
export class InterruptedError extends Error {
  override name = 'InterruptedError';
}

/** An earlier holder died or froze, perhaps with a request out. Both times count up to when this lease was taken. */
interface Lapse {
  /** Since that lease ran out. */
  agoMs: number;
  /** Since its holder last renewed it. */
  silentMs: number;
}

export interface Lease {
  host: string;
  token: string;
  /** The operator's names for the bots, as they were when the lease was taken. */
  botNames: BotNames | null;
  /** Likewise. Null until the first key is made. */
  signingKeys: SigningKey[] | null;
  /** Fires when requests in flight must end: the lease is gone, or the host was stopped. */
  ended: AbortSignal;
  /** The host's rules at the last renewal. Null once that is too long ago to start a request: call `renew` then. */
  rules(): HostRules | null;
  /** Set from a takeover until `clearLapse`. takeover.ts says what follows from it. */
  lapse(): Lapse | null;
  /** Says that the host has answered well. This is stored at the release; a holder that dies first lapses anyway. */
  clearLapse(): void;
  /** Call with false before a request leaves, and with true once its answer is known to be no refusal. */
  setIdle(idle: boolean): Promise<void>;
  /** False if the lease is lost. */
  renew(): Promise<boolean>;
  /** Throws, and so rolls `tx` back, if another worker has taken over. Otherwise it notes `commitId` for `lastCommit`. */
  check(tx: SqlRunner, commitId?: string): Promise<void>;
  /** Makes one write under the same check, in a single round trip. The statement must have no `RETURNING`. */
  write(statement: Sql): Promise<void>;
  /** The `commitId` of the last transaction that committed under this lease. */
  lastCommit(): Promise<string | null>;
  /** Sets when the lane is next due (null: never), or leaves that as it was. `write` is made even if the lease is lost. */
  release(next?: Date | null, write?: Sql | null): Promise<DueLane | null>;
}

function interruptIfLost(error: Error & { code?: string }): never {
  throw error.code === LEASE_LOST ? new InterruptedError(error.message) : error;
}

/** Null if someone else has the lease. */
export async function takeLease(
  db: Pick<Db, 'query' | 'prisma' | 'urgent'>,
  { host, kind, scheduled }: { host: string; kind: WorkKind; scheduled: boolean },
): Promise<Lease | null> {
  const key = { host, kind, token: randomUUID(), lastsMs: LEASE_MS[kind] };
  const storesIdle = STORES_IDLE.includes(kind);

  // Counted from before the query, so this process always gives the lease up before the database does.
  let renewedAt = performance.now();
  const taken = await insertLease(db, key, { scheduled, idle: storesIdle });
  if (!taken) return null;

  const ended = new AbortController();
  const age = () => performance.now() - renewedAt;
  const { lapsedMs } = taken;
  let lapse = lapsedMs === null ? null : { agoMs: lapsedMs, silentMs: lapsedMs + key.lastsMs };
  let rules: HostRules = taken;
  let extendedAt = -Infinity;
  let wasOverdue = false;
  let renewing: Promise<boolean> | null = null;

  async function renewNow(): Promise<boolean> {
    const startedAt = performance.now();
    const renewed = await renewLease(db, key);

    if (!renewed || renewed.stopped) ended.abort();
    if (renewed) [rules, renewedAt] = [renewed, startedAt];

    return renewed !== undefined;
  }

  const renew = () => (renewing ??= renewNow().finally(() => (renewing = null)));

  /** A renewal can be stuck in the pool's queue. Losing the lease would lose the turn's results, so this goes round it. */
  async function extendUrgently() {
    extendedAt = Infinity;
    await extendLeaseAtOnce(db.urgent, key).finally(() => (extendedAt = performance.now()));
  }

  // A failed renewal needs no handling: the lease just ages, and no request starts under it.
  const upkeep = setInterval(() => {
    // Requests are cut off at the second overdue check, which gives a process that was frozen time to renew.
    const isOverdue = age() > key.lastsMs - CUT_OFF_MARGIN_MS - CHECK_EVERY_MS;
    if (isOverdue && wasOverdue) ended.abort();
    wasOverdue = isOverdue;

    // Renewals go on after a cut-off, because the turn still has results to store.
    if (age() > RENEW_EVERY_MS) renew().catch(() => {});
    if (age() > key.lastsMs / 2 && performance.now() - extendedAt > RENEW_EVERY_MS)
      extendUrgently().catch(() => {});
  }, CHECK_EVERY_MS).unref();

  return {
    host,
    token: key.token,
    botNames: taken.botNames,
    signingKeys: taken.signingKeys,
    ended: ended.signal,
    rules: () => (age() < TRUSTED_MS ? rules : null),
    lapse: () => lapse,
    clearLapse: () => void (lapse = null),
    async setIdle(idle) {
      if (storesIdle && !(await storeIdle(db, key, idle))) ended.abort();
    },
    renew,
    check: (tx, commitId) => checkLease(tx, key, commitId ?? null).catch(interruptIfLost),
    write: (statement) => writeUnderLease(db, key, statement).catch(interruptIfLost),
    lastCommit: () => lastCommitId(db, key),

    release(next, write = null) {
      clearInterval(upkeep);

      return releaseLease(db, key, { next, isLapsed: lapse !== null, write });
    },
  };
}
