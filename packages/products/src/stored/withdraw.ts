import { type Queryable, sql } from '@mannerly/db';

/** Takes these pages' offers off sale, apart from those with the given keys. Their history stays. */
export async function withdrawPages(
  tx: Queryable,
  pageIds: number[],
  now: Date,
  keptKeys: string[] = [],
): Promise<void> {
  if (pageIds.length === 0) return;

  await tx.query(sql`
    UPDATE offers SET withdrawn_at = ${now}
    WHERE page_id = ANY(${pageIds}) AND withdrawn_at IS NULL AND key <> ALL(${keptKeys})`);
}

/** Takes these offers off sale for good, and frees their keys and pages for what is now sold in their place. */
export async function retireOffers(tx: Queryable, ids: number[], now: Date): Promise<void> {
  if (ids.length === 0) return;

  await tx.query(sql`
    UPDATE offers
    SET key = 'retired ' || id, page_id = NULL, withdrawn_at = coalesce(withdrawn_at, ${now}), held = NULL, held_at = NULL
    WHERE id = ANY(${ids})`);
}
