// What the operator can do about a wrong offer, price or description. Each can be undone, and none stops an offer being read.
import type { Db } from '@mannerly/db';
import { existingCategory } from './categories/editing.ts';
import { whileGrouping } from './regroup.ts';
import { indexProducts } from './search/indexing.ts';

/** Hides an offer and its history from shoppers, or shows it again. False if there is no such offer. */
export function setHidden(db: Db, offerId: number, hidden: boolean, now: Date): Promise<boolean> {
  return whileGrouping(db, async (tx) => {
    const [offer] = await tx.prisma.offer.updateManyAndReturn({
      where: { id: offerId },
      data: { hiddenAt: hidden ? now : null },
      select: { productId: true },
    });
    if (offer) await indexProducts(tx, [Number(offer.productId)], now);

    return offer !== undefined;
  });
}

/**
 * Strikes the price that an offer had from `since`, or restores it. Where only the stock changed, the rows
 * before and after it hold the same price, so they go with it. False if there is no such price.
 */
export function setStruck(
  db: Db,
  offerId: number,
  since: Date,
  struck: boolean,
  now: Date,
): Promise<boolean> {
  return whileGrouping(db, async (tx) => {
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
    await tx.prisma.price.updateMany({
      where: { offerId, since: between },
      data: { struckAt: struck ? now : null },
    });

    const { productId } = await tx.prisma.offer.findUniqueOrThrow({
      where: { id: offerId },
      select: { productId: true },
    });
    await indexProducts(tx, [Number(productId)], now);

    return true;
  });
}

type ProductEdit = { name?: string | null; image?: string | null; categoryId?: number | null };

/** Sets the given fields in place of what the offers say. Null gives a field back to them. */
export function editProduct(db: Db, productId: number, edit: ProductEdit, now: Date): Promise<void> {
  return whileGrouping(db, async (tx) => {
    if (edit.categoryId) await existingCategory(tx, edit.categoryId);

    await tx.prisma.productEdit.upsert({
      where: { productId },
      create: { productId, ...edit },
      update: edit,
    });
    await indexProducts(tx, [productId], now);
  });
}
