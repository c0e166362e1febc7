import type { Queryable } from '@mannerly/db';
import type { Destination } from './addresses.ts';

/**
 * Gives a subscription a new address, and takes along what it has not received yet. What the old address said, such as
 * a pause, no longer holds. Dead letters stay dead until they are replayed.
 */
export async function moveSubscription(
  tx: Queryable,
  id: string,
  { address, destination, receiver }: Destination,
  now: Date,
): Promise<void> {
  const { subscription, delivery } = tx.prisma;

  const moved = await subscription.updateMany({
    where: { id, destination: { not: destination } },
    data: { destination, pausedUntil: null, offReason: null },
  });
  await subscription.update({ where: { id }, data: { address, receiver } });
  await delivery.updateMany({
    where: { subscriptionId: id, receiver: { not: receiver } },
    data: { receiver },
  });

  if (moved.count > 0)
    await delivery.updateMany({ where: { subscriptionId: id, dueAt: { gt: now } }, data: { dueAt: now } });
}
