import { DAY, after, groupBy } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { HistoryAnswer, LowestPrice, OfferHistory, PricePoint, ProductAnswer } from './answers.ts';
import { inOrder, summaryOf } from './ranking.ts';
import { type Viewer, offersFor, shownOffers } from './shown-offers.ts';
import { productTopic } from './topics.ts';

/** The latest changes of one offer that a history holds. */
const MOST_POINTS = 2000;

/** The id that a product goes by now, which is another if it was merged. Null if there never was one. */
export async function currentProductId(db: Queryable, id: number): Promise<number | null> {
  const [row] = await db.query<{ id: number }>(
    sql`SELECT coalesce(merged_into, id) AS id FROM products WHERE id = ${id}`,
  );

  return row?.id ?? null;
}

/** Joins `offers` to the `prices` that were in force at some time since `start`. */
function pricesSince(start: Date) {
  return sql`JOIN LATERAL (
      (SELECT * FROM prices WHERE offer_id = offers.id AND since > ${start} ORDER BY since DESC LIMIT ${MOST_POINTS})
      UNION ALL
      (SELECT * FROM prices WHERE offer_id = offers.id AND since <= ${start} ORDER BY since DESC LIMIT 1)
    ) AS prices ON offers.seen_at >= ${start}`;
}

function lowestPrices(db: Queryable, id: number, viewer: Viewer): Promise<LowestPrice[]> {
  return db.query<LowestPrice>(sql`
    SELECT DISTINCT ON (prices.currency) prices.currency, prices.price, sources.name AS store, offer_id, licence
    FROM ${offersFor(viewer)} ${pricesSince(after(viewer.now, -30 * DAY))}
    WHERE product_id = ${id} AND prices.availability <> 'out_of_stock'
      AND prices.price IS NOT NULL AND prices.currency IS NOT NULL
    ORDER BY prices.currency, prices.price, since DESC`);
}

/** Null if the product has no offer that the viewer may see. */
export async function productAnswer(
  db: Queryable,
  id: number,
  viewer: Viewer,
): Promise<ProductAnswer | null> {
  const offers = (await shownOffers(db, [id], viewer)).get(id);
  if (!offers) return null;

  return {
    ...summaryOf(id, offers),
    offers: inOrder(offers).map((offer) => ({ ...offer, seenAt: offer.seenAt.toISOString() })),
    lowest30Days: await lowestPrices(db, id, viewer),
    topic: productTopic(id),
  };
}

type HistoryRow = Omit<OfferHistory, 'prices' | 'seenAt'> &
  Omit<PricePoint, 'since'> & { since: Date; seenAt: Date };

/** Withdrawn offers are included: what a product cost does not change when a store stops selling it. */
export async function priceHistory(
  db: Queryable,
  id: number,
  days: number,
  viewer: Viewer,
): Promise<HistoryAnswer> {
  const rows = await db.query<HistoryRow>(sql`
    SELECT offer_id, source_id AS source, sources.name AS store, licence, seen_at,
           prices.price, prices.list_price, prices.currency, prices.availability, since
    FROM ${offersFor(viewer)} ${pricesSince(after(viewer.now, -days * DAY))}
    WHERE product_id = ${id} ORDER BY offer_id, since`);

  const offers = [...groupBy(rows, (row) => row.offerId).values()].map((points) => {
    const { offerId, source, store, licence, seenAt } = points[0]!;
    const prices = points.map(({ price, listPrice, currency, availability, since }) => ({
      price,
      listPrice,
      currency,
      availability,
      since: since.toISOString(),
    }));

    return { offerId, source, store, licence, prices, seenAt: seenAt.toISOString() };
  });

  return { productId: id, offers };
}
