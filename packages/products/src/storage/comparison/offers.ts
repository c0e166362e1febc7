import { type Queryable, prepared } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';
import type { ComparedOffer, PricePoint } from '../../comparison/answers.ts';

export interface OfferRow extends Omit<
  ComparedOffer,
  'seenAt' | 'stale' | 'excluded' | 'link' | 'total' | 'unitPrice'
> {
  seenAt: Date;
  withdrawnAt: Date | null;
  mpn: string | null;
  sku: string | null;
  category: string | null;
  /** What the operator has set for its product. */
  editedName: string | null;
  editedImage: string | null;
  editedCategoryId: number | null;
}

/**
 * These products' offers, oldest first, withdrawn ones included. Only the admin gets those that are hidden or
 * restricted, and nobody a stopped store's. A price that the operator has struck is left out.
 */
export function offersOfProducts(db: Queryable, productIds: number[], admin: boolean): Promise<OfferRow[]> {
  return db.query<OfferRow>(prepared`
    SELECT offers.id, product_id, source_id AS source, sources.name AS store, licence, restricted, url,
           coalesce(offers.name, url) AS name, brand, gtin, mpn, sku, category, offers.image, seller, condition, match_reason,
           edits.name AS edited_name, edits.image AS edited_image, edits.category_id AS edited_category_id,
           CASE WHEN (SELECT struck_at FROM prices WHERE offer_id = offers.id ORDER BY since DESC LIMIT 1) IS NULL
                THEN price END AS price,
           list_price, currency, availability, shipping, price_kind, seen_at, withdrawn_at, hidden_at IS NOT NULL AS hidden
    FROM offers JOIN sources ON sources.id = source_id LEFT JOIN product_edits AS edits USING (product_id)
    WHERE product_id = ANY(${productIds}) AND source_id NOT IN ${STOPPED_SOURCES}
      AND (${admin} OR NOT restricted AND hidden_at IS NULL)
    ORDER BY offers.id`);
}

export interface PriceRow extends Omit<PricePoint, 'since' | 'until' | 'excluded'> {
  offerId: number;
  since: Date;
  /** Null in an offer's newest row. */
  until: Date | null;
  struck: boolean;
}

/** The latest changes of one offer that a history holds. */
const MOST_POINTS = 2000;

/** Each offer's prices from `start` on, and the last one before that, by offer and then by time. */
export function pricesSince(db: Queryable, offerIds: number[], start: Date): Promise<PriceRow[]> {
  return db.query<PriceRow>(prepared`
    SELECT offer_id, since, until, price, list_price, currency, availability, price_kind, struck_at IS NOT NULL AS struck
    FROM unnest(${offerIds}::bigint[]) AS wanted(id), LATERAL (
      (SELECT * FROM prices WHERE offer_id = wanted.id AND since > ${start} ORDER BY since DESC LIMIT ${MOST_POINTS})
      UNION ALL
      (SELECT * FROM prices WHERE offer_id = wanted.id AND since <= ${start} ORDER BY since DESC LIMIT 1)
    ) AS prices
    ORDER BY offer_id, since`);
}

/** Those of the offers whose newest price row began after `start`, and is not their first. */
export async function offersRepricedSince(
  db: Queryable,
  offerIds: number[],
  start: Date,
): Promise<Set<number>> {
  const rows = await db.query<{ id: number }>(prepared`
    SELECT id FROM unnest(${offerIds}::bigint[]) AS id
    WHERE (SELECT count(*) = 2 AND max(since) > ${start}
           FROM (SELECT since FROM prices WHERE offer_id = id ORDER BY since DESC LIMIT 2) AS newest)`);

  return new Set(rows.map((row) => row.id));
}
