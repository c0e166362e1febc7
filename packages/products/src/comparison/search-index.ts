import { groupBy } from '@mannerly/config';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { indexedWords, searchWords } from './search-words.ts';

/** Marks the products that several stores sell, so that a broad search can fetch those first. No word has a `_`. */
export const COMPARED = '_compared';

const MOST_WORDS = 200;

type Member = Record<'name' | 'brand' | 'mpn' | 'gtin', string | null> & {
  productId: number;
  sourceId: string;
};

const isSpellable = (word: string) => /^\p{L}{3}/u.test(word);

/** Of these words, forgets those that no product has any more. */
async function forgetWords(tx: Queryable, words: string[]): Promise<void> {
  if (words.length === 0) return;

  // Materialised, or the planner would scan every product in the hope of an early hit.
  await tx.query(sql`
    DELETE FROM search_words WHERE word = ANY(${words}) AND NOT EXISTS (
      WITH holders AS MATERIALIZED (SELECT FROM product_search WHERE words @@ quote_literal(word)::tsquery)
      SELECT FROM holders)`);
}

/** Rewrites what finds these products, from the offers that they have now. */
export async function indexProducts(tx: Queryable, productIds: number[]): Promise<void> {
  const members = await tx.query<Member>(sql`
    SELECT product_id, source_id, name, brand, mpn, gtin FROM offers
    WHERE product_id = ANY(${productIds}) ORDER BY id`);

  const entries = [...groupBy(members, (offer) => offer.productId)].map(([id, offers]) => {
    const stores = new Set(offers.map((offer) => offer.sourceId)).size;
    const words = [...new Set(offers.flatMap(indexedWords))].slice(0, MOST_WORDS);
    const length = Math.min(...offers.map((offer) => searchWords(offer.name ?? '').length));

    return { id, stores, length, words: stores > 1 ? [COMPARED, ...words] : words };
  });

  const indexed = new Set(entries.map((entry) => entry.id));
  const spellable = new Set(entries.flatMap((entry) => entry.words).filter(isSpellable));

  const former = await tx.query<{ word: string }>(sql`
    WITH emptied AS (
      DELETE FROM product_search WHERE product_id = ANY(${productIds.filter((id) => !indexed.has(id))})
    ), vocabulary AS (
      INSERT INTO search_words SELECT unnest(${[...spellable]}::text[]) ON CONFLICT DO NOTHING
    ), rewritten AS (
      INSERT INTO product_search (product_id, words, stores, title_length)
      SELECT id, array_to_tsvector(words), stores, length
      FROM jsonb_to_recordset(${jsonb(entries)}) AS entry(id bigint, words text[], stores int, length int)
      ON CONFLICT (product_id) DO UPDATE
      SET words = excluded.words, stores = excluded.stores, title_length = excluded.title_length
    )
    SELECT DISTINCT unnest(tsvector_to_array(words)) AS word FROM product_search WHERE product_id = ANY(${productIds})`);

  await forgetWords(
    tx,
    former.map(({ word }) => word).filter((word) => isSpellable(word) && !spellable.has(word)),
  );
}
