import { type Queryable, sql } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';
import type { StoredOffer, StoredPrice } from '../offers/fields.ts';

// An export reads millions of rows, so each comes from the database as the finished record, in its fields' order.
// Hidden offers are left out, as are the stores whose owner stopped us.

export interface RecordFilter {
  since?: Date;
  source?: string;
}

const ROWS_PER_QUERY = 5000;
const ISO_TIME = 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"';

/** The offers on sale, a batch at a time. */
export async function* storedOffers(
  db: Queryable,
  { since = new Date(0), source }: RecordFilter,
): AsyncGenerator<StoredOffer[]> {
  for (let lastId = 0; ;) {
    const rows = await db.query<StoredOffer>(sql`
      SELECT offers.id, source_id AS source, product_id, url, offers.name, price, list_price, currency, availability,
             gtin, sku, mpn, brand, image, category, seller, shipping, condition, price_source,
             to_char(seen_at AT TIME ZONE 'UTC', ${ISO_TIME}) AS seen_at, licence, confidence, price_kind
      FROM (
        SELECT * FROM offers
        WHERE id > ${lastId} AND withdrawn_at IS NULL AND hidden_at IS NULL AND seen_at >= ${since}
          AND source_id NOT IN ${STOPPED_SOURCES} AND (${source ?? null}::text IS NULL OR source_id = ${source ?? null})
        ORDER BY id LIMIT ${ROWS_PER_QUERY}
      ) AS offers JOIN sources ON sources.id = source_id
      ORDER BY offers.id`);

    yield rows;
    if (rows.length < ROWS_PER_QUERY) return;
    lastId = rows.at(-1)!.id;
  }
}

/** Price history, that of withdrawn offers included, by offer and then by time. Struck prices are left out. */
export async function* storedPrices(
  db: Queryable,
  { since = new Date(0), source }: RecordFilter,
): AsyncGenerator<StoredPrice[]> {
  for (let last = { offerId: 0, since: since.toISOString() }; ;) {
    const rows = await db.query<StoredPrice>(sql`
      SELECT offer_id, prices.price, prices.list_price, prices.currency, prices.availability,
             to_char(since AT TIME ZONE 'UTC', ${ISO_TIME}) AS since, source_id AS source, licence, product_id, url,
             offers.name, prices.price_kind, to_char(coalesce(until, seen_at) AT TIME ZONE 'UTC', ${ISO_TIME}) AS until
      FROM prices JOIN offers ON offers.id = offer_id JOIN sources ON sources.id = source_id
      WHERE (offer_id, since) > (${last.offerId}, ${last.since}::timestamptz) AND offers.id >= ${last.offerId}
        AND since >= ${since} AND struck_at IS NULL AND hidden_at IS NULL
        AND source_id NOT IN ${STOPPED_SOURCES} AND (${source ?? null}::text IS NULL OR source_id = ${source ?? null})
      ORDER BY offer_id, prices.since LIMIT ${ROWS_PER_QUERY}`);

    yield rows;
    if (rows.length < ROWS_PER_QUERY) return;
    last = rows.at(-1)!;
  }
}
