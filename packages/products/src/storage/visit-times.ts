import { CONDUCT } from '@mannerly/platform';
import { type Queryable, type Sql, sql } from '@mannerly/db';
import { keepGaps } from '@mannerly/polling';

/** For a row of `pages`: the first moment from now at which it may be visited. A preview counts as a visit. */
export function soonestVisit(now: Date): Sql {
  return sql`greatest(${now}::timestamptz, visited_at + ${CONDUCT.products.revisit.soonest} * interval '1 millisecond',
    (SELECT not_before FROM single_reads WHERE single_reads.url = pages.url))`;
}

/** Makes these stores' pages due as soon as the promise allows: all that have been visited, or those with one outcome. */
export async function revisitSoon(
  tx: Queryable,
  sourceIds: string[],
  outcome: string | null,
  now: Date,
): Promise<void> {
  await tx.query(sql`
    UPDATE pages SET due_at = least(due_at, ${soonestVisit(now)})
    WHERE source_id = ANY(${sourceIds}) AND due_at IS NOT NULL AND outcome = coalesce(${outcome}, outcome)`);
}

/** Brings forward the product pages that have gone longest unvisited, if not visited `since`. Answers with how many. */
export async function visitEarly(
  tx: Queryable,
  sourceId: string,
  { count, since, except }: { count: number; since: Date; except: number[] },
  now: Date,
): Promise<number> {
  const pages = await tx.query<{ id: number }>(sql`
    UPDATE pages SET due_at = least(due_at, ${soonestVisit(now)})
    WHERE id = ANY(ARRAY(
      SELECT id FROM pages
      WHERE source_id = ${sourceId} AND outcome = 'product' AND visited_at < ${since} AND id <> ALL(${except})
      ORDER BY visited_at, id LIMIT ${count}))
    RETURNING id`);

  return pages.length;
}

/** So that nothing but a full reading of the pages at these addresses comes next, and soon. */
export async function rereadSoon(tx: Queryable, sourceId: string, urls: string[], now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE pages SET read_with = NULL, due_at = least(due_at, ${soonestVisit(now)})
    WHERE source_id = ${sourceId} AND due_at IS NOT NULL AND id = ANY(ARRAY(
      SELECT id FROM pages WHERE source_id = ${sourceId} AND url = ANY(${urls})
      UNION SELECT page_id FROM redirects WHERE source_id = ${sourceId} AND url = ANY(${urls})))`);
}

/** For pages that are about to be deleted, so that a store which is added again keeps the promised gaps. */
export function keepPageGaps(tx: Queryable, pageIds: number[], now: Date): Promise<void> {
  return keepGaps(tx, sql`SELECT url, ${soonestVisit(now)} FROM pages WHERE id = ANY(${pageIds})`, now);
}
