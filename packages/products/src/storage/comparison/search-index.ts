import { type Queryable, jsonb, prepared, sql } from '@mannerly/db';

/** A row of `product_search`. */
export interface Entry {
  productId: number;
  audience: 'all' | 'public' | 'admin';
  currency: string;
  currencies: string[];
  words: string[];
  price: string | null;
  inStock: boolean;
  isNew: boolean;
  dropShare: number;
  rank: number;
  brand: string | null;
  brandKey: string | null;
  stores: string[];
  categories: number[];
  family: number | null;
  recheckAt: Date | null;
}

/** True for one entry of each public product, which is the one that its categories count. */
const IS_COUNTED = sql`audience <> 'admin' AND currency = coalesce(currencies[1], '')`;

/** Gives the words that they had, and their categories once for each product counted there. */
export async function deleteEntries(tx: Queryable, productIds: number[]) {
  const [row] = await tx.query<{ words: string[]; categories: number[] }>(sql`
    WITH deleted AS (
      DELETE FROM product_search WHERE product_id = ANY(${productIds}) RETURNING words, categories, ${IS_COUNTED} AS is_counted
    )
    SELECT to_json(ARRAY(SELECT DISTINCT unnest(tsvector_to_array(words)) FROM deleted)) AS words,
           to_json(ARRAY(SELECT unnest(categories) FROM deleted WHERE is_counted)) AS categories`);

  return row!;
}

/**
 * Gives their categories, once for each product counted there. A search's matches are mostly of a few categories, so
 * storing each category's entries side by side leaves it fewer pages to read.
 */
export async function insertEntries(tx: Queryable, entries: Entry[]): Promise<number[]> {
  const [row] = await tx.query<{ categories: number[] }>(sql`
    WITH inserted AS (
      INSERT INTO product_search (words, product_id, audience, currency, currencies, price, in_stock, is_new, drop_share,
                                  rank, brand, brand_key, stores, categories, family, recheck_at)
      SELECT array_to_tsvector(words), "productId", audience, currency, currencies, price, "inStock", "isNew", "dropShare",
             rank, brand, "brandKey", stores, categories, family, "recheckAt"
      FROM jsonb_to_recordset(${jsonb(entries)}) AS entry(
        words text[], "productId" bigint, audience text, currency text, currencies text[], price float8, "inStock" boolean,
        "isNew" boolean, "dropShare" float8, rank int, brand text, "brandKey" text, stores text[], categories int[],
        family int, "recheckAt" timestamptz)
      ORDER BY categories
      RETURNING categories, ${IS_COUNTED} AS is_counted
    )
    SELECT to_json(ARRAY(SELECT unnest(categories) FROM inserted WHERE is_counted)) AS categories`);

  return row!.categories;
}

export async function recountCategories(tx: Queryable, lost: number[], gained: number[]): Promise<void> {
  if (lost.length + gained.length === 0) return;

  await tx.query(sql`
    UPDATE categories SET product_count = product_count + change
    FROM (
      SELECT category, sum(one) AS change
      FROM (SELECT unnest(${lost}::int[]), -1 UNION ALL SELECT unnest(${gained}::int[]), 1) AS each(category, one) GROUP BY 1
    ) AS changes
    WHERE id = category AND change <> 0`);
}

/** From the top of the tree down. A product that is not on sale has none. */
export function categoriesOfProduct(
  db: Queryable,
  productId: number,
  admin: boolean,
): Promise<{ id: number; name: string }[]> {
  return db.query<{ id: number; name: string }>(prepared`
    SELECT id, name FROM unnest((
      SELECT categories FROM product_search
      WHERE product_id = ${productId} AND audience <> ${admin ? 'public' : 'admin'} LIMIT 1
    )) WITH ORDINALITY AS lineage(id, depth) JOIN categories USING (id) ORDER BY depth`);
}
