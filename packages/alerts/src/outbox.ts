import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { EventType, NewEvent } from './event.ts';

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

  const rows = events.map((event) => ({ ...event, rank: FIRST_RANK[event.type] }));

  await tx.query(sql`
    INSERT INTO events (type, action, subject, topics, value, data, push, restricted, expires_at, rank, created_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given (
      type text, action text, subject text, topics text[], value numeric, data jsonb, push jsonb,
      restricted boolean, "expiresAt" timestamptz, rank int)`);
}
