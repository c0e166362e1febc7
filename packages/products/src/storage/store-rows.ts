import { type Queryable, sql } from '@mannerly/db';

export interface PageCount {
  sourceId: string;
  outcome: string | null;
  pages: number;
  overdue: number;
  unstored: number;
  /** Those that have not been read under the store's present settings. */
  outdated: number;
  problem: string | null;
  dueAt: Date;
}

/** Each store's listed pages, by outcome. `notStored` is the problem of a page that we failed to store. */
export function countPages(db: Queryable, ids: string[], notStored: string, now: Date): Promise<PageCount[]> {
  return db.query<PageCount>(sql`
    SELECT source_id, outcome, count(*) AS pages, count(*) FILTER (WHERE due_at <= ${now}) AS overdue,
           count(*) FILTER (WHERE problem = ${notStored}) AS unstored,
           count(*) FILTER (WHERE read_with IS NULL) AS outdated, max(problem) AS problem, min(due_at) AS due_at
    FROM pages WHERE source_id = ANY(${ids}) AND due_at IS NOT NULL GROUP BY source_id, outcome`);
}

/** Each store's offers on sale, and those among them whose price the reader was unsure of. */
export async function countOffers(db: Queryable, ids: string[]) {
  const rows = await db.query<{ sourceId: string; offers: number; unsure: number }>(sql`
    SELECT source_id, count(*) AS offers, count(*) FILTER (WHERE price IS NULL AND confidence IS NOT NULL) AS unsure
    FROM offers WHERE source_id = ANY(${ids}) AND withdrawn_at IS NULL GROUP BY source_id`);

  return new Map(rows.map(({ sourceId, ...counts }) => [sourceId, counts]));
}

export async function countPagesOnSale(db: Queryable, sourceId: string): Promise<number> {
  const [row] = await db.query<{ pages: number }>(sql`
    SELECT count(DISTINCT page_id) AS pages FROM offers WHERE source_id = ${sourceId} AND withdrawn_at IS NULL`);

  return row!.pages;
}

/** Puts all of these stores' offers in line for the matcher. */
export async function matchAgain(tx: Queryable, ids: string[]): Promise<void> {
  await tx.query(
    sql`INSERT INTO unmatched_offers (offer_id) SELECT id FROM offers WHERE source_id = ANY(${ids})`,
  );
}

/** Takes all of a store's crawled offers off sale. Their pages are read afresh if crawling resumes. */
export async function withdrawCrawled(tx: Queryable, sourceIds: string[], now: Date): Promise<number> {
  const [row] = await tx.query<{ offers: number }>(sql`
    WITH withdrawn AS (
      UPDATE offers SET withdrawn_at = ${now}
      WHERE source_id = ANY(${sourceIds}) AND withdrawn_at IS NULL AND page_id IS NOT NULL RETURNING page_id
    ), unread AS (
      UPDATE pages SET read_with = NULL WHERE id IN (SELECT page_id FROM withdrawn)
    )
    SELECT count(*) AS offers FROM withdrawn`);

  return row!.offers;
}

/** Every look into the search index reads its whole list of pending entries, which this empties. */
export async function flushSearchIndex(db: Queryable): Promise<void> {
  await db.query(sql`SELECT gin_clean_pending_list('product_search_words_idx')`);
}
