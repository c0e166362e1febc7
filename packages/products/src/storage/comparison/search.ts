import { type Queryable, prepared, sql } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';

const FIRST_ROWS = 6000;
const MOST_ENDINGS = 12;

export interface Wish {
  tsquery: string;
  admin: boolean;
  limit: number;
}

interface Found {
  productId: number;
  stores: number;
  titleLength: number;
}

/**
 * Whether the product `found` has an offer on sale that `asker` may see. A subquery with a limit, so that the planner
 * cannot turn it into a join over all offers.
 */
const IS_ON_SALE = sql`(
  SELECT true FROM offers JOIN sources ON sources.id = source_id
  WHERE offers.product_id = found.product_id AND withdrawn_at IS NULL AND source_id NOT IN ${STOPPED_SOURCES}
    AND (asker.admin OR NOT restricted AND hidden_at IS NULL)
  LIMIT 1)`;

export function matchingAnywhere(db: Queryable, { tsquery, admin, limit }: Wish): Promise<Found[]> {
  // Planned apart from the limit and without sight of the words, this uses the index. A scan that hopes to fill the
  // limit early reads the whole table when two common words never occur together.
  return db.query<Found>(prepared`
    WITH found AS MATERIALIZED (
      SELECT product_id, stores, title_length FROM product_search WHERE words @@ (SELECT ${tsquery}::tsquery)
    )
    SELECT found.* FROM found, (SELECT ${admin}::boolean AS admin) AS asker WHERE ${IS_ON_SALE} LIMIT ${limit}`);
}

/** Reads the oldest few thousand products, without the index. */
export function matchingAmongFirst(db: Queryable, { tsquery, admin, limit }: Wish): Promise<Found[]> {
  return db.query<Found>(sql`
    WITH found AS MATERIALIZED (
      SELECT product_id, stores, title_length
      FROM (SELECT * FROM product_search ORDER BY product_id LIMIT ${FIRST_ROWS}) AS first_rows
      WHERE words @@ (SELECT ${tsquery}::tsquery)
    )
    SELECT found.* FROM found, (SELECT ${admin}::boolean AS admin) AS asker WHERE ${IS_ON_SALE} LIMIT ${limit}`);
}

/** The products that the most stores sell. */
export async function mostCompared(db: Queryable, admin: boolean, limit: number): Promise<number[]> {
  const rows = await db.query<{ productId: number }>(sql`
    SELECT product_id FROM product_search AS found, (SELECT ${admin}::boolean AS admin) AS asker WHERE ${IS_ON_SALE}
    ORDER BY stores DESC, product_id DESC LIMIT ${limit}`);

  return rows.map((row) => row.productId);
}

/** For each word, some of the indexed words that begin with it. */
export async function longerWords(db: Queryable, words: string[]): Promise<string[][]> {
  const rows = await db.query<{ longer: string[] }>(sql`
    SELECT ARRAY(
      SELECT word FROM search_words
      WHERE length(typed) >= 3 AND word > typed AND word < typed || chr(1114111) ORDER BY word LIMIT ${MOST_ENDINGS}
    ) AS longer FROM unnest(${words}::text[]) WITH ORDINALITY AS given(typed, at) ORDER BY at`);

  return rows.map((row) => row.longer);
}

/** Those of thousands of guesses that are indexed words. */
export async function knownWords(db: Queryable, guesses: string[]): Promise<Set<string>> {
  const rows = await db.query<{ word: string }>(sql`
    SELECT guess AS word FROM unnest(${guesses}::text[]) AS guess WHERE (SELECT true FROM search_words WHERE word = guess)`);

  return new Set(rows.map((row) => row.word));
}
