import { InputError } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { EVENT_TYPES, type EventType, type StoredEvent, eventBody } from './event.ts';
import { LAST_POSITION } from './outbox.ts';

interface EventPage {
  events: (ReturnType<typeof eventBody> & { position: number })[];
  /** The `after` of the next request. */
  next: number;
  /** Events after the cursor were dropped for their age before they were read. */
  missed: boolean;
}

async function positionOf(db: Queryable, id: string): Promise<number> {
  const [event] = await db.query<{ position: number | null }>(
    sql`SELECT position FROM events WHERE id = ${id}`,
  );
  if (!event?.position)
    throw new InputError('No stored event has that id. Leave out "after" to start from the oldest.');

  return event.position;
}

/** Events in order, after a position or after the event with an id. None ever appears behind a cursor. */
export async function readEvents(
  db: Queryable,
  { after = 0, type, limit }: { after?: number | string; type?: EventType; limit: number },
): Promise<EventPage> {
  const cursor = typeof after === 'string' ? await positionOf(db, after) : after;
  const [{ last }] = (await db.query(sql`SELECT ${LAST_POSITION} AS last`)) as [{ last: number }];
  const rows = await db.query<StoredEvent & { position: number }>(sql`
    SELECT id, position, type, action, data, created_at FROM events
    WHERE position > ${cursor} AND position <= ${last} AND type = ANY (${type ? [type] : EVENT_TYPES})
    ORDER BY position LIMIT ${limit}`);

  const [kept] = await db.query<{ first: number }>(
    sql`SELECT coalesce(min(position), 0) AS first FROM events`,
  );
  if (cursor > last) {
    throw new InputError(`"after" is past the last event, ${last}. Was the database restored from a backup?`);
  }

  return {
    events: rows.map((row) => ({ ...eventBody(row), position: row.position })),
    // It passes the events of other types too, or a reader of a rare type would search them again each time.
    next: rows[limit - 1]?.position ?? last,
    missed: cursor > 0 && kept!.first > cursor + 1,
  };
}
