import { watchedTopicsUnder } from '@mannerly/alerts';
import { type Db, lock, sql } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { soonestVisit } from '../crawl/revisit.ts';
import { GROUPING_LOCK, followMergedProducts } from './regroup.ts';
import { ALL_PRODUCT_TOPICS, productInTopic } from './topics.ts';

/** Puts the pages of products that someone follows at the head of their store's line, and takes the others off it. */
export function rankWatchedPages(db: Db, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    await lock(tx, GROUPING_LOCK);

    const topics = await watchedTopicsUnder(tx, ALL_PRODUCT_TOPICS);
    await followMergedProducts(tx, topics);

    const hosts = await tx.query<{ host: string }>(sql`
      WITH watched AS (
        SELECT page_id FROM offers WHERE page_id IS NOT NULL AND product_id = ANY(ARRAY(
          SELECT coalesce(merged_into, id) FROM products WHERE id = ANY(${topics.map(productInTopic)})))
      ), forgotten AS (
        UPDATE pages SET rank = 0 WHERE id = ANY(ARRAY(
          SELECT unnest(ARRAY(SELECT id FROM pages WHERE source_id = stores.source_id AND rank = -1)) FROM stores
          EXCEPT SELECT page_id FROM watched))
      ), raised AS (
        UPDATE pages
        SET rank = -1, due_at = CASE WHEN outcome = 'product' THEN least(due_at, ${soonestVisit(now)}) ELSE due_at END
        WHERE id = ANY(ARRAY(SELECT page_id FROM watched)) AND rank >= 0
        RETURNING source_id
      )
      SELECT DISTINCT host FROM sources WHERE id IN (SELECT source_id FROM raised)`);

    await wakeLanes(
      tx,
      hosts.map(({ host }) => ({ host, kind: 'crawl' })),
      now,
    );
  });
}
