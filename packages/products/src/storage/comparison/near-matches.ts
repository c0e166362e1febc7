import { type Queryable, jsonb, sql } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';

export interface NearMatchRow {
  offerId: number;
  otherId: number;
  chance: number;
}

/** An offer has one near match at most. That of one which now matches is left, and `openNearMatches` passes it over. */
export async function saveNearMatches(tx: Queryable, rows: NearMatchRow[]): Promise<void> {
  if (rows.length === 0) return;

  await tx.query(sql`
    INSERT INTO near_matches (offer_id, other_id, chance)
    SELECT DISTINCT ON (1) * FROM jsonb_to_recordset(${jsonb(rows)}) AS given("offerId" bigint, "otherId" bigint, chance float8)
    ORDER BY 1, chance DESC
    ON CONFLICT (offer_id) DO UPDATE SET other_id = excluded.other_id, chance = excluded.chance`);
}

/** Those between offers that are on sale, in two products, and not both placed by the operator. */
export function openNearMatches(db: Queryable, limit: number) {
  return db.query<NearMatchRow & { productIds: number[] }>(sql`
    SELECT offer_id, other_id, chance, ARRAY[own.product_id, other.product_id]::float8[] AS product_ids
    FROM near_matches JOIN offers AS own ON own.id = offer_id JOIN offers AS other ON other.id = other_id
    WHERE own.product_id <> other.product_id AND NOT (own.pinned AND other.pinned)
      AND own.withdrawn_at IS NULL AND other.withdrawn_at IS NULL
      AND own.source_id NOT IN ${STOPPED_SOURCES} AND other.source_id NOT IN ${STOPPED_SOURCES}
    ORDER BY chance DESC, offer_id LIMIT ${limit}`);
}
