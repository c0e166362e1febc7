import { CONDUCT, after } from '@mannerly/platform';
import { type Queryable, type Sql, join, sql } from '@mannerly/db';
import { soonestVisit } from './revisit.ts';

export interface ListedPage {
  url: string;
  lastmod: Date | null;
}

export interface Listing {
  sourceId: string;
  feedId: number;
  rank: number;
  trustsLastmod: boolean;
  now: Date;
}

/** With or without `www.`, over HTTP or HTTPS, it is one page. It goes by the spelling listed last. */
const SPELLINGS = ['https://', 'https://www.', 'http://', 'http://www.'];

/** Records pages that a sitemap lists, no two with one path, and answers with their ids. Repeating it changes nothing. */
export async function listPages(tx: Queryable, listing: Listing, pages: ListedPage[]): Promise<number[]> {
  const { sourceId, feedId, rank, trustsLastmod, now } = listing;
  const urls = pages.map((page) => page.url);

  // A page that has moved to an address which is now listed takes that address, and so keeps its history.
  await tx.query(sql`
    WITH arrived AS (DELETE FROM redirects WHERE source_id = ${sourceId} AND url = ANY(${urls}) RETURNING url, page_id)
    UPDATE pages SET url = arrived.url FROM arrived
    WHERE id = page_id AND NOT EXISTS (SELECT FROM pages WHERE source_id = ${sourceId} AND url = arrived.url)`);

  // A look-up each, because on a table with no statistics yet `= ANY` scans the whole store.
  const pageAt = (url: Sql) => sql`(SELECT id FROM pages WHERE source_id = ${sourceId} AND url = ${url})`;
  const respelt = SPELLINGS.map((start) => pageAt(sql`${start}::text || listed.rest`));
  const moved = sql`coalesce(known.listed_lastmod > pages.lastmod AND visited_at IS NOT NULL, false)`;

  // The ids are named twice in `refreshed`, or the planner would hash every store's pages to join them.
  const rows = await tx.query<{ id: number }>(sql`
    WITH listed AS MATERIALIZED (
      SELECT *, regexp_replace(url, '^https?://(www[.])?', '') AS rest
      FROM unnest(${urls}::text[], ${pages.map((page) => page.lastmod?.toISOString() ?? null)}::timestamptz[])
        WITH ORDINALITY AS entry(url, lastmod, position)
    ), known AS (
      SELECT url, lastmod AS listed_lastmod, position, coalesce(${pageAt(sql`listed.url`)}, ${join(respelt)}) AS page_id
      FROM listed
    ), added AS (
      INSERT INTO pages (source_id, url, rank, due_at, lastmod)
      SELECT ${sourceId}, url, ${rank}, greatest(${now}::timestamptz, previewed.not_before), listed_lastmod
      FROM known LEFT JOIN single_reads AS previewed USING (url) WHERE page_id IS NULL ORDER BY position
      ON CONFLICT DO NOTHING RETURNING id
    ), refreshed AS (
      UPDATE pages
      SET url = known.url,
          lastmod = greatest(lastmod, listed_lastmod),
          lastmod_moved = lastmod_moved OR ${moved},
          rank = CASE WHEN visited_at IS NULL THEN least(rank, ${rank}) ELSE rank END,
          due_at = CASE WHEN due_at IS NULL OR (${trustsLastmod} AND ${moved} AND listed_lastmod > visited_at)
                        THEN least(due_at, ${soonestVisit(now)}) ELSE due_at END
      FROM known
      WHERE id = page_id AND id = ANY(ARRAY(SELECT page_id FROM known WHERE page_id IS NOT NULL))
        AND (due_at IS NULL OR pages.url <> known.url OR listed_lastmod > coalesce(lastmod, '-infinity')
             OR (visited_at IS NULL AND rank > ${rank}))
    ), ids AS (
      SELECT page_id AS id FROM known WHERE page_id IS NOT NULL UNION ALL SELECT id FROM added
    ), linked AS (
      INSERT INTO listings (feed_id, page_id) SELECT ${feedId}, id FROM ids ON CONFLICT DO NOTHING
    )
    SELECT id FROM ids`);

  return rows.map((row) => row.id);
}

/** Once a sitemap has been read to its end: it lists these pages and no others. */
export async function unlistOthers(tx: Queryable, feedId: number, pageIds: number[]): Promise<void> {
  await tx.query(sql`
    DELETE FROM listings WHERE feed_id = ${feedId} AND page_id = ANY(ARRAY(
      SELECT page_id FROM listings WHERE feed_id = ${feedId} EXCEPT SELECT unnest(${pageIds}::bigint[])))`);
}

/** Sitemaps that are no longer named stop vouching for their pages, and are read afresh if they come back. */
export async function unlistDroppedSitemaps(tx: Queryable, sourceId: string): Promise<void> {
  await tx.query(sql`
    WITH dropped AS (
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, state = NULL, succeeded_at = NULL
      WHERE source_id = ${sourceId} AND role = 'sitemap' AND NOT active AND polled_at IS NOT NULL
        AND (succeeded_at IS NOT NULL OR EXISTS (SELECT FROM listings WHERE feed_id = feeds.id))
      RETURNING id
    )
    DELETE FROM listings WHERE feed_id = ANY(ARRAY(SELECT id FROM dropped))`);
}

/**
 * Forgets the sitemaps and pages that nothing names any more, once any wait that they hold is long over. A page
 * that has had an offer stays, so that its history carries on if it returns.
 */
export async function forgetUnlisted(tx: Queryable, sourceId: string, now: Date): Promise<void> {
  const longAgo = after(now, -CONDUCT.products.revisit.rarely);

  await tx.query(sql`
    WITH sitemaps AS (
      DELETE FROM feeds
      WHERE source_id = ${sourceId} AND role = 'sitemap' AND NOT active AND greatest(due_at, not_before) < ${longAgo}
        AND NOT EXISTS (SELECT FROM listings WHERE feed_id = feeds.id)
    ), forgotten AS (
      DELETE FROM pages
      WHERE source_id = ${sourceId} AND rank IN (-1, 0, 1) AND due_at IS NULL AND (visited_at < ${longAgo}) IS NOT FALSE
        AND (SELECT true FROM listings WHERE page_id = pages.id LIMIT 1) IS NULL
        AND (SELECT true FROM offers WHERE page_id = pages.id LIMIT 1) IS NULL
      RETURNING id
    )
    DELETE FROM redirects WHERE page_id = ANY(ARRAY(SELECT id FROM forgotten))`);
}
