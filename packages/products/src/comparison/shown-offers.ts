import { CONDUCT, after, groupBy } from '@mannerly/platform';
import { type Queryable, type Sql, empty, sql } from '@mannerly/db';
import type { Availability } from '@mannerly/page-reader/offer';
import type { ComparedOffer } from './answers.ts';

/** Who is asking, and when. Only the admin sees sources whose licence forbids passing their data on. */
export interface Viewer {
  now: Date;
  admin: boolean;
}

export interface ShownOffer extends Omit<ComparedOffer, 'seenAt'> {
  seenAt: Date;
}

/** An offer is long overdue once it has missed this many of its slowest visits. */
const MISSED_VISITS = 3;
const { latest, rarely } = CONDUCT.products.revisit;

const TURN: Record<Availability, number> = { in_stock: 0, unknown: 1, preorder: 2, out_of_stock: 3 };

/** `offers` joined to their `sources`, less the stores that this viewer may not see or whose owner stopped us. */
export function offersFor({ admin }: Pick<Viewer, 'admin'>): Sql {
  return sql`offers JOIN sources ON sources.id = offers.source_id ${admin ? empty : sql`AND NOT sources.restricted`}
    AND NOT EXISTS (SELECT FROM hosts WHERE hosts.host = sources.host AND stopped)`;
}

export function canBeBought(offer: { availability: Availability; price: string | null }): boolean {
  return offer.price !== null && offer.availability !== 'out_of_stock';
}

/** Within one currency: in stock first, then cheapest first. */
export function byRank(a: ShownOffer, b: ShownOffer): number {
  const price = (offer: ShownOffer) => Number(offer.price ?? Number.MAX_VALUE);

  return TURN[a.availability] - TURN[b.availability] || price(a) - price(b) || a.id - b.id;
}

/** Each product's offers that are on sale, oldest first. A product with none is left out. */
export async function shownOffers(
  db: Queryable,
  productIds: number[],
  viewer: Viewer,
): Promise<Map<number, ShownOffer[]>> {
  const overdue = (interval: number) => after(viewer.now, -MISSED_VISITS * interval);
  const rows = await db.query<ShownOffer>(sql`
    SELECT offers.id, product_id, source_id AS source, sources.name AS store, url, coalesce(offers.name, url) AS name,
           price, list_price, currency, availability, shipping, seller, condition, brand, gtin, image, seen_at,
           seen_at < CASE availability WHEN 'out_of_stock' THEN ${overdue(rarely)}::timestamptz
                                       ELSE ${overdue(latest)} END AS stale,
           match_reason, licence, restricted
    FROM ${offersFor(viewer)}
    WHERE product_id = ANY(${productIds}) AND withdrawn_at IS NULL
    ORDER BY offers.id`);

  return groupBy(rows, (offer) => offer.productId);
}
