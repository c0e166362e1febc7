import { randomUUID } from 'node:crypto';
import { CONDUCT, SECOND, type WorkKind } from '@mannerly/platform';
import { type Db, type Sql, type SqlRunner, alongside, empty, prepared, sql } from '@mannerly/db';
import { BOT_NAMES, type BotNames } from './identity.ts';
import type { DueLane } from './lanes.ts';
import type { OwnerRequests } from './owner-requests.ts';

/** How long a renewal lets its holder start requests. It also bounds how stale a site owner's request can be. */
const TRUSTED_MS = CONDUCT.ownerRequestsWithin - SECOND;
const BEAT_MS = SECOND / 2;
const RENEW_EVERY_MS = 2.5 * SECOND;
/** A killed worker's host rests this long. A realtime snapshot is soon replaced, so that rest is little over one poll's gap. */
const LEASE_MS: Record<WorkKind, number> = {
  crawl: 25 * SECOND,
  notices: 25 * SECOND,
  realtime: 12 * SECOND,
  download: 25 * SECOND,
};
/** Requests in flight are cut off this long before the lease runs out, so the next holder never overlaps them. */
const CUT_OFF_MARGIN_MS = SECOND;
/** What the database's `fence_lease` raises. */
const LEASE_LOST = 'ML001';

/** The turn cannot go on: its lease is lost, or the process is stopping. What it had not committed is done again later. */
export class InterruptedError extends Error {
  override name = 'InterruptedError';
}

/** What the database said about the host at the last renewal. */
export interface Standing extends OwnerRequests {
  closedUntil: Date | null;
  closedReason: string | null;
}

/** A holder let the lease run out, and the host has given no good answer since. */
interface Lapse {
  /** From its running out to this lease's start. */
  agoMs: number;
  /** The same from that holder's last renewal. */
  silentMs: number;
}

export interface Lease {
  host: string;
  token: string;
  /** As they stood when the lease was taken. */
  botNames: BotNames | null;
  /** Fires when requests in flight must end: the lease is gone, or the host was stopped. */
  ended: AbortSignal;
  /** Null once the lease is too old to start a request under. Renew it then. */
  standing(): Standing | null;
  lapse(): Lapse | null;
  /** It is stored with the release, since without one the lease lapses again. */
  clearLapse(): void;
  /** False if the lease is lost. */
  renew(): Promise<boolean>;
  /** Throws, and so rolls `tx` back, if another worker has taken over. */
  fence(tx: SqlRunner, mark?: string): Promise<void>;
  /** Makes one write under the same check, in a single round trip. It takes no `RETURNING`. */
  write(statement: Sql): Promise<void>;
  /** The mark of the last fenced transaction that committed. It waits for one that is committing. */
  lastCommit(): Promise<string | null>;
  /** Sets when the lane is next due (null: never), or leaves that as it was. `write` is made even if the lease is lost. */
  release(next?: Date | null, write?: Sql | null): Promise<DueLane | null>;
}

const STANDING = sql`
  SELECT held.*, coalesce(stopped, false) AS stopped,
         coalesce(delay_ms, 0) AS delay_ms, coalesce(excluded, '{}') AS excluded, ${BOT_NAMES} AS bot_names
  FROM held LEFT JOIN hosts USING (host)`;

/** The sole right to ask this host for this kind of work, or null if someone else has it. */
export async function takeLease(
  db: Pick<Db, 'query' | 'urgent'>,
  { host, kind, scheduled }: { host: string; kind: WorkKind; scheduled: boolean },
): Promise<Lease | null> {
  const token = randomUUID();
  const mine = sql`host = ${host} AND kind = ${kind} AND lease_token = ${token}`;
  const expiry = sql`clock_timestamp() + ${LEASE_MS[kind]} * interval '1 millisecond'`;

  // Counted from before the query, so the local deadline always falls inside the database's.
  let renewedAt = performance.now();
  const [first] = await db.query<Standing & Pick<Lease, 'botNames'> & { lapsedMs: number | null }>(prepared`
    WITH held AS (
      INSERT INTO lanes (host, kind, lease_token, lease_expires_at, turns)
      VALUES (${host}, ${kind}, ${token}, ${expiry}, 1)
      ON CONFLICT (host, kind) DO UPDATE
      SET lease_token = excluded.lease_token, lease_expires_at = ${expiry}, turns = lanes.turns + 1, woken = false,
          lapsed_at = coalesce(lanes.lease_expires_at, lanes.lapsed_at)
      WHERE (lanes.lease_expires_at IS NULL OR lanes.lease_expires_at < clock_timestamp())
        ${scheduled ? sql`AND (lanes.reserved_until IS NULL OR lanes.reserved_until < clock_timestamp())` : empty}
      RETURNING host, closed_until, closed_reason,
                extract(epoch FROM clock_timestamp() - lapsed_at)::float8 * 1000 AS lapsed_ms
    ) ${STANDING}`);
  if (!first) return null;

  const ended = new AbortController();
  const age = () => performance.now() - renewedAt;
  const { lapsedMs } = first;
  let lapse = lapsedMs === null ? null : { agoMs: lapsedMs, silentMs: lapsedMs + LEASE_MS[kind] };
  let standing: Standing = first;
  let rescuedAt = -Infinity;
  let wasOverdue = false;
  let renewing: Promise<boolean> | null = null;

  async function renewNow(): Promise<boolean> {
    const startedAt = performance.now();
    const [row] = await db.query<Standing>(prepared`
      WITH held AS (
        UPDATE lanes SET lease_expires_at = ${expiry} WHERE ${mine} RETURNING host, closed_until, closed_reason
      ) ${STANDING}`);

    if (!row || row.stopped) ended.abort();
    if (row) [standing, renewedAt] = [row, startedAt];

    return row !== undefined;
  }

  const renew = () => (renewing ??= renewNow().finally(() => (renewing = null)));

  /**
   * For when a renewal is stuck behind the pool's queue, or the turn's results would go with the lease.
   * It never waits for a lock, because refusals are written on the same connection.
   */
  async function rescue() {
    rescuedAt = Infinity;
    await db.urgent
      .query(sql`
        UPDATE lanes SET lease_expires_at = ${expiry}
        WHERE (host, kind) IN (SELECT host, kind FROM lanes WHERE ${mine} FOR UPDATE SKIP LOCKED)`)
      .finally(() => (rescuedAt = performance.now()));
  }

  async function fenced(on: SqlRunner, statement: Sql) {
    await on.query(statement).catch((error: Error & { code?: string }) => {
      throw error.code === LEASE_LOST ? new InterruptedError(error.message) : error;
    });
  }

  // A failed renewal needs no handling: the lease just ages, and no request starts under it.
  const heartbeat = setInterval(() => {
    // One beat late, so that a process that was frozen first reads the answers that came meanwhile.
    const isOverdue = age() > LEASE_MS[kind] - CUT_OFF_MARGIN_MS - BEAT_MS;
    if (isOverdue && wasOverdue) ended.abort();
    wasOverdue = isOverdue;

    // Even once cut off, a turn has results to store.
    if (age() > RENEW_EVERY_MS) renew().catch(() => {});
    if (age() > LEASE_MS[kind] / 2 && performance.now() - rescuedAt > RENEW_EVERY_MS)
      rescue().catch(() => {});
  }, BEAT_MS).unref();

  return {
    host,
    token,
    botNames: first.botNames,
    ended: ended.signal,
    standing: () => (age() < TRUSTED_MS ? standing : null),
    lapse: () => lapse,
    clearLapse: () => void (lapse = null),
    renew,

    fence: (tx, mark) =>
      fenced(tx, prepared`SELECT fence_lease(${host}, ${kind}, ${token}, ${mark ?? null})`),

    // Counting makes the write go first, so locks are taken in the same order as in a transaction.
    write: (statement) =>
      fenced(
        db,
        prepared`
          WITH written AS (${statement} RETURNING 1)
          SELECT fence_lease(${host}, ${kind}, ${token}, NULL) FROM (SELECT count(*) FROM written) AS done`,
      ),

    async lastCommit() {
      const [lane] = await db.query<{ lastCommit: string | null }>(
        sql`SELECT last_commit FROM lanes WHERE ${mine} FOR SHARE`,
      );

      return lane?.lastCommit ?? null;
    },

    async release(next, write = null) {
      clearInterval(heartbeat);

      const wanted = sql`CASE WHEN woken THEN least(due_at, ${next}) ELSE ${next} END`;
      const dueAt = sql`CASE WHEN ${wanted} IS NOT NULL THEN greatest(${wanted}, closed_until) END`;
      const release = sql`
        UPDATE lanes SET lease_token = NULL, lease_expires_at = NULL,
          lapsed_at = CASE WHEN ${lapse !== null} THEN lapsed_at END
          ${next === undefined ? empty : sql`, due_at = ${dueAt}`}
        WHERE ${mine} RETURNING host, due_at, turns`;
      const [lane] = await db.query<DueLane | { dueAt: null }>(alongside(write, release));

      return lane?.dueAt ? lane : null;
    },
  };
}
