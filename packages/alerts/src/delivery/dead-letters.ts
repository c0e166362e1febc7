import { InputError } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, join, sql } from '@mannerly/db';
import type { EventAction, StoredEvent } from '../event.ts';
import { lockOutbox } from '../outbox.ts';
import type { ChannelName } from '../subscriptions/addresses.ts';

export const DELIVERY_STATES = ['waiting', 'retrying', 'dead'] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export interface DeliveryFilter {
  eventId?: string;
  subscriptionId?: string;
}

/** An event that has not reached a subscription yet. */
export interface Delivery {
  eventId: string;
  subscriptionId: string;
  state: DeliveryState;
  type: StoredEvent['type'];
  action: EventAction;
  title: string;
  channel: ChannelName;
  receiver: string;
  attempts: number;
  problem: string | null;
  dueAt: Date | null;
  createdAt: Date;
  /** The `after` that continues the list. */
  cursor: string;
}

const STATE = sql`CASE WHEN d.due_at IS NULL THEN 'dead' WHEN d.attempts > 0 THEN 'retrying' ELSE 'waiting' END`;

function matching({ eventId, subscriptionId, state }: DeliveryFilter & { state?: DeliveryState }): Sql {
  const conditions = [
    sql`true`,
    state && (state === 'dead' ? sql`d.due_at IS NULL` : sql`${STATE} = ${state}`),
    eventId && sql`d.position = (SELECT position FROM events WHERE id = ${eventId})`,
    subscriptionId && sql`d.subscription_id = ${subscriptionId}`,
  ];

  return join(conditions.filter(Boolean), ' AND ');
}

function before(cursor: string): Sql {
  const [, position, id] = /^(\d{1,15})\.([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/.exec(cursor) ?? [];
  if (!id) throw new InputError(`"after" must be the previous answer's "next".`);

  return sql`(d.position, d.subscription_id) < (${position}, ${id})`;
}

/** Newest first. */
export function listDeliveries(
  db: Queryable,
  filter: DeliveryFilter & { state?: DeliveryState; limit: number; after?: string },
): Promise<Delivery[]> {
  return db.query(sql`
    SELECT e.id AS event_id, d.subscription_id, ${STATE} AS state, e.type, e.action, e.push->>'title' AS title,
           s.channel, d.receiver, d.attempts, d.problem, d.due_at, e.created_at,
           d.position || '.' || d.subscription_id AS cursor
    FROM (
      SELECT * FROM deliveries d WHERE ${matching(filter)} AND ${filter.after ? before(filter.after) : sql`true`}
      ORDER BY position DESC, subscription_id DESC LIMIT ${filter.limit}
    ) AS d
    JOIN events e ON e.position = d.position
    JOIN subscriptions s ON s.id = d.subscription_id
    ORDER BY d.position DESC, d.subscription_id DESC`);
}

export interface DeliverySummary {
  /** What has not arrived yet. */
  open: { receiver: string; state: DeliveryState; count: number }[];
  /** Since the database was made. */
  totals: { channel: ChannelName; outcome: string; total: number }[];
}

export async function summariseDeliveries(db: Queryable): Promise<DeliverySummary> {
  return {
    open: await db.query(
      sql`SELECT receiver, ${STATE} AS state, count(*) FROM deliveries d GROUP BY 1, 2 ORDER BY 1, 2`,
    ),
    totals: await db.query(sql`SELECT channel, outcome, total FROM delivery_counts ORDER BY 1, 2`),
  };
}

/** A newer state of its subject is on its way or has arrived, rather than lying dead beside it. */
const OVERTAKEN = sql`EXISTS (
  SELECT FROM events newer JOIN subscriptions s ON newer.type = ANY (s.types)
  WHERE s.id = d.subscription_id AND newer.subject = d.subject AND newer.position > d.position AND NOT EXISTS (
    SELECT FROM deliveries WHERE position = newer.position AND subscription_id = s.id AND due_at IS NULL))`;

/**
 * Tries dead letters afresh, with their old ids, and switches their subscriptions back on.
 * One is dropped instead if a newer state of its subject has gone ahead of it.
 */
export function replayDeadLetters(
  db: Db,
  filter: DeliveryFilter,
  now: Date,
): Promise<{ replayed: number; replaced: number }> {
  const dead = matching({ ...filter, state: 'dead' });

  return db.transaction(async (tx) => {
    await lockOutbox(tx);
    await tx.query(sql`
      UPDATE subscriptions SET off_reason = NULL
      WHERE off_reason IS NOT NULL AND id IN (SELECT subscription_id FROM deliveries d WHERE ${dead})`);

    const [replaced] = await tx.query<{ count: number }>(sql`
      WITH dropped AS (DELETE FROM deliveries d WHERE ${dead} AND ${OVERTAKEN} RETURNING 1) SELECT count(*) FROM dropped`);
    const [replayed] = await tx.query<{ count: number }>(sql`
      WITH revived AS (UPDATE deliveries d SET due_at = ${now}, attempts = 0 WHERE ${dead} RETURNING 1)
      SELECT count(*) FROM revived`);

    return { replayed: replayed!.count, replaced: replaced!.count };
  });
}
