import { type Queryable, sql } from '@mannerly/db';

/** What Postgres's Turkish and English stemmers make of each word. */
export async function stemsOf(db: Queryable, words: string[]): Promise<Map<string, string[]>> {
  const rows = await db.query<{ word: string; stems: string[] }>(sql`
    SELECT word, ts_lexize('turkish_stem', word) || ts_lexize('english_stem', word) AS stems
    FROM unnest(${words}::text[]) AS word`);

  return new Map(rows.map(({ word, stems }) => [word, stems]));
}

/** Those of thousands of guesses that are indexed words. */
export async function knownWords(db: Queryable, guesses: string[]): Promise<Set<string>> {
  const rows = await db.query<{ word: string }>(sql`
    SELECT guess AS word FROM unnest(${guesses}::text[]) AS guess WHERE (SELECT true FROM search_words WHERE word = guess)`);

  return new Set(rows.map((row) => row.word));
}

/** For each start, up to `most` of the longer words that begin with it. */
export async function wordsBeginning(
  db: Queryable,
  starts: string[],
  most: number,
): Promise<Map<string, string[]>> {
  const rows = await db.query<{ start: string; words: string[] }>(sql`
    SELECT start, ARRAY(
      SELECT word FROM search_words WHERE word > start AND word < start || chr(1114111) ORDER BY word LIMIT ${most}) AS words
    FROM unnest(${starts}::text[]) AS start`);

  return new Map(rows.map(({ start, words }) => [start, words]));
}

export async function addWords(tx: Queryable, words: string[]): Promise<void> {
  await tx.query(sql`INSERT INTO search_words SELECT unnest(${words}::text[]) ON CONFLICT DO NOTHING`);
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
