import { type Queryable, empty, sql } from '@mannerly/db';
import type { Licence } from '@mannerly/polling';
import { offersFor } from '../comparison/shown-offers.ts';
import type { Availability, Offer } from '@mannerly/page-reader/offer';

export interface StoredOffer extends Offer {
  id: number;
  source: string;
  productId: number;
  seenAt: Date;
  licence: Licence | null;
}

export interface StoredPrice {
  offerId: number;
  price: string | null;
  listPrice: string | null;
  currency: string | null;
  availability: Availability;
  since: Date;
  source: string;
  licence: Licence | null;
}

export interface RecordFilter {
  since?: Date;
  source?: string;
}

const ROWS_PER_QUERY = 5000;

/** The offers on sale, a batch at a time. A store whose owner stopped us has none. */
export async function* storedOffers(
  db: Queryable,
  { since, source }: RecordFilter,
): AsyncGenerator<StoredOffer[]> {
  for (let lastId = 0; ;) {
    const rows = await db.query<StoredOffer>(sql`
      SELECT offers.id, source_id AS source, product_id, url, offers.name, price, list_price, currency, availability,
             gtin, sku, mpn, brand, image, category, seller, shipping, condition, price_source, seen_at, licence
      FROM ${offersFor({ admin: true })}
      WHERE offers.id > ${lastId} AND withdrawn_at IS NULL
        ${since ? sql`AND seen_at >= ${since}` : empty} ${source ? sql`AND source_id = ${source}` : empty}
      ORDER BY offers.id LIMIT ${ROWS_PER_QUERY}`);

    yield rows;
    if (rows.length < ROWS_PER_QUERY) return;
    lastId = rows.at(-1)!.id;
  }
}

/** Price history, that of withdrawn offers included, by offer and then by time. */
export async function* storedPrices(
  db: Queryable,
  { since, source }: RecordFilter,
): AsyncGenerator<StoredPrice[]> {
  for (let last = { offerId: 0, since: new Date(0) }; ;) {
    const rows = await db.query<StoredPrice>(sql`
      SELECT offer_id, prices.price, prices.list_price, prices.currency, prices.availability, since,
             source_id AS source, licence
      FROM ${offersFor({ admin: true })} JOIN prices ON offer_id = offers.id
      WHERE (offer_id, since) > (${last.offerId}, ${last.since}) AND offers.id >= ${last.offerId}
        ${since ? sql`AND since >= ${since}` : empty} ${source ? sql`AND source_id = ${source}` : empty}
      ORDER BY offer_id, since LIMIT ${ROWS_PER_QUERY}`);

    yield rows;
    if (rows.length < ROWS_PER_QUERY) return;
    last = rows.at(-1)!;
  }
}
