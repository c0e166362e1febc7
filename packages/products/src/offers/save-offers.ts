import { type Queryable, jsonb, sql } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import { type Repricing, announceRepricings } from '../comparison/price-alerts.ts';
import { type Before, type SeenOffer, describeChange, isReplaced } from './change.ts';
import { replaceOffers } from './replace.ts';

export type { SeenOffer };

/** An offer that is new, or whose price or availability differs from the stored one. */
export interface OfferChange {
  pageId: number | null;
  /** Its price jumped implausibly, and waits for a second visit. */
  held: boolean;
}

async function storedBefore(tx: Queryable, sourceId: string, keys: string[]): Promise<Map<string, Before>> {
  const rows = await tx.query<Before>(sql`
    SELECT id, key, product_id, name, brand, mpn, gtin, condition, price, list_price, currency, availability,
           withdrawn_at IS NOT NULL AS withdrawn, held ->> 'price' AS held_price,
           coalesce(price, (SELECT price FROM prices WHERE offer_id = old.id AND price IS NOT NULL
                            ORDER BY since DESC LIMIT 1)) AS last_price
    FROM unnest(${keys}::text[]) AS given(wanted),
         LATERAL (SELECT * FROM offers WHERE source_id = ${sourceId} AND key = wanted LIMIT 1) AS old`);

  return new Map(rows.map((row) => [row.key, row]));
}

type Write = SeenOffer & { productId?: number; repriced: boolean; redescribed: boolean };

/**
 * A new offer starts as a product of its own. The matcher groups it later, away from the crawl, and may have moved
 * an offer since it was read. So this answers with each known one's product as it is now that the row is locked.
 */
async function write(
  tx: Queryable,
  sourceId: string,
  offers: Write[],
  now: Date,
): Promise<Map<number, number>> {
  if (offers.length === 0) return new Map();

  const saved = await tx.query<{ id: number; productId: number }>(sql`
    WITH seen AS (
      SELECT *, coalesce("productId", nextval('products_id_seq')) AS product_id
      FROM jsonb_to_recordset(${jsonb(offers)}) AS entry(
        key text, "pageId" bigint, url text, name text, price numeric, "listPrice" numeric, currency text,
        availability text, gtin text, sku text, mpn text, brand text, image text, category text, seller text,
        shipping numeric, condition text, "priceSource" text, "productId" bigint, repriced boolean, redescribed boolean)
    ), new_products AS (
      INSERT INTO products (id) SELECT product_id FROM seen WHERE "productId" IS NULL
    ), saved AS (
      INSERT INTO offers (source_id, key, page_id, product_id, url, name, price, list_price, currency, availability,
                          gtin, sku, mpn, brand, image, category, seller, shipping, condition, price_source, seen_at)
      SELECT ${sourceId}, key, "pageId", product_id, url, name, price, "listPrice", currency, availability,
             gtin, sku, mpn, brand, image, category, seller, shipping, condition, "priceSource", ${now}
      FROM seen
      ON CONFLICT (source_id, key) DO UPDATE
      SET page_id = excluded.page_id, url = excluded.url, name = excluded.name, price = excluded.price,
          list_price = excluded.list_price, currency = excluded.currency, availability = excluded.availability,
          gtin = excluded.gtin, sku = excluded.sku, mpn = excluded.mpn, brand = excluded.brand, image = excluded.image,
          category = excluded.category, seller = excluded.seller, shipping = excluded.shipping,
          condition = excluded.condition, price_source = excluded.price_source, seen_at = excluded.seen_at,
          withdrawn_at = NULL, held = NULL, held_at = NULL
      RETURNING id, key, product_id, price, list_price, currency, availability
    ), to_match AS (
      INSERT INTO unmatched_offers (offer_id) SELECT id FROM saved WHERE key IN (SELECT key FROM seen WHERE redescribed)
    ), history AS (
      INSERT INTO prices (offer_id, since, price, list_price, currency, availability)
      SELECT id, ${now}, price, list_price, currency, availability FROM saved
      WHERE key IN (SELECT key FROM seen WHERE repriced)
      ON CONFLICT (offer_id, since) DO UPDATE
      SET price = excluded.price, list_price = excluded.list_price, currency = excluded.currency,
          availability = excluded.availability
    )
    SELECT id, product_id FROM saved WHERE key IN (SELECT key FROM seen WHERE "productId" IS NOT NULL)`);

  return new Map(saved.map(({ id, productId }) => [id, productId]));
}

/** The stored offer stays as it was, and what was read waits beside it. */
async function hold(tx: Queryable, held: { id: number; offer: SeenOffer }[], now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE offers SET held = offer, held_at = ${now}
    FROM jsonb_to_recordset(${jsonb(held)}) AS entry(id bigint, offer jsonb)
    WHERE offers.id = entry.id AND offers.id = ANY(${held.map(({ id }) => id)})`);
}

/** Stores offers as seen now, with a row of price history for each that changed and an alert for good news. */
export async function saveOffers(
  tx: Queryable,
  source: Pick<Source, 'id'>,
  offers: SeenOffer[],
  now: Date,
): Promise<OfferChange[]> {
  if (offers.length === 0) return [];

  const distinct = new Map<string, SeenOffer>();
  for (const offer of offers) if (!distinct.has(offer.key)) distinct.set(offer.key, offer);

  let stored = await storedBefore(tx, source.id, [...distinct.keys()]);

  // The old prices belong to the old product.
  const replaced = [...stored.values()]
    .map((before) => ({ before, offer: distinct.get(before.key)! }))
    .filter(({ before, offer }) => isReplaced(before, offer));
  if (replaced.length > 0) {
    await replaceOffers(tx, source.id, replaced, now);
    stored = await storedBefore(tx, source.id, [...distinct.keys()]);
  }

  const writes: Write[] = [];
  const held: { id: number; offer: SeenOffer }[] = [];
  const repricings: Repricing[] = [];

  for (const offer of distinct.values()) {
    const before = stored.get(offer.key);
    const { implausible, repriced, redescribed, comparable } = describeChange(before, offer);

    if (before && implausible) held.push({ id: before.id, offer });
    else writes.push({ ...offer, productId: before?.productId, repriced, redescribed });

    if (before && comparable) repricings.push({ before, after: offer });
  }

  const productIds = await write(tx, source.id, writes, now);
  for (const { before } of repricings) before.productId = productIds.get(before.id) ?? before.productId;

  if (held.length > 0) await hold(tx, held, now);
  await announceRepricings(tx, repricings, now);

  return [
    ...writes.filter(({ repriced }) => repriced).map(({ pageId }) => ({ pageId, held: false })),
    ...held.map(({ offer }) => ({ pageId: offer.pageId, held: true })),
  ];
}
