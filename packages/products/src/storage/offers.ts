import { after } from '@mannerly/platform';
import { type Queryable, jsonb, raw, sql } from '@mannerly/db';
import { fieldsOf } from '@mannerly/text/records';
import type { Change, SeenOffer } from '../offers/change.ts';
import { offerFields } from '../offers/fields.ts';
import { STALE_AFTER_MS } from '../offers/freshness.ts';
import type { Candidate } from '../offers/identity.ts';

/** All that a reading gives an offer's row. */
const FIELDS = [...fieldsOf(offerFields), 'key', 'pageId', 'address', 'code'] as const;
export const COLUMN_NAMES = FIELDS.map((field) =>
  field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
);
const COLUMNS = raw(COLUMN_NAMES.join(', '));
const NEW_VALUES = raw(COLUMN_NAMES.map((column) => `excluded.${column}`).join(', '));

/** More offers than this with one address or code are a shop's mistake, and not worth comparing. */
const MOST_ALIKE = 500;

/** The stored offers that these may be. A look-up each, because on a table with no statistics `= ANY` scans the store. */
export function candidatesFor(tx: Queryable, sourceId: string, offers: SeenOffer[]): Promise<Candidate[]> {
  const all = (field: 'key' | 'address' | 'code') => [
    ...new Set(offers.flatMap((offer) => offer[field] ?? [])),
  ];

  return tx.query<Candidate>(sql`
    WITH alike AS (
      SELECT id FROM unnest(${all('address')}::text[]) AS given(wanted),
        LATERAL (SELECT id FROM offers WHERE address = wanted LIMIT ${MOST_ALIKE}) AS found
      UNION
      SELECT id FROM unnest(${all('code')}::text[]) AS given(wanted),
        LATERAL (SELECT id FROM offers WHERE code = wanted LIMIT ${MOST_ALIKE}) AS found
    ), keyed AS MATERIALIZED (
      SELECT found.* FROM unnest(${all('key')}::text[]) AS given(wanted),
        LATERAL (SELECT * FROM offers WHERE source_id = ${sourceId} AND key = wanted LIMIT 1) AS found
    ), candidate AS (
      SELECT *, false AS has_left FROM keyed
      UNION ALL
      SELECT found.*, withdrawn_at IS NOT NULL
        OR (SELECT outcome = 'gone' FROM pages WHERE id = page_id) IS NOT FALSE
        OR (SELECT true FROM listings WHERE page_id = found.page_id AND NOT dropped LIMIT 1) IS NULL
      FROM (SELECT id FROM alike EXCEPT SELECT id FROM keyed) AS other(wanted),
        LATERAL (SELECT * FROM offers WHERE id = wanted LIMIT 1) AS found
      WHERE source_id = ${sourceId}
    )
    SELECT id, key, page_id, address, code, product_id, name, brand, mpn, gtin, sku, image, condition, price, list_price,
           currency, availability, price_kind, confidence, seen_at, held, has_left, withdrawn_at,
           withdrawn_at IS NOT NULL AS withdrawn,
           (SELECT price FROM prices
            WHERE offer_id = candidate.id AND price IS NOT NULL AND price_kind = 'outright' AND struck_at IS NULL
            ORDER BY since DESC LIMIT 1) AS last_price
    FROM candidate`);
}

function rowOf({ offer, before }: Change): Record<string, unknown> {
  const row: Record<string, unknown> = { product_id: before?.productId };
  FIELDS.forEach((field, at) => (row[COLUMN_NAMES[at]!] = offer[field] ?? undefined));
  row.price_kind ??= 'outright';

  return row;
}

/**
 * A new offer starts as a product of its own. The matcher groups it later, away from the crawl, and may have moved
 * an offer since it was read. So this answers with each known one's product as it is now that the row is locked.
 */
export async function writeOffers(
  tx: Queryable,
  sourceId: string,
  changes: Change[],
  now: Date,
): Promise<Map<number, number>> {
  if (changes.length === 0) return new Map();

  const keysWhere = (holds: (change: Change) => unknown) =>
    changes.filter(holds).map(({ offer }) => offer.key);
  // How each stored offer's newest price row is touched: it ends, or its price has been read with more confidence.
  const endings = changes.flatMap(({ offer, before, repriced, isBack }) => {
    if (!before) return [];
    if (repriced || isBack) return { id: before.id, ends: isBack ? before.seenAt : now, surer: undefined };

    return (offer.confidence ?? 0) > (before.confidence ?? 0)
      ? { id: before.id, ends: undefined, surer: offer.confidence }
      : [];
  });

  const saved = await tx.query<{ id: number; productId: number }>(sql`
    WITH seen AS (
      SELECT *, coalesce(product_id, nextval('products_id_seq')) AS product
      FROM jsonb_populate_recordset(NULL::offers, ${jsonb(changes.map(rowOf))})
    ), new_products AS (
      INSERT INTO products (id) SELECT product FROM seen WHERE product_id IS NULL
    ), saved AS (
      INSERT INTO offers (source_id, product_id, seen_at, ${COLUMNS})
      SELECT ${sourceId}, product, ${now}, ${COLUMNS} FROM seen
      ON CONFLICT (source_id, key) DO UPDATE
      SET (${COLUMNS}) = ROW(${NEW_VALUES}), seen_at = excluded.seen_at, withdrawn_at = NULL, held = NULL, held_at = NULL
      RETURNING id, key, product_id, price, list_price, currency, availability, price_kind, confidence
    ), to_match AS (
      INSERT INTO unmatched_offers (offer_id)
      SELECT id FROM saved WHERE key IN (SELECT unnest(${keysWhere((change) => change.redescribed)}::text[]))
    ), ended AS (
      UPDATE prices SET until = CASE WHEN ends IS NOT NULL THEN greatest(since, ends) END,
                        confidence = greatest(confidence, surer)
      FROM jsonb_to_recordset(${jsonb(endings)}) AS ending(id bigint, ends timestamptz, surer float8)
      WHERE offer_id = id AND offer_id = ANY(${endings.map(({ id }) => id)}) AND until IS NULL AND since < ${now}
      RETURNING offer_id AS id, price, currency, struck_at
    ), history AS (
      INSERT INTO prices (offer_id, since, price, list_price, currency, availability, price_kind, confidence, struck_at)
      SELECT id, ${now}, price, list_price, currency, availability, price_kind, confidence, struck_at
      FROM saved LEFT JOIN ended USING (id, price, currency)
      WHERE key IN (SELECT unnest(${keysWhere((change) => change.repriced || change.isBack)}::text[]))
      ON CONFLICT (offer_id, since) DO UPDATE
      SET price = excluded.price, list_price = excluded.list_price, currency = excluded.currency,
          availability = excluded.availability, price_kind = excluded.price_kind, confidence = excluded.confidence
    )
    SELECT id, product_id FROM saved WHERE key IN (SELECT key FROM seen WHERE product_id IS NOT NULL)`);

  return new Map(saved.map(({ id, productId }) => [id, productId]));
}

export async function holdOffers(tx: Queryable, changes: Change[], now: Date): Promise<void> {
  if (changes.length === 0) return;

  const held = changes.map(({ before, offer }) => ({ id: before!.id, offer }));

  await tx.query(sql`
    UPDATE offers SET held = offer, held_at = ${now}
    FROM jsonb_to_recordset(${jsonb(held)}) AS entry(id bigint, offer jsonb)
    WHERE offers.id = entry.id AND offers.id = ANY(${held.map(({ id }) => id)})`);
}

/**
 * What these offers were read from has not changed, so they have been seen again. For most, that is only a new time.
 * Those that are held or stale are answered as fresh readings, to be stored like any other.
 */
export async function seeAgain(
  tx: Queryable,
  { offerIds = [], pageIds = [] }: { offerIds?: number[]; pageIds?: number[] },
  now: Date,
): Promise<SeenOffer[]> {
  if (offerIds.length + pageIds.length === 0) return [];

  const rows = await tx.query<SeenOffer & { held: SeenOffer | null }>(sql`
    WITH listed AS (
      SELECT id, held IS NULL AND seen_at >= CASE availability
        WHEN 'out_of_stock' THEN ${after(now, -STALE_AFTER_MS.soldOut)}::timestamptz
        ELSE ${after(now, -STALE_AFTER_MS.onSale)} END AS is_plain
      FROM offers
      WHERE (id = ANY(${offerIds}) OR page_id = ANY(${pageIds})) AND (withdrawn_at IS NULL OR held_at > withdrawn_at)
    ), seen AS (
      UPDATE offers SET seen_at = ${now} WHERE id = ANY(ARRAY(SELECT id FROM listed WHERE is_plain))
    )
    SELECT ${COLUMNS}, held FROM offers WHERE id = ANY(ARRAY(SELECT id FROM listed WHERE NOT is_plain))`);

  return rows.map(({ held, ...stored }) => held ?? stored);
}

/** Takes these pages' offers off sale, apart from those with the given keys. Their history stays. */
export async function withdrawPages(
  tx: Queryable,
  pageIds: number[],
  now: Date,
  keptKeys: string[] = [],
): Promise<void> {
  if (pageIds.length === 0) return;

  await tx.query(sql`
    UPDATE offers SET withdrawn_at = ${now}
    WHERE page_id = ANY(${pageIds}) AND withdrawn_at IS NULL AND key <> ALL(${keptKeys})`);
}
