import { type Db, type Queryable, lock, sql } from '@mannerly/db';
import { keepGaps } from '@mannerly/sources';
import { GROUPING_LOCK } from '../comparison/regroup.ts';
import { indexProducts } from '../comparison/search-index.ts';
import { soonestVisit } from '../crawl/revisit.ts';

const BATCH = 1000;

async function eraseOffers(tx: Queryable, sourceId: string): Promise<number> {
  await lock(tx, GROUPING_LOCK);

  const offers = await tx.query<{ id: number; productId: number }>(sql`
    DELETE FROM offers WHERE id = ANY(ARRAY(SELECT id FROM offers WHERE source_id = ${sourceId} LIMIT ${BATCH}))
    RETURNING id, product_id`);

  await tx.query(sql`DELETE FROM match_keys WHERE offer_id = ANY(${offers.map((offer) => offer.id)})`);
  await indexProducts(tx, [...new Set(offers.map((offer) => offer.productId))]);

  return offers.length;
}

async function erasePages(tx: Queryable, sourceId: string, now: Date): Promise<number> {
  const pages = await tx.query<{ id: number }>(
    sql`SELECT id FROM pages WHERE source_id = ${sourceId} LIMIT ${BATCH}`,
  );
  const ids = pages.map((page) => page.id);

  await keepGaps(tx, sql`SELECT url, ${soonestVisit(now)} FROM pages WHERE id = ANY(${ids})`, now);
  await tx.query(sql`DELETE FROM listings WHERE page_id = ANY(${ids})`);
  await tx.query(sql`DELETE FROM pages WHERE id = ANY(${ids})`);

  return ids.length;
}

/** In short transactions, because the embedded database has one connection. Other stores' offers keep their products. */
export async function eraseStore(db: Db, sourceId: string, now: Date): Promise<void> {
  while (await db.transaction((tx) => eraseOffers(tx, sourceId)));
  while (await db.transaction((tx) => erasePages(tx, sourceId, now)));
}
