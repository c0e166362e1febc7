import { CONDUCT, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { soonestVisit } from './visit-times.ts';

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

const MOVED = sql`coalesce(known.listed_lastmod > pages.lastmod AND visited_at IS NOT NULL, false)`;

/**
 * Records pages that a sitemap lists, no two with one path, and answers with their ids. Repeating it changes nothing.
 * With or without `www.`, over HTTP or HTTPS, it is one page, which goes by the spelling listed last.
 */
export async function listPages(tx: Queryable, listing: Listing, pages: ListedPage[]): Promise<number[]> {
  const { sourceId, feedId, rank, trustsLastmod, now } = listing;
  const urls = pages.map((page) => page.url);

  // A page that has moved to an address which is now listed takes that address, and so keeps its history.
  await tx.query(sql`
    WITH arrived AS (DELETE FROM redirects WHERE source_id = ${sourceId} AND url = ANY(${urls}) RETURNING url, page_id)
    UPDATE pages SET url = arrived.url FROM arrived
    WHERE id = page_id AND NOT EXISTS (SELECT FROM pages WHERE source_id = ${sourceId} AND url = arrived.url)`);

  // A look-up each, because on a table with no statistics yet `= ANY` scans the whole store.
  // The ids are named twice in `refreshed`, or the planner would hash every store's pages to join them.
  const rows = await tx.query<{ id: number }>(sql`
    WITH listed AS MATERIALIZED (
      SELECT *, regexp_replace(url, '^https?://(www[.])?', '') AS rest
      FROM unnest(${urls}::text[], ${pages.map((page) => page.lastmod?.toISOString() ?? null)}::timestamptz[])
        WITH ORDINALITY AS entry(url, lastmod, position)
    ), known AS (
      SELECT url, lastmod AS listed_lastmod, position, coalesce(
        (SELECT id FROM pages WHERE source_id = ${sourceId} AND url = listed.url),
        (SELECT id FROM pages WHERE source_id = ${sourceId} AND url = 'https://' || rest),
        (SELECT id FROM pages WHERE source_id = ${sourceId} AND url = 'https://www.' || rest),
        (SELECT id FROM pages WHERE source_id = ${sourceId} AND url = 'http://' || rest),
        (SELECT id FROM pages WHERE source_id = ${sourceId} AND url = 'http://www.' || rest)) AS page_id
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
          lastmod_moved = lastmod_moved OR ${MOVED},
          rank = CASE WHEN visited_at IS NULL THEN least(rank, ${rank}) ELSE rank END,
          due_at = CASE WHEN due_at IS NULL OR (${trustsLastmod} AND ${MOVED} AND listed_lastmod > visited_at)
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

/** Once a sitemap has been read to its end: it lists these pages, and has dropped any others. */
export async function dropOthers(tx: Queryable, feedId: number, pageIds: number[]): Promise<void> {
  await tx.query(sql`
    WITH listed AS (
      SELECT unnest(${pageIds}::bigint[]) AS page_id
    ), changed AS (
      (SELECT page_id FROM listings WHERE feed_id = ${feedId} AND NOT dropped EXCEPT SELECT page_id FROM listed)
      UNION ALL
      (SELECT page_id FROM listings WHERE feed_id = ${feedId} AND dropped INTERSECT SELECT page_id FROM listed)
    )
    UPDATE listings SET dropped = NOT dropped
    WHERE feed_id = ${feedId} AND page_id = ANY(ARRAY(SELECT page_id FROM changed))`);
}

/** Sitemaps that are no longer named drop their pages, and are read afresh if they come back. */
export async function dropUnnamedSitemaps(tx: Queryable, sourceId: string): Promise<void> {
  await tx.query(sql`
    WITH unnamed AS (
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, state = NULL, succeeded_at = NULL
      WHERE source_id = ${sourceId} AND role = 'sitemap' AND NOT active AND polled_at IS NOT NULL
        AND (succeeded_at IS NOT NULL OR EXISTS (SELECT FROM listings WHERE feed_id = feeds.id AND NOT dropped))
      RETURNING id
    )
    UPDATE listings SET dropped = true WHERE feed_id = ANY(ARRAY(SELECT id FROM unnamed))`);
}

export interface DroppedPage {
  id: number;
  url: string;
  /** It has an offer on sale, and no other sitemap lists it. */
  isLoss: boolean;
  /** The sitemap that dropped it could not be read since. */
  isUnheard: boolean;
}

export function droppedPages(tx: Queryable, sourceId: string): Promise<DroppedPage[]> {
  return tx.query<DroppedPage>(sql`
    SELECT page_id AS id, (SELECT url FROM pages WHERE id = page_id) AS url, active AND failures > 0 AS is_unheard,
           (SELECT true FROM offers WHERE page_id = listings.page_id AND withdrawn_at IS NULL LIMIT 1) IS NOT NULL
           AND (SELECT true FROM listings other WHERE other.page_id = listings.page_id AND NOT dropped LIMIT 1) IS NULL
             AS is_loss
    FROM feeds JOIN listings ON feed_id = feeds.id WHERE source_id = ${sourceId} AND dropped`);
}

/** Takes these pages' offers off sale now, where they would otherwise go at each page's next turn. */
export async function unlistPages(tx: Queryable, pageIds: number[], now: Date): Promise<void> {
  await tx.query(sql`
    WITH unlisted AS (
      UPDATE pages SET outcome = 'unlisted', due_at = NULL, etag = NULL, last_modified = NULL, body_hash = NULL
      WHERE id = ANY(${pageIds})
    )
    UPDATE offers SET withdrawn_at = ${now} WHERE page_id = ANY(${pageIds}) AND withdrawn_at IS NULL`);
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
