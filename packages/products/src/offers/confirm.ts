import { type Queryable, type Sql, sql } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import { type SeenOffer, saveOffers } from './save-offers.ts';

/** What these offers were read from has not changed, so they have been seen again and a held price is confirmed. */
export async function confirmOffers(
  tx: Queryable,
  source: Pick<Source, 'id'>,
  which: Sql,
  now: Date,
): Promise<void> {
  const held = await tx.query<{ held: SeenOffer }>(sql`
    WITH confirmed AS (
      UPDATE offers SET seen_at = ${now} WHERE ${which} AND (withdrawn_at IS NULL OR held_at > withdrawn_at) RETURNING held
    )
    SELECT held FROM confirmed WHERE held IS NOT NULL`);

  await saveOffers(
    tx,
    source,
    held.map((row) => row.held),
    now,
  );
}

export async function confirmPages(
  tx: Queryable,
  source: Source,
  pageIds: number[],
  now: Date,
): Promise<void> {
  if (pageIds.length > 0) await confirmOffers(tx, source, sql`page_id = ANY(${pageIds})`, now);
}
