import { CONDUCT } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { PageResult } from '../catalog/settle.ts';

/** Those of these keys that the import which began `now` has already stored. */
export async function keysImported(
  tx: Queryable,
  sourceId: string,
  keys: string[],
  now: Date,
): Promise<Set<string>> {
  const rows = await tx.query<{ wanted: string }>(sql`
    SELECT wanted FROM unnest(${keys}::text[]) AS given(wanted)
    WHERE (SELECT greatest(seen_at, held_at) FROM offers WHERE source_id = ${sourceId} AND key = wanted) = ${now}`);

  return new Set(rows.map((row) => row.wanted));
}

/** The next offers by key that the catalog had at the time `listed`. */
export function offersListedAt(
  tx: Queryable,
  sourceId: string,
  listed: Date,
  { afterKey, limit }: { afterKey: string; limit: number },
): Promise<{ id: number; key: string }[]> {
  return tx.query<{ id: number; key: string }>(sql`
    SELECT id, key FROM offers
    WHERE source_id = ${sourceId} AND key > ${afterKey} AND page_id IS NULL AND greatest(seen_at, held_at) >= ${listed}
    ORDER BY key LIMIT ${limit}`);
}

/**
 * How many catalogs a host serves. Once a dated sale starts or ends, the same file gives other prices, so this also
 * drops such a catalog's validators.
 */
export async function catalogsAt(db: Queryable, host: string, now: Date): Promise<number> {
  const [catalogs] = await db.query<{ count: number }>(sql`
    WITH here AS (
      SELECT source_id FROM feeds WHERE host = ${host} AND kind = 'crawl' AND role = 'catalog' AND active
    ), outdated AS (
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL
      WHERE source_id IN (SELECT source_id FROM here) AND (state ->> 'changesAt')::bigint <= ${+now}
        AND (probe ->> 'unconditionalAt')::bigint <= ${+now - CONDUCT.unconditionalEvery}
    )
    SELECT count(*) FROM here`);

  return catalogs!.count;
}

export async function offerIdsOf(tx: Queryable, sourceId: string, keys: string[]): Promise<number[]> {
  const rows = await tx.query<{ id: number }>(sql`
    SELECT id FROM unnest(${keys}::text[]) AS given(wanted),
      LATERAL (SELECT id FROM offers WHERE source_id = ${sourceId} AND key = wanted LIMIT 1) AS found`);

  return rows.map((row) => row.id);
}

/** What each page of one listing came to, without the keys that make a page's state large. */
export async function pageResults(db: Queryable, sourceId: string, startedAt: number): Promise<PageResult[]> {
  const rows = await db.query<{ result: PageResult }>(sql`
    SELECT state -> 'result' AS result FROM feeds
    WHERE source_id = ${sourceId} AND (state #>> '{result,startedAt}')::bigint = ${startedAt}`);

  return rows.map((row) => row.result).sort((a, b) => a.page - b.page);
}

export async function hasCrawledOffers(tx: Queryable, sourceId: string): Promise<boolean> {
  const rows = await tx.query<{ id: number }>(sql`
    SELECT id FROM pages
    WHERE source_id = ${sourceId} AND (SELECT true FROM offers WHERE page_id = pages.id LIMIT 1) LIMIT 1`);

  return rows.length > 0;
}
