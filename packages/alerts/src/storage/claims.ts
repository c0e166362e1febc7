import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Claim, Lease, RecentPush } from '../delivery/claim.ts';

/** More than this waits for the next summary. */
const MOST_IN_A_SUMMARY = 1000;
/** With more deliveries due than this, a receiver is worth several workers. */
const BACKLOG = 1000;

export interface DeviceAndSource {
  subscriptionId: string;
  /** The source's name, as the device shows it. */
  source: string;
}

interface LeasedRow {
  position: number;
  subscriptionId: string;
  attempts: number;
  hasNewer: boolean;
  address: unknown;
  language: Claim['language'];
  hours: Claim['hours'];
  offReason: string | null;
  pausedUntil: Date | null;
  failingSince: Date | null;
  activeAt: Date;
  pushesBySource: [source: string, pushes: RecentPush[]][] | null;
}

// Each fragment is about the delivery `d`. `OFFSET 0` keeps a subquery an index look-up, whatever size the planner
// believes the table to be.
const IS_UNLEASED = sql`(d.lease_expires_at IS NULL OR d.lease_expires_at < now())`;

const HAS_OLDER = sql`EXISTS (
  SELECT FROM deliveries older
  WHERE older.subscription_id = d.subscription_id AND older.subject = d.subject
    AND older.position < d.position AND older.due_at IS NOT NULL OFFSET 0)`;

export const HAS_NEWER = sql`EXISTS (
  SELECT FROM deliveries newer
  WHERE newer.subscription_id = d.subscription_id AND newer.subject = d.subject AND newer.position > d.position OFFSET 0)`;

/** Ends a statement that begins `WITH chosen (position, subscription_id, token)`. It gives a `LeasedRow` for each. */
const LEASE_CHOSEN = sql`
  leased AS (
    UPDATE deliveries d SET lease_token = chosen.token, lease_expires_at = now() + interval '15 seconds'
    FROM chosen WHERE (d.position, d.subscription_id) = (chosen.position, chosen.subscription_id)
    RETURNING d.position, d.subscription_id, d.attempts, ${HAS_NEWER} AS has_newer
  )
  SELECT leased.*, s.*, (
    SELECT json_agg(json_build_array(source, pushes)) FROM recent_pushes WHERE subscription_id = leased.subscription_id
  ) AS pushes_by_source
  FROM leased, LATERAL (
    SELECT address, language, hours, off_reason, paused_until, failing_since, active_at
    FROM subscriptions WHERE id = subscription_id OFFSET 0
  ) AS s`;

/** Whether any event or delivery is still on its way. Most ticks find none, and this one cheap look tells. */
export async function isAnythingWaiting(db: Queryable): Promise<boolean> {
  const [row] = await db.query<{ waiting: boolean }>(sql`
    SELECT (SELECT min(rank) FROM events) IS NOT NULL OR (SELECT min(receiver) FROM deliveries) IS NOT NULL AS waiting`);

  return row!.waiting;
}

/** Steps through the index from one receiver to the next, so its cost follows receivers and not deliveries. */
export function receiversWithWork(db: Queryable, now: Date) {
  return db.query<{ receiver: string; dueAt: Date; hasBacklog: boolean }>(sql`
    WITH RECURSIVE waiting (name) AS (
      SELECT min(receiver) FROM deliveries
      UNION ALL
      SELECT (SELECT min(receiver) FROM deliveries WHERE receiver > name) FROM waiting WHERE name IS NOT NULL
    )
    SELECT name AS receiver, first.due_at, (
      SELECT rank FROM deliveries WHERE receiver = name AND due_at <= ${now} ORDER BY rank, due_at OFFSET ${BACKLOG} LIMIT 1
    ) IS NOT NULL AS has_backlog
    FROM waiting, LATERAL (
      SELECT due_at FROM deliveries d WHERE receiver = name AND due_at <= ${now} AND ${IS_UNLEASED} AND NOT ${HAS_OLDER}
      ORDER BY rank, due_at LIMIT 1
    ) AS first
    WHERE NOT EXISTS (SELECT FROM receivers WHERE receivers.name = waiting.name AND next_send_at > ${now})`);
}

async function withEvents(tx: Queryable, rows: LeasedRow[], lease: Lease): Promise<Claim[]> {
  if (rows.length === 0) return [];

  const found = await tx.query<Claim['event'] & { position: number }>(sql`
    SELECT position, id, type, action, subject, data, push, created_at, expires_at,
      EXISTS (SELECT FROM unnest(source_ids) AS credited WHERE (SELECT restricted FROM sources WHERE id = credited) IS NOT FALSE)
        AS withheld,
      (SELECT holds_until FROM events newest
       WHERE newest.subject = e.subject AND newest.position >= e.position
         AND EXISTS (SELECT FROM sources WHERE sources.id = ANY (e.source_ids) AND paused_by IS NULL)
       ORDER BY newest.position DESC LIMIT 1) AS holds_until
    FROM events e WHERE position = ANY (${[...new Set(rows.map((row) => row.position))]})`);
  const events = new Map(found.map((event) => [event.position, event]));

  return rows
    .toSorted((one, other) => one.position - other.position)
    .map((row) => {
      const event = events.get(row.position)!;
      const recentPushes = row.pushesBySource?.find(([source]) => source === event.push.source)?.[1] ?? [];

      return Object.assign(row, lease, { event, recentPushes });
    });
}

/** A receiver's next due deliveries. None goes ahead of an older state of its subject. */
export async function claimDue(
  tx: Queryable,
  receiver: string,
  most: number,
  lease: Lease,
  now: Date,
): Promise<Claim[]> {
  const rows = await tx.query<LeasedRow>(sql`
    WITH chosen AS MATERIALIZED (
      SELECT position, subscription_id, ${lease.leaseToken}::uuid AS token FROM deliveries d
      WHERE receiver = ${receiver} AND due_at <= ${now} AND ${IS_UNLEASED} AND NOT ${HAS_OLDER}
      ORDER BY rank, due_at LIMIT ${most} FOR UPDATE SKIP LOCKED
    ), ${LEASE_CHOSEN}`);

  return withEvents(tx, rows, lease);
}

/** All else that waits for these devices from these sources, due or not, unless another request has its subject. */
export async function claimFromSources(
  tx: Queryable,
  wanted: DeviceAndSource[],
  lease: Lease,
): Promise<Claim[]> {
  const rows = await tx.query<LeasedRow>(sql`
    WITH chosen AS MATERIALIZED (
      SELECT rest.*, ${lease.leaseToken}::uuid AS token
      FROM jsonb_to_recordset(${jsonb(wanted)}) AS wanted ("subscriptionId" uuid, source text), LATERAL (
        SELECT position, subscription_id FROM deliveries d
        WHERE subscription_id = wanted."subscriptionId" AND due_at IS NOT NULL AND ${IS_UNLEASED}
          AND wanted.source = (SELECT push->>'source' FROM events WHERE position = d.position AND type <> 'test')
          AND NOT EXISTS (
            SELECT FROM deliveries other WHERE other.subscription_id = d.subscription_id AND other.subject = d.subject
              AND other.lease_expires_at >= now() AND other.lease_token <> ${lease.leaseToken}::uuid OFFSET 0)
        LIMIT ${MOST_IN_A_SUMMARY} FOR UPDATE SKIP LOCKED
      ) AS rest
    ), ${LEASE_CHOSEN}`);

  return withEvents(tx, rows, lease);
}

type Counted = DeviceAndSource & { recentPushes: RecentPush[] };

/** Those of which a single push has been counted, but is still being sent or is to be tried again. */
export async function withPushOnItsWay(tx: Queryable, counted: Counted[]): Promise<DeviceAndSource[]> {
  const positionsOf = ({ recentPushes }: Counted) =>
    recentPushes.filter((push) => !push.summaryId).map((push) => push.position);
  const open = await tx.prisma.delivery.findMany({
    where: {
      subscriptionId: { in: counted.map((each) => each.subscriptionId) },
      position: { in: [...new Set(counted.flatMap(positionsOf))] },
      dueAt: { not: null },
    },
    select: { subscriptionId: true, position: true },
  });
  const keys = new Set(open.map(({ subscriptionId, position }) => `${subscriptionId} ${position}`));

  return counted.filter((each) => positionsOf(each).some((at) => keys.has(`${each.subscriptionId} ${at}`)));
}

export async function saveRecentPushes(tx: Queryable, counted: Counted[], expiresAt: Date): Promise<void> {
  await tx.query(sql`
    INSERT INTO recent_pushes (subscription_id, source, pushes, expires_at)
    SELECT *, ${expiresAt}::timestamptz
    FROM jsonb_to_recordset(${jsonb(counted)}) AS given ("subscriptionId" uuid, source text, "recentPushes" jsonb)
    ON CONFLICT (subscription_id, source) DO UPDATE SET pushes = excluded.pushes, expires_at = excluded.expires_at`);
}
