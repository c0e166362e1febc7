import type { Prisma, Queryable } from '@mannerly/db';
import type { Change, SeenOffer } from './change.ts';
import { compareOffers, storeChanges } from './save-offers.ts';

export const HELD_PER_WRITE = 1000;

/** Stores the held readings of these offers as facts, where `isBelieved` says so. */
export async function believeHeld(
  tx: Queryable,
  sourceId: string,
  where: Prisma.OfferWhereInput,
  isBelieved: (change: Change) => boolean,
  now: Date,
): Promise<void> {
  for (let lastId = 0n; ;) {
    const rows = await tx.prisma.offer.findMany({
      where: { heldAt: { not: null }, AND: where, sourceId, id: { gt: lastId } },
      select: { id: true, held: true, heldAt: true, withdrawnAt: true },
      orderBy: { id: 'asc' },
      take: HELD_PER_WRITE,
    });
    const readings = rows
      .filter(({ heldAt, withdrawnAt }) => !withdrawnAt || heldAt! > withdrawnAt)
      .map((row) => row.held as unknown as SeenOffer);
    const changes = await compareOffers(tx, sourceId, readings, now);

    await storeChanges(tx, sourceId, changes.filter(isBelieved), () => false, now);
    if (rows.length < HELD_PER_WRITE) return;
    lastId = rows.at(-1)!.id;
  }
}
