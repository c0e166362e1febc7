import { type Queryable, jsonb, sql } from '@mannerly/db';

export interface Move {
  offerId: number;
  from: number;
  to: number;
  reason: string | null;
}

/** A product that loses its last offer redirects to where that offer went, and so does all that redirected to it. */
export async function moveOffers(tx: Queryable, moves: Move[]): Promise<void> {
  if (moves.length === 0) return;

  await tx.query(sql`
    UPDATE offers SET product_id = "to", match_reason = reason
    FROM jsonb_to_recordset(${jsonb(moves)}) AS move("offerId" bigint, "to" bigint, reason text)
    WHERE id = "offerId" AND id = ANY(${moves.map((move) => move.offerId)})`);
  await tx.query(sql`
    WITH emptied AS MATERIALIZED (
      SELECT DISTINCT ON ("from") "from", "to" FROM jsonb_to_recordset(${jsonb(moves)}) AS move("from" bigint, "to" bigint)
      WHERE (SELECT true FROM offers WHERE product_id = "from" LIMIT 1) IS NULL
    )
    UPDATE products SET merged_into = (SELECT "to" FROM emptied WHERE "from" = coalesce(merged_into, id))
    WHERE id = ANY(ARRAY(SELECT "from" FROM emptied)) OR merged_into = ANY(ARRAY(SELECT "from" FROM emptied))`);
}
