import { DAY, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { hostConduct, hostOf } from '@mannerly/fetcher';
import { clickTotals } from '@mannerly/products';
import type { MerchantLink } from './links.ts';
import { requestsOf } from './requests.ts';

export const RECORD_DAYS = 7;
export const CLICK_DAYS = 30;
const OFFERS_PER_PAGE = 25;

/** The offers that shoppers see, after the one with this id. Restricted ones are for the admin alone. */
async function listedOffers(db: Queryable, sourceIds: string[], afterId: bigint) {
  const where = { sourceId: { in: sourceIds }, hiddenAt: null, withdrawnAt: null };
  const rows = await db.prisma.offer.findMany({
    where: { ...where, id: { gt: afterId } },
    select: { id: true, productId: true, name: true, url: true, price: true, currency: true, seenAt: true },
    orderBy: { id: 'asc' },
    take: OFFERS_PER_PAGE + 1,
  });
  const shown = rows
    .slice(0, OFFERS_PER_PAGE)
    .map((row) => ({ ...row, price: row.price?.toString() ?? null }));

  return {
    count: await db.prisma.offer.count({ where }),
    shown,
    next: rows.length > OFFERS_PER_PAGE ? shown.at(-1)!.id : null,
  };
}

/** All that a merchant's private page shows. */
export async function shopRecord(db: Queryable, link: MerchantLink, now: Date, afterOfferId = 0n) {
  const host = hostOf(link.origin);
  const conduct = await hostConduct(db, host, after(now, -RECORD_DAYS * DAY));
  const stores = await db.prisma.source.findMany({
    where: { host, kind: 'store', restricted: false },
    select: { id: true },
  });
  const storeIds = stores.map(({ id }) => id);

  return {
    conduct,
    storeIds,
    feeds: await db.prisma.feed.findMany({
      where: { sourceId: { in: storeIds }, role: 'catalog', active: true },
      select: { succeededAt: true, failures: true },
    }),
    offers: await listedOffers(db, conduct.stopped ? [] : storeIds, afterOfferId),
    clicks: await clickTotals(db, storeIds, CLICK_DAYS, now),
    requests: await requestsOf(db, link),
  };
}

export type ShopRecord = Awaited<ReturnType<typeof shopRecord>>;
