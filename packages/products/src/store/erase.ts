import { type Db, type Queryable, type Sql, lock, sql } from '@mannerly/db';
import { keepGaps } from '@mannerly/polling';
import { GROUPING_LOCK } from '../comparison/regroup.ts';
import { forgetWords, rewriteEntries } from '../comparison/search-index.ts';
import { soonestVisit } from '../crawl/revisit.ts';

const BATCH = 1000;

/** Adds the words that their products have lost to `lost`. */
async function eraseOffers(tx: Queryable, which: Sql, lost: Set<string>): Promise<number> {
  await lock(tx, GROUPING_LOCK);

  const offers = await tx.query<{ id: number; productId: number }>(
    sql`DELETE FROM offers WHERE ${which} RETURNING id, product_id`,
  );

  await tx.query(sql`DELETE FROM match_keys WHERE offer_id = ANY(${offers.map((offer) => offer.id)})`);
  for (const word of await rewriteEntries(tx, [...new Set(offers.map((offer) => offer.productId))]))
    lost.add(word);

  return offers.length;
}

/** With their offers, or a store that is resumed half-way would find those pages unchanged and store nothing. */
async function erasePages(tx: Queryable, sourceId: string, lost: Set<string>, now: Date): Promise<number> {
  const pages = await tx.query<{ id: number }>(
    sql`SELECT id FROM pages WHERE source_id = ${sourceId} LIMIT ${BATCH}`,
  );
  const ids = pages.map((page) => page.id);

  await eraseOffers(tx, sql`page_id = ANY(${ids})`, lost);
  await keepGaps(tx, sql`SELECT url, ${soonestVisit(now)} FROM pages WHERE id = ANY(${ids})`, now);
  await tx.query(sql`DELETE FROM listings WHERE page_id = ANY(${ids})`);
  await tx.query(sql`DELETE FROM redirects WHERE page_id = ANY(${ids})`);
  await tx.query(sql`DELETE FROM pages WHERE id = ANY(${ids})`);

  return ids.length;
}

/** In short transactions, because the embedded database has one connection. Other stores' offers keep their products. */
export async function eraseStore(db: Db, sourceId: string, now: Date): Promise<void> {
  const lost = new Set<string>();
  const someOffers = sql`id = ANY(ARRAY(SELECT id FROM offers WHERE source_id = ${sourceId} LIMIT ${BATCH}))`;

  while (await db.transaction((tx) => erasePages(tx, sourceId, lost, now)));
  while (await db.transaction((tx) => eraseOffers(tx, someOffers, lost)));

  // Once, since looking for a common word after every batch grows with the square of the store's size.
  // Each look would also read the index's whole list of pending entries.
  await db.query(sql`SELECT gin_clean_pending_list('product_search_words_idx')`);

  for (const words = [...lost]; words.length > 0;) {
    const some = words.splice(-BATCH);

    await db.transaction(async (tx) => {
      await lock(tx, GROUPING_LOCK);
      await forgetWords(tx, some);
    });
  }
}
