import { InputError } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { EVENT_TYPES, type EventRecord, type EventType, eventBody } from './event.ts';
import { lastPosition } from './storage/outbox.ts';

interface EventPage {
  events: (ReturnType<typeof eventBody> & { position: number })[];
  /** The `after` of the next request. */
  next: number;
  /** Events after the cursor were dropped for their age before they were read. */
  missed: boolean;
}

async function positionOf(db: Queryable, id: string): Promise<number> {
  const event = await db.prisma.event.findUnique({ where: { id }, select: { position: true } });
  if (!event?.position)
    throw new InputError('No stored event has that id. Leave out "after" to start from the oldest.');

  return Number(event.position);
}

/** Events in order, after a position or after the event with an id. None ever appears behind a cursor. */
export async function readEvents(
  db: Queryable,
  { after = 0, type, limit }: { after?: number | string; type?: EventType; limit: number },
): Promise<EventPage> {
  const cursor = typeof after === 'string' ? await positionOf(db, after) : after;
  const last = await lastPosition(db);
  if (cursor > last) {
    throw new InputError(`"after" is past the last event, ${last}. Was the database restored from a backup?`);
  }

  const rows = await db.prisma.event.findMany({
    where: { position: { gt: cursor, lte: last }, type: { in: type ? [type] : [...EVENT_TYPES] } },
    select: { id: true, position: true, type: true, action: true, data: true, createdAt: true },
    orderBy: { position: 'asc' },
    take: limit,
  });
  const events = rows.map((row) => ({ ...eventBody(row as EventRecord), position: Number(row.position) }));
  const oldest = await db.prisma.event.aggregate({ _min: { position: true } });

  return {
    events,
    // It passes the events of other types too, or a reader of a rare type would search them again each time.
    next: events[limit - 1]?.position ?? last,
    missed: cursor > 0 && Number(oldest._min.position ?? 0) > cursor + 1,
  };
}
