import type { Db, Prisma, Queryable } from '@mannerly/db';
import { whileGrouping } from '../comparison/regroup.ts';
import { forgetWords, rewriteEntries } from '../comparison/search/indexing.ts';
import { flushSearchIndex } from '../storage/store-rows.ts';
import { keepPageGaps } from '../storage/visit-times.ts';

const BATCH = 1000;

/** Adds the words that their products have lost to `lost`. */
async function eraseOffers(
  tx: Queryable,
  where: Prisma.OfferWhereInput,
  lost: Set<string>,
  now: Date,
): Promise<number> {
  const offers = await tx.prisma.offer.findMany({
    where,
    select: { id: true, productId: true },
    take: BATCH,
  });
  const ids = { in: offers.map((offer) => offer.id) };

  await tx.prisma.offer.deleteMany({ where: { id: ids } });
  await tx.prisma.matchKey.deleteMany({ where: { offerId: ids } });
  await tx.prisma.offerClicks.deleteMany({ where: { offerId: ids } });
  for (const word of await rewriteEntries(
    tx,
    [...new Set(offers.map((offer) => Number(offer.productId)))],
    now,
  ))
    lost.add(word);

  return offers.length;
}

/** With their offers, or a store that is resumed half-way would find those pages unchanged and store nothing. */
async function erasePages(tx: Queryable, sourceId: string, lost: Set<string>, now: Date): Promise<number> {
  const pages = await tx.prisma.page.findMany({ where: { sourceId }, select: { id: true }, take: BATCH });
  const ids = pages.map((page) => Number(page.id));
  const where = { pageId: { in: ids } };

  while ((await eraseOffers(tx, where, lost, now)) === BATCH);
  await keepPageGaps(tx, ids, now);
  await tx.prisma.listing.deleteMany({ where });
  await tx.prisma.redirect.deleteMany({ where });
  await tx.prisma.page.deleteMany({ where: { id: { in: ids } } });

  return ids.length;
}

/** In short transactions, because the embedded database has one connection. Other stores' offers keep their products. */
export async function eraseStore(db: Db, sourceId: string, now: Date): Promise<void> {
  const lost = new Set<string>();

  while (await whileGrouping(db, (tx) => erasePages(tx, sourceId, lost, now)));
  while (await whileGrouping(db, (tx) => eraseOffers(tx, { sourceId }, lost, now)));

  // Once, since looking for a common word after every batch grows with the square of the store's size.
  await flushSearchIndex(db);

  for (const words = [...lost]; words.length > 0;) {
    const some = words.splice(-BATCH);
    await whileGrouping(db, (tx) => forgetWords(tx, some));
  }
}
