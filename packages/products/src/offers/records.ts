import type { Prisma, Queryable } from '@mannerly/db';
import { stoppedSourceIds } from '@mannerly/polling';
import { recordMaker, selectOf } from '@mannerly/text/records';
import { type StoredOffer, type StoredPrice, offerRecord, priceRecord } from './fields.ts';

export interface RecordFilter {
  since?: Date;
  source?: string;
}

const ROWS_PER_QUERY = 2000;

const toOffer = recordMaker(offerRecord);
const toPrice = recordMaker(priceRecord);

/** A batch at a time, without hidden offers and the stores whose owner stopped us. */
async function* offersWhere(
  db: Queryable,
  source: string | undefined,
  where: Prisma.OfferWhereInput,
  select: Prisma.OfferSelect,
) {
  const stores = await db.prisma.source.findMany({
    where: { kind: 'store', id: source },
    select: { id: true, licence: true },
  });
  const licences = new Map(stores.map(({ id, licence }) => [id, licence]));
  const sourceId = { equals: source, notIn: await stoppedSourceIds(db) };

  for (let lastId = 0n; ;) {
    const rows = await db.prisma.offer.findMany({
      where: { ...where, sourceId, hiddenAt: null, id: { gt: lastId } },
      select: { ...select, id: true, sourceId: true },
      orderBy: { id: 'asc' },
      take: ROWS_PER_QUERY,
    });

    yield rows.map((row) =>
      Object.assign(row, { source: row.sourceId, licence: licences.get(row.sourceId) }),
    );
    if (rows.length < ROWS_PER_QUERY) return;
    lastId = rows.at(-1)!.id;
  }
}

/** The offers on sale, a batch at a time. */
export async function* storedOffers(
  db: Queryable,
  { since, source }: RecordFilter,
): AsyncGenerator<StoredOffer[]> {
  const select = selectOf(offerRecord.omit({ source: true, licence: true }));

  for await (const offers of offersWhere(db, source, { withdrawnAt: null, seenAt: { gte: since } }, select))
    yield offers.map(toOffer);
}

/** Price history, that of withdrawn offers included, by offer and then by time. Struck prices are left out. */
export async function* storedPrices(
  db: Queryable,
  { since, source }: RecordFilter,
): AsyncGenerator<StoredPrice[]> {
  const select = { productId: true, url: true, name: true, seenAt: true };

  for await (const batch of offersWhere(db, source, { seenAt: { gte: since } }, select)) {
    const offers = new Map(batch.map((offer) => [offer.id, offer]));

    for (let last = { offerId: 0n, since: new Date(0) }; ;) {
      const rows = await db.prisma.price.findMany({
        where: {
          offerId: { in: [...offers.keys()].filter((id) => id >= last.offerId) },
          NOT: { offerId: last.offerId, since: { lte: last.since } },
          since: { gte: since },
          struckAt: null,
        },
        orderBy: [{ offerId: 'asc' }, { since: 'asc' }],
        take: 5 * ROWS_PER_QUERY,
      });

      yield rows.map((row) => {
        const { source, licence, productId, url, name, seenAt } = offers.get(row.offerId)!;

        return toPrice(
          Object.assign(row, { source, licence, productId, url, name, until: row.until ?? seenAt }),
        );
      });
      if (rows.length < 5 * ROWS_PER_QUERY) break;
      last = rows.at(-1)!;
    }
  }
}
