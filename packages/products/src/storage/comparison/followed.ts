import { type Queryable, jsonb, sql } from '@mannerly/db';
import { soonestVisit } from '../visit-times.ts';

/** Puts these products' pages at the head of their stores' lines, and takes all others off. Gives the hosts that gained. */
export async function raisePagesOf(tx: Queryable, productIds: number[], now: Date): Promise<string[]> {
  const rows = await tx.query<{ host: string }>(sql`
    WITH watched AS (
      SELECT page_id FROM offers WHERE page_id IS NOT NULL AND product_id = ANY(${productIds})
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

  return rows.map((row) => row.host);
}

export interface FollowedPrices {
  productId: number;
  /** By currency. */
  prices: Record<string, { price: string; source: string }>;
  checkedAt: Date;
}

/** Keeps a row for just these products, and gives the rows that were checked longest ago. A new row has no prices. */
export async function followedPricesToCheck(
  tx: Queryable,
  productIds: number[],
  limit: number,
): Promise<FollowedPrices[]> {
  await tx.query(sql`
    WITH forgotten AS (DELETE FROM followed_prices WHERE product_id <> ALL(${productIds}))
    INSERT INTO followed_prices SELECT unnest(${productIds}::bigint[]), '{}', 'epoch' ON CONFLICT DO NOTHING`);
  const rows = await tx.prisma.followedPrices.findMany({ orderBy: { checkedAt: 'asc' }, take: limit });

  return rows.map((row) => ({ ...row, productId: Number(row.productId) }) as FollowedPrices);
}

export async function saveFollowedPrices(tx: Queryable, rows: FollowedPrices[]): Promise<void> {
  await tx.query(sql`
    UPDATE followed_prices SET prices = given.prices, checked_at = "checkedAt"
    FROM jsonb_to_recordset(${jsonb(rows)}) AS given("productId" bigint, prices jsonb, "checkedAt" timestamptz)
    WHERE product_id = "productId"`);
}
