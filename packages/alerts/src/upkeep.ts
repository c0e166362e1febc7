import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { LAST_POSITION } from './outbox.ts';
import type { AlertSettings } from './settings.ts';

const EVENTS_AT_ONCE = 2000;

/** An expired push cannot be replayed, and is kept only for the operator to see what went wrong. */
const EXPIRED_PUSHES_KEPT_MS = 3 * DAY;

/** Drops old events with whatever is left of their deliveries. */
export async function pruneAlerts(
  db: Queryable,
  { eventDays }: Pick<AlertSettings, 'eventDays'>,
  now: Date,
): Promise<void> {
  await db.query(sql`
    DELETE FROM deliveries d USING events e
    WHERE e.position = d.position AND e.expires_at < ${after(now, -EXPIRED_PUSHES_KEPT_MS)}
      AND NOT starts_with(d.receiver, 'webhook ')`);

  // Only from the oldest end, so a reader can tell that it missed some; and never the last, which numbers the next.
  const [kept] = await db.query<{ first: number }>(sql`
    SELECT least(${LAST_POSITION}, (
      SELECT position FROM events WHERE created_at >= ${after(now, -eventDays * DAY)} OR rank IS NOT NULL
      ORDER BY position LIMIT 1
    )) AS first`);

  let dropped: unknown[];
  do {
    dropped = await db.query(sql`
      DELETE FROM events WHERE position = ANY (ARRAY(
        SELECT position FROM events WHERE position < ${kept!.first} ORDER BY position LIMIT ${EVENTS_AT_ONCE}))
      RETURNING 1`);
  } while (dropped.length === EVENTS_AT_ONCE);
}
