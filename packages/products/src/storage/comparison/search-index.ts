import { type Queryable, jsonb, sql } from '@mannerly/db';

export interface IndexedOffer {
  productId: number;
  sourceId: string;
  name: string | null;
  brand: string | null;
  mpn: string | null;
  gtin: string | null;
  forAdminOnly: boolean;
}

interface Entry {
  id: number;
  words: string[];
  stores: number;
  length: number;
}

export function offersToIndex(tx: Queryable, productIds: number[]): Promise<IndexedOffer[]> {
  return tx.query<IndexedOffer>(sql`
    SELECT product_id, source_id, offers.name, brand, mpn, gtin, restricted OR hidden_at IS NOT NULL AS for_admin_only
    FROM offers JOIN sources ON sources.id = source_id
    WHERE product_id = ANY(${productIds}) ORDER BY offers.id`);
}

/** A product with no entry among these leaves the index. Gives the words that the products had before. */
export async function replaceEntries(
  tx: Queryable,
  productIds: number[],
  entries: Entry[],
  vocabulary: string[],
): Promise<string[]> {
  const indexed = new Set(entries.map((entry) => entry.id));
  const former = await tx.query<{ word: string }>(sql`
    WITH emptied AS (
      DELETE FROM product_search WHERE product_id = ANY(${productIds.filter((id) => !indexed.has(id))})
    ), vocabulary AS (
      INSERT INTO search_words SELECT unnest(${vocabulary}::text[]) ON CONFLICT DO NOTHING
    ), rewritten AS (
      INSERT INTO product_search (product_id, words, stores, title_length)
      SELECT id, array_to_tsvector(words), stores, length
      FROM jsonb_to_recordset(${jsonb(entries)}) AS entry(id bigint, words text[], stores int, length int)
      ON CONFLICT (product_id) DO UPDATE
      SET words = excluded.words, stores = excluded.stores, title_length = excluded.title_length
    )
    SELECT DISTINCT unnest(tsvector_to_array(words)) AS word FROM product_search WHERE product_id = ANY(${productIds})`);

  return former.map(({ word }) => word);
}

/** Deletes those of the words that no product has, with or without `mark` before them. */
export async function deleteUnusedWords(tx: Queryable, words: string[], mark: string): Promise<void> {
  // Materialised, or the planner would scan every product in the hope of an early hit.
  await tx.query(sql`
    DELETE FROM search_words WHERE word = ANY(${words}) AND NOT EXISTS (
      WITH holders AS MATERIALIZED (
        SELECT FROM product_search WHERE words @@ (quote_literal(word) || '|' || quote_literal(${mark} || word))::tsquery)
      SELECT FROM holders)`);
}
