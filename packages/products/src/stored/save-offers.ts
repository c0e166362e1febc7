import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Source } from '@mannerly/sources';
import type { Offer } from '../offer/offer.ts';

export interface SeenOffer extends Offer {
  /** Tells it from the store's other offers, from one reading to the next. */
  key: string;
  pageId: number | null;
  url: string;
}

/** An offer that is new, or whose price or availability differs from the stored one. */
export interface OfferChange {
  id: number;
  pageId: number | null;
}

/** Stores offers as seen now, with a row of price history for each that changed. */
export async function saveOffers(
  tx: Queryable,
  source: Source,
  offers: SeenOffer[],
  now: Date,
): Promise<OfferChange[]> {
  if (offers.length === 0) return [];

  const distinct = [...new Map(offers.toReversed().map((offer) => [offer.key, offer])).values()].toReversed();

  return tx.query<OfferChange>(sql`
    WITH seen AS (
      SELECT entry.*, old.product_id IS NULL AS is_new,
             coalesce(old.product_id, nextval('products_id_seq')) AS product_id,
             old.product_id IS NULL OR (old.price, old.list_price, old.currency, old.availability)
               IS DISTINCT FROM (entry.price, "listPrice", entry.currency, entry.availability) AS changed
      FROM jsonb_to_recordset(${jsonb(distinct)}) AS entry(
        key text, "pageId" bigint, url text, name text, price numeric, "listPrice" numeric, currency text,
        availability text, gtin text, sku text, mpn text, brand text, image text, category text, seller text,
        shipping numeric, condition text, "priceSource" text)
      LEFT JOIN LATERAL (SELECT * FROM offers WHERE source_id = ${source.id} AND key = entry.key LIMIT 1) AS old ON true
    ), new_products AS (
      INSERT INTO products (id, name, brand, gtin, image) SELECT product_id, name, brand, gtin, image FROM seen WHERE is_new
    ), saved AS (
      INSERT INTO offers (source_id, key, page_id, product_id, url, name, price, list_price, currency, availability,
                          gtin, sku, mpn, brand, image, category, seller, shipping, condition, price_source, seen_at)
      SELECT ${source.id}, key, "pageId", product_id, url, name, price, "listPrice", currency, availability,
             gtin, sku, mpn, brand, image, category, seller, shipping, condition, "priceSource", ${now}
      FROM seen
      ON CONFLICT (source_id, key) DO UPDATE
      SET page_id = excluded.page_id, url = excluded.url, name = excluded.name, price = excluded.price,
          list_price = excluded.list_price, currency = excluded.currency, availability = excluded.availability,
          gtin = excluded.gtin, sku = excluded.sku, mpn = excluded.mpn, brand = excluded.brand, image = excluded.image,
          category = excluded.category, seller = excluded.seller, shipping = excluded.shipping,
          condition = excluded.condition, price_source = excluded.price_source, seen_at = excluded.seen_at,
          withdrawn_at = NULL
      RETURNING id, key, page_id, price, list_price, currency, availability
    ), changes AS (
      SELECT * FROM saved WHERE key IN (SELECT key FROM seen WHERE changed)
    ), history AS (
      INSERT INTO prices (offer_id, since, price, list_price, currency, availability)
      SELECT id, ${now}, price, list_price, currency, availability FROM changes
      ON CONFLICT (offer_id, since) DO UPDATE
      SET price = excluded.price, list_price = excluded.list_price, currency = excluded.currency,
          availability = excluded.availability
    )
    SELECT id, page_id FROM changes`);
}
