// What the operator can do about a wrong offer or price. Both can be undone, and neither stops the offer being read.
import type { Db } from '@mannerly/db';
import { whileGrouping } from './regroup.ts';
import { indexProducts } from './search-index.ts';

/** Hides an offer and its history from shoppers, or with null shows it again. False if there is no such offer. */
export function setHidden(db: Db, offerId: number, hiddenAt: Date | null): Promise<boolean> {
  return whileGrouping(db, async (tx) => {
    const [offer] = await tx.prisma.offer.updateManyAndReturn({
      where: { id: offerId },
      data: { hiddenAt },
      select: { productId: true },
    });
    if (offer) await indexProducts(tx, [Number(offer.productId)]);

    return offer !== undefined;
  });
}

/**
 * Strikes the price that an offer had from `since`, or with null restores it. Where only the stock changed, the rows
 * before and after it hold the same price, so they go with it. False if there is no such price.
 */
export function setStruck(db: Db, offerId: number, since: Date, struckAt: Date | null): Promise<boolean> {
  return db.transaction(async (tx) => {
    const rows = await tx.prisma.price.findMany({
      where: { offerId },
      select: { since: true, price: true, currency: true },
      orderBy: { since: 'asc' },
    });
    const wrong = rows.find((row) => row.since.getTime() === since.getTime());
    if (!wrong?.price) return false;

    const others = rows.filter((row) => row.currency !== wrong.currency || !row.price?.equals(wrong.price!));
    const between = {
      gt: others.findLast((row) => row.since < since)?.since,
      lt: others.find((row) => row.since > since)?.since,
    };
    await tx.prisma.price.updateMany({ where: { offerId, since: between }, data: { struckAt } });

    return true;
  });
}
