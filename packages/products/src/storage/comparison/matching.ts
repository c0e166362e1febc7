import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Matchable } from '../../matching/profile.ts';

export interface OfferToMatch extends Matchable {
  id: number;
  productId: number;
  pinned: boolean;
  /** Two offers with the same are one seller's listings. */
  seller: string;
  currency: string | null;
  identity: string;
  isWithdrawn: boolean;
  /** Shared by the products that have to be grouped together. */
  circleId: number | null;
}

/** Two offers of different sellers that share a key. */
export interface Neighbours {
  id: number;
  neighbourId: number;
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
  CASE WHEN withdrawn_at IS NULL THEN concat_ws(' ', source_id, seller, page_id IS NULL) ELSE id::text END AS seller,
  source_id || ' ' || key AS identity, withdrawn_at IS NOT NULL AS is_withdrawn,
  (SELECT circle_id FROM product_circles WHERE product_id = offers.product_id) AS circle_id`;

/** A worker that has not placed its offers after half a minute may have died. Placing one twice does no harm. */
export function takeWaitingOffers(tx: Queryable, limit: number): Promise<{ id: number; offerId: number }[]> {
  return tx.query<{ id: number; offerId: number }>(sql`
    UPDATE unmatched_offers SET taken_at = now()
    WHERE id = ANY(ARRAY(
      SELECT id FROM unmatched_offers WHERE (taken_at > now() - interval '30 seconds') IS NOT TRUE
      ORDER BY id LIMIT ${limit} FOR UPDATE SKIP LOCKED))
    RETURNING id, offer_id`);
}

export async function leaveLine(tx: Queryable, ids: number[]): Promise<void> {
  await tx.query(sql`DELETE FROM unmatched_offers WHERE id = ANY(${ids})`);
}

export function offersToMatch(tx: Queryable, ids: number[]): Promise<OfferToMatch[]> {
  return tx.query<OfferToMatch>(sql`SELECT ${COLUMNS} FROM offers WHERE id = ANY(${ids}) ORDER BY id`);
}

/** The offers of these offers' products, and of all the products in a circle with those. */
export function offersAround(tx: Queryable, ids: number[], except: number[]): Promise<OfferToMatch[]> {
  return tx.query<OfferToMatch>(sql`
    WITH own AS (SELECT ARRAY(SELECT product_id FROM offers WHERE id = ANY(${ids})) AS ids)
    SELECT ${COLUMNS} FROM offers
    WHERE id <> ALL(${except}) AND product_id = ANY((
      SELECT ids || ARRAY(
        SELECT product_id FROM product_circles
        WHERE circle_id = ANY(ARRAY(SELECT circle_id FROM product_circles WHERE product_id = ANY(ids))))
      FROM own)::bigint[])`);
}

const columnOf = (entries: KeyEntry[], name: keyof KeyEntry) =>
  `{${entries.map((entry) => entry[name]).join()}}`;

/** Files offers under these keys in place of their old ones. */
export async function fileUnderKeys(tx: Queryable, offerIds: number[], entries: KeyEntry[]): Promise<void> {
  await tx.query(sql`DELETE FROM match_keys WHERE offer_id = ANY(${offerIds})`);
  await tx.query(sql`
    INSERT INTO match_keys (key, seller, offer_id)
    SELECT * FROM unnest(${columnOf(entries, 'key')}::int[], ${columnOf(entries, 'filed')}::int[], ${columnOf(entries, 'id')}::bigint[])
    ON CONFLICT DO NOTHING`);
}

export function neighboursByKey(tx: Queryable, entries: KeyEntry[]): Promise<Neighbours[]> {
  return tx.query<Neighbours>(sql`
    SELECT DISTINCT id, offer_id AS neighbour_id
    FROM unnest(${columnOf(entries, 'key')}::int[], ${columnOf(entries, 'seller')}::int[], ${columnOf(entries, 'id')}::bigint[])
      AS own(key, seller, id),
    LATERAL (
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller < own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
      UNION ALL
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller > own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
    ) AS neighbour
    WHERE offer_id <> id`);
}

/** Takes the `former` products out of their circles, and stores these. Each goes by the id of its first product. */
export async function saveCircles(tx: Queryable, former: number[], circles: number[][]): Promise<void> {
  const rows = circles.flatMap((ids) => ids.map((product) => ({ product, circle: ids[0] })));

  if (former.length > 0) await tx.query(sql`DELETE FROM product_circles WHERE product_id = ANY(${former})`);
  if (rows.length === 0) return;

  await tx.query(sql`
    INSERT INTO product_circles (product_id, circle_id)
    SELECT * FROM jsonb_to_recordset(${jsonb(rows)}) AS given(product bigint, circle bigint)
    ON CONFLICT (product_id) DO UPDATE SET circle_id = excluded.circle_id`);
}
