import { CONDUCT, DAY, after } from '@mannerly/platform';
import { type Queryable, jsonb, sql } from '@mannerly/db';
import { barcodeKey } from '../matching/barcodes.ts';
import type { Before, SeenOffer } from '../offers/change.ts';
import type { Identities } from '../offers/identity.ts';

/** One that returns sooner than this was only out of sight, as when a page shows its variants by turns. */
const AWAY_MS = CONDUCT.products.revisit.rarely;
/** One that was withdrawn this lately, when its page moved, has been on sale all along. */
const MOVING_MS = DAY;

const shelvedKey = ({ key, gtin }: Pick<SeenOffer, 'key' | 'gtin'>) => `shelved ${barcodeKey(gtin)} ${key}`;

/**
 * Takes offers off sale with their history, and frees their keys and pages for what is now sold in their place.
 * If that was sold there before, its old offer takes the key again.
 */
export async function replaceOffers(
  tx: Queryable,
  sourceId: string,
  replaced: { before: Before; offer: SeenOffer }[],
  now: Date,
): Promise<void> {
  const rows = replaced.map(({ before, offer }) => ({
    former: before.id,
    freed: offer.key,
    page: offer.pageId,
    leaving: shelvedKey(before),
    coming: shelvedKey(offer),
  }));

  // A barcode that was corrected to a shelved offer's would need the same place.
  await tx.query(sql`
    UPDATE offers SET key = 'retired ' || id WHERE id = ANY(ARRAY(
      SELECT (SELECT id FROM offers WHERE source_id = ${sourceId} AND key = leaving)
      FROM jsonb_to_recordset(${jsonb(rows)}) AS swap(leaving text)))`);
  await tx.query(sql`
    UPDATE offers
    SET key = leaving, page_id = NULL, withdrawn_at = coalesce(withdrawn_at, ${now}), held = NULL, held_at = NULL
    FROM jsonb_to_recordset(${jsonb(rows)}) AS swap(former bigint, leaving text)
    WHERE id = former AND id = ANY(${rows.map((row) => row.former)})`);
  await tx.query(sql`
    WITH found AS MATERIALIZED (
      SELECT freed, page, (SELECT id FROM offers WHERE source_id = ${sourceId} AND key = coming) AS back
      FROM jsonb_to_recordset(${jsonb(rows)}) AS swap(freed text, page bigint, coming text)
    )
    UPDATE offers
    SET key = freed, page_id = page, withdrawn_at = CASE WHEN withdrawn_at < ${after(now, -AWAY_MS)} THEN withdrawn_at END
    FROM found WHERE id = back AND id = ANY(ARRAY(SELECT back FROM found))`);
}

/** Doubles go off sale for good, with their history. The pages that lose an offer are read in full next time. */
export async function moveOffers(
  tx: Queryable,
  { moved, doubles }: Omit<Identities, 'offers'>,
  now: Date,
): Promise<void> {
  const movedIds = moved.map(({ id }) => id);

  await tx.query(sql`
    WITH left_behind AS (
      UPDATE pages SET read_with = NULL
      WHERE id = ANY(ARRAY(SELECT page_id FROM offers WHERE id = ANY(${[...movedIds, ...doubles]})))
    )
    UPDATE offers
    SET key = 'retired ' || id, page_id = NULL, address = NULL, code = NULL, held = NULL, held_at = NULL,
        withdrawn_at = coalesce(withdrawn_at, ${now})
    WHERE id = ANY(${doubles})`);
  await tx.query(sql`
    UPDATE offers
    SET key = move.key, page_id = "pageId", held = NULL, held_at = NULL,
        withdrawn_at = CASE WHEN withdrawn_at < ${after(now, -MOVING_MS)} THEN withdrawn_at END
    FROM jsonb_to_recordset(${jsonb(moved)}) AS move(id bigint, key text, "pageId" bigint)
    WHERE offers.id = move.id AND offers.id = ANY(${movedIds})`);
}

/** These pages redirect to others that are visited on their own. Their offers wait there to be known again. */
export async function forwardOffers(tx: Queryable, moves: { pageId: number; to: string }[]): Promise<void> {
  await tx.query(sql`
    UPDATE offers SET address = "to" FROM jsonb_to_recordset(${jsonb(moves)}) AS move("pageId" bigint, "to" text)
    WHERE page_id = "pageId" AND page_id = ANY(${moves.map(({ pageId }) => pageId)})`);
}
