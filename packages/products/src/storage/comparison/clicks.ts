import { type Queryable, sql } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';
import type { ClicksAnswer, StoredClicks } from '../../comparison/clicks.ts';

export async function addClick(db: Queryable, offerId: number, day: string): Promise<void> {
  await db.query(sql`
    INSERT INTO offer_clicks (offer_id, day, clicks)
    SELECT offers.id, ${day}::date, 1 FROM offers JOIN sources ON sources.id = source_id
    WHERE offers.id = ${offerId} AND hidden_at IS NULL AND NOT restricted AND source_id NOT IN ${STOPPED_SOURCES}
    ON CONFLICT (offer_id, day) DO UPDATE SET clicks = offer_clicks.clicks + 1`);
}

export async function sumClicks(
  db: Queryable,
  sources: string[] | null,
  firstDay: string,
): Promise<ClicksAnswer> {
  const [row] = await db.query<ClicksAnswer>(sql`
    WITH counted AS (
      SELECT day, clicks, offer_id, product_id, offers.name, source_id AS source, sources.name AS store
      FROM offer_clicks JOIN offers ON offers.id = offer_id JOIN sources ON sources.id = source_id
      WHERE day >= ${firstDay}::date AND (${sources}::text[] IS NULL OR source_id = ANY(${sources}))
    )
    SELECT
      (SELECT coalesce(json_agg(sums), '[]') FROM (
        SELECT source, store, sum(clicks) AS clicks FROM counted GROUP BY 1, 2 ORDER BY 3 DESC, 1) AS sums) AS stores,
      (SELECT coalesce(json_agg(sums), '[]') FROM (
        SELECT day, sum(clicks) AS clicks FROM counted GROUP BY 1 ORDER BY 1) AS sums) AS days,
      (SELECT coalesce(json_agg(sums), '[]') FROM (
        SELECT offer_id AS "offerId", product_id AS "productId", name, source, sum(clicks) AS clicks
        FROM counted GROUP BY 1, 2, 3, 4 ORDER BY 5 DESC, 1 LIMIT 50) AS sums) AS offers`);

  return row!;
}

export function clickRowsAfter(
  db: Queryable,
  last: { offerId: number; day: string },
  { source, firstDay, limit }: { source: string | null; firstDay: string; limit: number },
): Promise<StoredClicks[]> {
  return db.query<StoredClicks>(sql`
    SELECT day, source_id AS source, offer_id, product_id, offers.name, url, clicks, licence
    FROM offer_clicks JOIN offers ON offers.id = offer_id JOIN sources ON sources.id = source_id
    WHERE (offer_id, day) > (${last.offerId}::bigint, ${last.day}::date) AND day >= ${firstDay}::date
      AND (${source}::text IS NULL OR source_id = ${source}) AND source_id NOT IN ${STOPPED_SOURCES}
    ORDER BY offer_id, day LIMIT ${limit}`);
}
