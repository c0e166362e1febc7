import type { WorkKind } from '@mannerly/platform';
import { type Queryable, type Sql, type SqlRunner, alongside, prepared, sql } from '@mannerly/db';
import { BOT_NAMES_KEY, type BotNames } from '../identity.ts';
import type { OwnerRequests } from '../owner-requests.ts';
import { SIGNING_KEYS, type SigningKey } from '../signing/keys.ts';
import type { DueLane } from './lanes.ts';

/** Names one holder's lease. `lastsMs` is how long it runs from each renewal, on the database's clock. */
export interface LeaseKey {
  host: string;
  kind: WorkKind;
  token: string;
  lastsMs: number;
}

/** What limits our requests to a host, besides robots.txt: its owner's requests, and any back-off. */
export interface HostRules extends OwnerRequests {
  closedUntil: Date | null;
  closedReason: string | null;
}

export interface TakenLease extends HostRules {
  botNames: BotNames | null;
  signingKeys: SigningKey[] | null;
  /** How long ago an earlier holder's lease ran out, if the host has given no good answer since. */
  lapsedMs: number | null;
}

/** What the database's `fence_lease` function raises when the token is no longer the lane's. */
export const LEASE_LOST = 'ML001';

/** Takes the lease if it is free or has run out. A `scheduled` turn leaves it to a person who has reserved it. */
export async function insertLease(
  db: SqlRunner,
  { host, kind, token, lastsMs }: LeaseKey,
  { scheduled, idle }: { scheduled: boolean; idle: boolean },
) {
  const [taken] = await db.query<TakenLease>(prepared`
    WITH held AS (
      INSERT INTO lanes (host, kind, lease_token, lease_expires_at, turns, idle_token)
      VALUES (${host}, ${kind}, ${token}, clock_timestamp() + ${lastsMs} * interval '1 millisecond', 1,
              ${idle ? token : null})
      ON CONFLICT (host, kind) DO UPDATE
      SET lease_token = excluded.lease_token, idle_token = excluded.idle_token, turns = lanes.turns + 1, woken = false,
          lease_expires_at = clock_timestamp() + ${lastsMs} * interval '1 millisecond',
          lapsed_at = CASE WHEN lanes.idle_token = lanes.lease_token THEN lanes.lapsed_at
                           ELSE coalesce(lanes.lease_expires_at, lanes.lapsed_at) END
      WHERE (lanes.lease_expires_at IS NULL OR lanes.lease_expires_at < clock_timestamp())
        AND (NOT ${scheduled} OR lanes.reserved_until IS NULL OR lanes.reserved_until < clock_timestamp())
      RETURNING host, closed_until, closed_reason,
                extract(epoch FROM clock_timestamp() - lapsed_at)::float8 * 1000 AS lapsed_ms
    )
    SELECT held.*, coalesce(stopped, false) AS stopped, coalesce(delay_ms, 0) AS delay_ms,
           coalesce(excluded, '{}') AS excluded,
           (SELECT value FROM stored_values WHERE key = ${BOT_NAMES_KEY}) AS bot_names,
           (SELECT value FROM stored_values WHERE key = ${SIGNING_KEYS}) AS signing_keys
    FROM held LEFT JOIN hosts USING (host)`);

  return taken;
}

/** Extends the lease and brings back the host's rules as they are now, or nothing if the lease is lost. */
export async function renewLease(db: SqlRunner, { host, kind, token, lastsMs }: LeaseKey) {
  const [rules] = await db.query<HostRules>(prepared`
    WITH held AS (
      UPDATE lanes SET lease_expires_at = clock_timestamp() + ${lastsMs} * interval '1 millisecond'
      WHERE host = ${host} AND kind = ${kind} AND lease_token = ${token}
      RETURNING host, closed_until, closed_reason
    )
    SELECT held.*, coalesce(stopped, false) AS stopped, coalesce(delay_ms, 0) AS delay_ms,
           coalesce(excluded, '{}') AS excluded
    FROM held LEFT JOIN hosts USING (host)`);

  return rules;
}

/** Extends the lease unless its row is locked. It must never wait, because refusals are written on the same connection. */
export async function extendLeaseAtOnce(
  db: SqlRunner,
  { host, kind, token, lastsMs }: LeaseKey,
): Promise<void> {
  await db.query(sql`
    UPDATE lanes SET lease_expires_at = clock_timestamp() + ${lastsMs} * interval '1 millisecond'
    WHERE (host, kind) IN (
      SELECT host, kind FROM lanes WHERE host = ${host} AND kind = ${kind} AND lease_token = ${token}
      FOR UPDATE SKIP LOCKED)`);
}

/** Stores whether the holder has no request out. False if the lease is lost. */
export async function storeIdle(
  db: Queryable,
  { host, kind, token }: LeaseKey,
  idle: boolean,
): Promise<boolean> {
  const { count } = await db.prisma.lane.updateMany({
    where: { host, kind, leaseToken: token },
    data: { idleToken: idle ? token : null },
  });

  return count > 0;
}

/** Raises `LEASE_LOST` unless the lease is still held, and notes `commitId` on the lane. */
export async function checkLease(
  tx: SqlRunner,
  { host, kind, token }: LeaseKey,
  commitId: string | null,
): Promise<void> {
  await tx.query(prepared`SELECT fence_lease(${host}, ${kind}, ${token}, ${commitId})`);
}

/** Makes a write and the same check in one statement. */
export async function writeUnderLease(
  db: SqlRunner,
  { host, kind, token }: LeaseKey,
  statement: Sql,
): Promise<void> {
  // Counting the written rows makes the write run before the check, so locks are taken in a transaction's order.
  await db.query(prepared`
    WITH written AS (${statement} RETURNING 1)
    SELECT fence_lease(${host}, ${kind}, ${token}, NULL) FROM (SELECT count(*) FROM written) AS done`);
}

/** The id that the last commit under this lease noted. It waits for a commit that is under way. */
export async function lastCommitId(db: SqlRunner, { host, kind, token }: LeaseKey): Promise<string | null> {
  const [lane] = await db.query<{ lastCommit: string | null }>(sql`
    SELECT last_commit FROM lanes WHERE host = ${host} AND kind = ${kind} AND lease_token = ${token} FOR SHARE`);

  return lane?.lastCommit ?? null;
}

/** Frees the lane. Work that was added during the turn keeps its due time, and no due time falls inside a closure. */
export async function releaseLease(
  db: SqlRunner,
  { host, kind, token }: LeaseKey,
  { next, isLapsed, write }: { next: Date | null | undefined; isLapsed: boolean; write: Sql | null },
): Promise<DueLane | null> {
  const [lane] = await db.query<Omit<DueLane, 'dueAt'> & { dueAt: Date | null }>(
    alongside(
      write,
      sql`
    UPDATE lanes SET lease_token = NULL, lease_expires_at = NULL,
      lapsed_at = CASE WHEN ${isLapsed} THEN lapsed_at END,
      due_at = CASE WHEN ${next === undefined} THEN due_at ELSE (
        SELECT greatest(wanted, closed_until)
        FROM least(CASE WHEN woken THEN due_at END, ${next ?? null}::timestamptz) AS wanted WHERE wanted IS NOT NULL
      ) END
    WHERE host = ${host} AND kind = ${kind} AND lease_token = ${token} RETURNING host, kind, due_at, turns`,
    ),
  );

  return lane?.dueAt ? { ...lane, dueAt: lane.dueAt } : null;
}
