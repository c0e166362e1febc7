import { DAY, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { AlertSettings } from './settings.ts';
import { lastPosition } from './storage/outbox.ts';

const EVENTS_AT_ONCE = 2000;

/** An expired push cannot be replayed, and is kept only for the operator to see what went wrong. */
const EXPIRED_PUSHES_KEPT_MS = 3 * DAY;

/** An anonymous subscription ends once it has gone this long with no change and no push accepted. */
const IDLE_SUBSCRIPTIONS_KEPT_MS = 400 * DAY;

/** Only from the oldest end, so a reader can tell that it missed some; and never the last, which numbers the next. */
async function dropEventsBefore(db: Queryable, time: Date): Promise<void> {
  const { event } = db.prisma;
  const last = await lastPosition(db);
  const oldest = await event.aggregate({ _min: { position: true } });
  const needed = await event.aggregate({
    where: { OR: [{ createdAt: { gte: time } }, { rank: { not: null } }] },
    _min: { position: true },
  });
  const firstKept = Math.min(last, Number(needed._min.position ?? last));

  for (let from = Number(oldest._min.position ?? last); from < firstKept; from += EVENTS_AT_ONCE)
    await event.deleteMany({ where: { position: { lt: Math.min(from + EVENTS_AT_ONCE, firstKept) } } });
}

/** Drops old events with whatever is left of their deliveries, and subscriptions that nobody uses. */
export async function pruneAlerts(
  db: Queryable,
  { eventDays }: Pick<AlertSettings, 'eventDays'>,
  now: Date,
): Promise<void> {
  await db.prisma.delivery.deleteMany({
    where: {
      event: { expiresAt: { lt: after(now, -EXPIRED_PUSHES_KEPT_MS) } },
      // One that is not due yet waits for its device's hours.
      OR: [{ dueAt: null }, { dueAt: { lt: after(now, -DAY) } }],
      NOT: { receiver: { startsWith: 'webhook ' } },
    },
  });
  await db.prisma.recentPushes.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.prisma.subscription.deleteMany({
    where: { origin: 'public', activeAt: { lt: after(now, -IDLE_SUBSCRIPTIONS_KEPT_MS) } },
  });
  await dropEventsBefore(db, after(now, -eventDays * DAY));
}
