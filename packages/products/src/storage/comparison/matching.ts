import { type Queryable, sql } from '@mannerly/db';
import type { Matchable } from '../../matching/profile.ts';

export interface OfferToMatch extends Matchable {
  id: number;
  productId: number;
  pinned: boolean;
  /** Two offers with the same are one seller's listings. */
  seller: string;
  currency: string | null;
}

/** An offer's place in the index of candidates. All but the id are hashes. */
export interface KeyEntry {
  id: number;
  key: number;
  seller: number;
  /** The seller under whom it is filed. */
  filed: number;
}

/** Other sellers' offers looked at per key, twice over. It bounds the work that a common key can cause. */
const NEIGHBOURS = 8;

/** A listing that is withdrawn, or that a catalog is replacing, must not keep its successor out, so it is its own seller. */
const COLUMNS = sql`id, product_id, pinned, coalesce(name, '') AS name, brand, mpn, gtin, condition, category, currency,
  CASE WHEN withdrawn_at IS NULL AND price_kind = 'outright' THEN price END AS price,
  CASE WHEN withdrawn_at IS NULL THEN concat_ws(' ', source_id, seller, page_id IS NULL) ELSE id::text END AS seller`;

/** Takes the next entries out of the matcher's line. */
export async function claimWaitingOffers(tx: Queryable, limit: number): Promise<number[]> {
  const rows = await tx.query<{ offerId: number }>(sql`
    DELETE FROM unmatched_offers WHERE id = ANY(ARRAY(SELECT id FROM unmatched_offers ORDER BY id LIMIT ${limit}))
    RETURNING offer_id`);

  return rows.map((row) => row.offerId);
}

export function offersToMatch(tx: Queryable, ids: number[]): Promise<OfferToMatch[]> {
  return tx.query<OfferToMatch>(sql`SELECT ${COLUMNS} FROM offers WHERE id = ANY(${ids}) ORDER BY id`);
}

/** The offers outside the batch that share a product with one of the batch or of its neighbours. */
export function offersAround(
  tx: Queryable,
  batchIds: number[],
  neighbourIds: number[],
): Promise<OfferToMatch[]> {
  return tx.query<OfferToMatch>(sql`
    SELECT ${COLUMNS} FROM offers
    WHERE product_id = ANY(ARRAY(SELECT product_id FROM offers WHERE id = ANY(${[...batchIds, ...neighbourIds]})))
      AND id <> ALL(${batchIds})
    ORDER BY id`);
}

/** Files offers under these keys in place of their old ones. Gives the other sellers' offers that are filed with each. */
export async function fileUnderKeys(
  tx: Queryable,
  offerIds: number[],
  entries: KeyEntry[],
): Promise<{ id: number; neighbourId: number }[]> {
  const column = (name: keyof KeyEntry) => entries.map((entry) => entry[name]);

  await tx.query(sql`DELETE FROM match_keys WHERE offer_id = ANY(${offerIds})`);
  await tx.query(sql`
    INSERT INTO match_keys (key, seller, offer_id)
    SELECT * FROM unnest(${column('key')}::int[], ${column('filed')}::int[], ${column('id')}::bigint[])
    ON CONFLICT DO NOTHING`);

  return tx.query<{ id: number; neighbourId: number }>(sql`
    SELECT DISTINCT id, offer_id AS neighbour_id
    FROM unnest(${column('key')}::int[], ${column('seller')}::int[], ${column('id')}::bigint[]) AS own(key, seller, id),
    LATERAL (
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller < own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
      UNION ALL
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller > own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
    ) AS neighbour
    WHERE offer_id <> id`);
}
