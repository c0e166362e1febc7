import { type Queryable, jsonb, lock, sql } from '@mannerly/db';
import type { EventType, NewEvent } from '../event.ts';

/** A catalog can bring thousands of price changes at once, and a notice must not wait behind them. */
const FIRST_RANK: Record<EventType, number> = {
  notice: 0,
  disruption: 0,
  'source-health': 0,
  'price-drop': 2,
  'back-in-stock': 2,
};

/** Call it inside the transaction that stores the change, so that neither exists without the other. */
export async function recordEvents(tx: Queryable, events: NewEvent[], now: Date): Promise<void> {
  if (events.length === 0) return;

  const rows = events.map((event) => ({
    ...event,
    silent: event.silent ?? false,
    rank: FIRST_RANK[event.type],
  }));

  await tx.query(sql`
    INSERT INTO events (type, action, subject, topics, value, previous_value, silent, data, push, restricted, source_ids, expires_at, holds_until, rank, created_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
      type text, action text, subject text, topics text[], value numeric, "previousValue" numeric, silent boolean, data jsonb, push jsonb,
      restricted boolean, "sourceIds" text[], "expiresAt" timestamptz, "holdsUntil" timestamptz, rank int)`);
}

/** For subjects whose end has moved with no event to say so. */
export async function reviseHolding(
  tx: Queryable,
  revised: Pick<NewEvent, 'subject' | 'holdsUntil'>[],
): Promise<void> {
  if (revised.length === 0) return;

  await tx.query(sql`
    UPDATE events SET holds_until = given."holdsUntil"
    FROM jsonb_to_recordset(${jsonb(revised)}) AS given (subject text, "holdsUntil" timestamptz)
    WHERE events.subject = given.subject AND holds_until IS NOT NULL`);
}

/** Under its old id the source would seem removed, and its pushes would be withheld. */
export async function renameEventSource(tx: Queryable, from: string, to: string): Promise<void> {
  await tx.query(
    sql`UPDATE events SET source_ids = array_replace(source_ids, ${from}, ${to}) WHERE ${from} = ANY (source_ids)`,
  );
}

/** Held until the commit, so positions become visible in order however many schedulers run. */
export async function lockOutbox(tx: Queryable): Promise<void> {
  await lock(tx, 'outbox');
}

export async function lastPosition(db: Queryable): Promise<number> {
  const { _max } = await db.prisma.event.aggregate({ _max: { position: true } });

  return Number(_max.position ?? 0);
}

/**
 * Gives committed events their positions. A number taken when the row was written would not do: a slow transaction
 * would commit behind a reader's cursor, and be skipped. Call it with the outbox locked.
 */
export async function numberEvents(tx: Queryable): Promise<void> {
  await tx.query(sql`
    UPDATE events SET position = (SELECT coalesce(max(position), 0) FROM events) + numbered.n
    FROM (
      SELECT id, row_number() OVER (ORDER BY serial) AS n
      FROM (SELECT id, serial FROM events WHERE position IS NULL ORDER BY serial LIMIT 5000) AS oldest
    ) AS numbered
    WHERE events.id = numbered.id`);
}
