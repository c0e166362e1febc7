// Matches that the matcher nearly made, for the operator to accept or refuse.
import type { Db, Queryable } from '@mannerly/db';
import { openNearMatches } from '../storage/comparison/near-matches.ts';
import type { NearMatch } from './answers.ts';
import { mergeWithin, whileGrouping } from './regroup.ts';
import { shownOffers } from './shown-offers.ts';

/** The likeliest first. */
export async function listNearMatches(db: Queryable, limit: number, now: Date): Promise<NearMatch[]> {
  const rows = await openNearMatches(db, limit);
  const products = await shownOffers(
    db,
    rows.flatMap((row) => row.productIds),
    { now, admin: true },
  );
  const offers = new Map([...products.values()].flat().map((offer) => [offer.id, offer]));

  return rows.flatMap(({ offerId, otherId, chance }) => {
    const [offer, other] = [offers.get(offerId), offers.get(otherId)];

    return offer && other ? { chance, offer, other } : [];
  });
}

/**
 * Accepting merges the offer's product into the other's. Either way the matcher never moves the two offers again.
 * False if they are not in the queue.
 */
export function decideNearMatch(
  db: Db,
  offerId: number,
  otherId: number,
  same: boolean,
  now: Date,
): Promise<boolean> {
  return whileGrouping(db, async (tx) => {
    const { count } = await tx.prisma.nearMatch.deleteMany({ where: { offerId, otherId } });
    if (count === 0) return false;

    const offers = await tx.prisma.offer.updateManyAndReturn({
      where: { id: { in: [offerId, otherId] } },
      data: { pinned: true },
      select: { id: true, productId: true },
    });
    if (offers.length < 2) return false;

    const productOf = (id: number) => Number(offers.find((offer) => Number(offer.id) === id)!.productId);
    if (same) await mergeWithin(tx, productOf(offerId), productOf(otherId), now);

    return true;
  });
}
