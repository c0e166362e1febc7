import { InputError } from '@mannerly/platform';
import type { Db, Prisma, Queryable } from '@mannerly/db';
import type { EventAction, StoredEvent } from '../event.ts';
import { countOpenDeliveries, dropOvertaken } from '../storage/open-deliveries.ts';
import { lockOutbox } from '../storage/outbox.ts';
import { type ChannelName, channelOf } from '../subscriptions/addresses.ts';
import { receiverProblems } from './health.ts';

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

type Where = Prisma.DeliveryWhereInput;

const IN_STATE: Record<DeliveryState, Where> = {
  waiting: { dueAt: { not: null }, attempts: 0 },
  retrying: { dueAt: { not: null }, attempts: { gt: 0 } },
  dead: { dueAt: null },
};

function matching({ eventId, subscriptionId }: DeliveryFilter, state?: DeliveryState): Where {
  return { subscriptionId, ...(eventId && { event: { id: eventId } }), ...(state && IN_STATE[state]) };
}

function before(cursor: string): Where {
  const [, digits, id] = /^(\d{1,15})\.([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/.exec(cursor) ?? [];
  if (!id) throw new InputError(`"after" must be the previous answer's "next".`);
  const position = Number(digits);

  return {
    position: { lte: position },
    OR: [{ position: { lt: position } }, { subscriptionId: { lt: id } }],
  };
}

/** Newest first. */
export async function listDeliveries(
  db: Queryable,
  filter: DeliveryFilter & { state?: DeliveryState; limit: number; after?: string },
): Promise<Delivery[]> {
  const rows = await db.prisma.delivery.findMany({
    where: { AND: [matching(filter, filter.state), filter.after ? before(filter.after) : {}] },
    include: { event: { select: { id: true, type: true, action: true, push: true, createdAt: true } } },
    orderBy: [{ position: 'desc' }, { subscriptionId: 'desc' }],
    take: filter.limit,
  });

  return rows.map(({ position, subscriptionId, receiver, attempts, problem, dueAt, event }) => ({
    eventId: event.id,
    subscriptionId,
    state: dueAt ? (attempts > 0 ? 'retrying' : 'waiting') : 'dead',
    type: event.type as Delivery['type'],
    action: event.action as EventAction,
    title: (event.push as { title: string }).title,
    channel: channelOf(receiver),
    receiver,
    attempts,
    problem,
    dueAt,
    createdAt: event.createdAt,
    cursor: `${position}.${subscriptionId}`,
  }));
}

export interface DeliverySummary {
  /** What has not arrived yet. */
  open: { receiver: string; state: DeliveryState; count: number }[];
  /** Since the database was made. */
  totals: { channel: ChannelName; outcome: string; total: number }[];
  /** Webhooks and push services that need the operator, in words. */
  problems: string[];
}

export async function summariseDeliveries(db: Queryable): Promise<DeliverySummary> {
  const totals = await db.prisma.deliveryCount.findMany({
    orderBy: [{ channel: 'asc' }, { outcome: 'asc' }],
  });

  return {
    open: await countOpenDeliveries(db),
    totals: totals.map((row) => ({ ...row, channel: row.channel as ChannelName, total: Number(row.total) })),
    problems: await receiverProblems(db),
  };
}

export interface Replay {
  replayed: number;
  /** Dropped, because a newer state of their subject has gone ahead of them. */
  replaced: number;
  /** Pushes that were dropped, because they are too old to be news. */
  expired: number;
}

/** Tries dead letters afresh, with their old ids, and switches their subscriptions back on. */
export function replayDeadLetters(db: Db, filter: DeliveryFilter, now: Date): Promise<Replay> {
  const dead = matching(filter, 'dead');
  const isExpiredPush = { event: { expiresAt: { lte: now } }, subscription: { channel: { not: 'webhook' } } };

  return db.transaction(async (tx) => {
    await lockOutbox(tx);
    await tx.prisma.subscription.updateMany({
      where: { offReason: { not: null }, deliveries: { some: dead } },
      data: { offReason: null },
    });

    const replaced = await dropOvertaken(tx, filter);
    const expired = await tx.prisma.delivery.deleteMany({ where: { AND: [dead, isExpiredPush] } });
    const replayed = await tx.prisma.delivery.updateMany({ where: dead, data: { dueAt: now, attempts: 0 } });

    return { replayed: replayed.count, replaced, expired: expired.count };
  });
}

/** Ends the wait of deliveries that are being retried. Those whose receiver asked for a pause go on waiting. */
export async function sendNow(
  db: Queryable,
  filter: DeliveryFilter,
  now: Date,
): Promise<{ due: number; paused: number }> {
  const retrying = matching(filter, 'retrying');
  const due = await db.prisma.delivery.updateMany({
    where: { ...retrying, subscription: { OR: [{ pausedUntil: null }, { pausedUntil: { lte: now } }] } },
    data: { dueAt: now },
  });
  const paused = await db.prisma.delivery.count({
    where: { ...retrying, subscription: { pausedUntil: { gt: now } } },
  });

  return { due: due.count, paused };
}
