import { randomUUID } from 'node:crypto';
import { SECOND } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, sql } from '@mannerly/db';
import type { Language } from '@mannerly/text';
import type { StoredEvent } from '../event.ts';
import { keepToIndexes } from './keep-to-indexes.ts';

/** A request ends this long after its claim, and the lease outlasts it, so two workers never send at once. */
const SEND_WITHIN_MS = 10 * SECOND;
const LEASE_SECONDS = 15;

export interface Claim {
  position: number;
  subscriptionId: string;
  leaseToken: string;
  /** On this process's monotonic clock. */
  deadline: number;
  /** Those that failed so far. */
  attempts: number;
  hasNewer: boolean;
  address: unknown;
  language: Language;
  offReason: string | null;
  pausedUntil: Date | null;
  failingSince: Date | null;
  /** `withheld`: since it was made, one of its sources has been restricted or removed. */
  event: StoredEvent & { withheld: boolean };
}

// `OFFSET 0` keeps these as index look-ups, whatever size the planner believes the table to be.
const HAS_OLDER = sql`EXISTS (
  SELECT FROM deliveries older
  WHERE older.subscription_id = d.subscription_id AND older.subject = d.subject
    AND older.position < d.position AND older.due_at IS NOT NULL OFFSET 0)`;

/** Whether a newer state of the subject of delivery `d` waits for the same subscription. */
export const HAS_NEWER = sql`EXISTS (
  SELECT FROM deliveries newer
  WHERE newer.subscription_id = d.subscription_id AND newer.subject = d.subject AND newer.position > d.position OFFSET 0)`;

function ready(receiver: Sql, now: Date): Sql {
  return sql`
    SELECT position, subscription_id FROM deliveries d
    WHERE receiver = ${receiver} AND due_at <= ${now}
      AND (lease_expires_at IS NULL OR lease_expires_at < now()) AND NOT ${HAS_OLDER}
    ORDER BY rank, due_at`;
}

/** Steps through the index from one receiver to the next, so its cost follows receivers and not deliveries. */
export async function receiversWithWork(db: Queryable, now: Date): Promise<string[]> {
  const rows = await db.query<{ name: string }>(sql`
    WITH RECURSIVE receivers (name) AS (
      SELECT min(receiver) FROM deliveries
      UNION ALL
      SELECT (SELECT min(receiver) FROM deliveries WHERE receiver > name) FROM receivers WHERE name IS NOT NULL
    )
    SELECT name FROM receivers, LATERAL (${ready(sql`name`, now)} LIMIT 1) AS first`);

  return rows.map((row) => row.name);
}

export async function claimDeliveries(db: Db, receiver: string, most: number, now: Date): Promise<Claim[]> {
  const lease = { leaseToken: randomUUID(), deadline: performance.now() + SEND_WITHIN_MS };

  const claimed = await db.transaction(async (tx) => {
    await keepToIndexes(tx);

    return tx.query<Omit<Claim, 'event' | keyof typeof lease>>(sql`
      WITH chosen AS MATERIALIZED (${ready(sql`${receiver}`, now)} LIMIT ${most} FOR UPDATE SKIP LOCKED),
      leased AS (
        UPDATE deliveries d
        SET lease_token = ${lease.leaseToken}, lease_expires_at = now() + make_interval(secs => ${LEASE_SECONDS})
        FROM chosen WHERE (d.position, d.subscription_id) = (chosen.position, chosen.subscription_id)
        RETURNING d.position, d.subscription_id, d.attempts, ${HAS_NEWER} AS has_newer
      )
      SELECT leased.*, s.* FROM leased, LATERAL (
        SELECT address, language, off_reason, paused_until, failing_since FROM subscriptions WHERE id = subscription_id OFFSET 0
      ) AS s
      ORDER BY position`);
  });
  if (claimed.length === 0) return [];

  const events = await db.query<Claim['event'] & { position: number }>(sql`
    SELECT position, id, type, action, subject, data, push, created_at, expires_at,
      EXISTS (SELECT FROM unnest(source_ids) AS credited WHERE (SELECT restricted FROM sources WHERE id = credited) IS NOT FALSE)
        AS withheld
    FROM events WHERE position = ANY (${[...new Set(claimed.map((row) => row.position))]})`);

  return events.flatMap((event) =>
    claimed.filter((row) => row.position === event.position).map((row) => ({ ...row, ...lease, event })),
  );
}
