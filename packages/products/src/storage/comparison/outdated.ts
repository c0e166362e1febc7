// The line of products whose entries in the search index must be written again.
import { type Queryable, sql } from '@mannerly/db';

const CAN_BE_LOCKED = sql`(SELECT true FROM products WHERE id = product_id FOR NO KEY UPDATE SKIP LOCKED)`;

export async function hasOutdatedProducts(db: Queryable, now: Date): Promise<boolean> {
  const [row] = await db.query<{ found: boolean | null }>(sql`
    SELECT (SELECT min(id) FROM outdated_products) IS NOT NULL OR (SELECT min(recheck_at) FROM product_search) <= ${now} AS found`);

  return row!.found === true;
}

/**
 * Takes the next products out of the line, and adds as many that time alone may have changed. Each is locked until the
 * transaction ends, and one that another worker holds is left for later.
 */
export async function claimOutdatedProducts(tx: Queryable, now: Date, limit: number): Promise<number[]> {
  const rows = await tx.query<{ productId: number }>(sql`
    WITH claimed AS (
      DELETE FROM outdated_products
      WHERE id = ANY(ARRAY(SELECT id FROM outdated_products WHERE ${CAN_BE_LOCKED} ORDER BY id LIMIT ${limit}))
      RETURNING product_id
    )
    SELECT product_id FROM claimed
    UNION ALL
    (SELECT product_id FROM product_search WHERE recheck_at <= ${now} AND ${CAN_BE_LOCKED} ORDER BY recheck_at LIMIT ${limit})`);

  return rows.map((row) => row.productId);
}

export async function outdateProducts(tx: Queryable, productIds: number[]): Promise<void> {
  await tx.query(sql`INSERT INTO outdated_products (product_id) SELECT unnest(${productIds}::bigint[])`);
}

export async function outdateProductsOfStores(tx: Queryable, sourceIds: string[]): Promise<void> {
  await tx.query(sql`
    INSERT INTO outdated_products (product_id) SELECT DISTINCT product_id FROM offers WHERE source_id = ANY(${sourceIds})`);
}

export async function outdateProductsWith(tx: Queryable, tsquery: string): Promise<void> {
  await tx.query(sql`
    INSERT INTO outdated_products (product_id) SELECT DISTINCT product_id FROM product_search WHERE words @@ ${tsquery}::tsquery`);
}
