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
