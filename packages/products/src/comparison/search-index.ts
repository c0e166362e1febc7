import { groupBy } from '@mannerly/platform';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { indexedWords, searchWords } from './search-words.ts';

/** Marks the products that several stores sell, so that a broad search can fetch those first. No word has a `_`. */
export const COMPARED = '_compared';

/** Stands before a word that only restricted offers have, so that no public query can spell it. */
export const RESTRICTED = '~';

const MOST_WORDS = 200;

type Member = Record<'name' | 'brand' | 'mpn' | 'gtin', string | null> & {
  productId: number;
  sourceId: string;
  restricted: boolean;
};

const unmarked = (word: string) => word.replace(RESTRICTED, '');
const isSpellable = (word: string) => /^\p{L}{3}/u.test(word);

/** Of these words, forgets those that no product has any more. */
export async function forgetWords(tx: Queryable, words: string[]): Promise<void> {
  if (words.length === 0) return;

  // Materialised, or the planner would scan every product in the hope of an early hit.
  await tx.query(sql`
    DELETE FROM search_words WHERE word = ANY(${words}) AND NOT EXISTS (
      WITH holders AS MATERIALIZED (SELECT FROM product_search 
        WHERE words @@ (quote_literal(word) || '|' || quote_literal(${RESTRICTED} || word))::tsquery)
      SELECT FROM holders)`);
}

/** A restricted offer neither finds a product for the public nor moves it up the list. */
function entryOf(offers: Member[]) {
  const open = offers.filter((offer) => !offer.restricted);
  const openWords = new Set(indexedWords(open));
  const words = [...new Set([...openWords, ...indexedWords(offers.filter((offer) => offer.restricted))])]
    .slice(0, MOST_WORDS)
    .map((word) => (openWords.has(word) ? word : RESTRICTED + word));

  const ranking = open.length > 0 ? open : offers;
  const stores = new Set(ranking.map((offer) => offer.sourceId)).size;
  const length = Math.min(
    ...[...new Set(ranking.map(({ name }) => name ?? ''))].map((name) => searchWords(name).length),
  );

  return { stores, length, words: stores > 1 ? [COMPARED, ...words] : words };
}

/** Rewrites what finds these products, from the offers that they have now. Gives the words that they have lost. */
export async function rewriteEntries(tx: Queryable, productIds: number[]): Promise<string[]> {
  const members = await tx.query<Member>(sql`
    SELECT product_id, source_id, offers.name, brand, mpn, gtin, restricted
    FROM offers JOIN sources ON sources.id = source_id
    WHERE product_id = ANY(${productIds}) ORDER BY offers.id`);

  const entries = [...groupBy(members, (offer) => offer.productId)].map(([id, offers]) => ({
    id,
    ...entryOf(offers),
  }));

  const indexed = new Set(entries.map((entry) => entry.id));
  const spellable = new Set(entries.flatMap((entry) => entry.words.map(unmarked)).filter(isSpellable));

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

  return former.map(({ word }) => unmarked(word)).filter((word) => isSpellable(word) && !spellable.has(word));
}

export async function indexProducts(tx: Queryable, productIds: number[]): Promise<void> {
  await forgetWords(tx, await rewriteEntries(tx, productIds));
}
