// None of these statements is prepared: each is planned with its values, so the conditions that do not apply fall away.
import { type Queryable, sql } from '@mannerly/db';
import { STOPPED_SOURCES } from '@mannerly/polling';
import type { SearchAnswer } from '../../comparison/answers.ts';

/** Past this, the count stops and the facets are estimates. */
export const MOST_COUNTED = 10_000;
/** A sample cannot tell a few more than `MOST_COUNTED` from a few less, so there is room to read them all. */
const MOST_READ_AT_ONCE = 1.5 * MOST_COUNTED;
const MOST_READ_IN_ORDER = 20_000;
const MOST_FACET_VALUES = 50;

export interface Wish {
  /** The `tsquery` for what was typed, if anything was. */
  text: string | null;
  /** Marked words, all of which a match has too. */
  marks: string[];
  /** A `tsquery` that every price within the bounds satisfies. */
  priceBands: string | null;
  /** Up to six queries that are narrower than `text`. A match ranks by the first that it satisfies. */
  tiers: string[];
  admin: boolean;
  /** Whose children the facet lists. */
  category: number | null;
  /** A product that is not priced in it stands in its own first currency, unless `onlyInCurrency`. */
  currency: string | null;
  onlyInCurrency: boolean;
  minPrice: number | null;
  maxPrice: number | null;
  inStock: boolean;
  isNew: boolean | null;
  sort: string;
  /** How many ids to give. */
  wanted: number;
}

export interface Overview {
  /** Up to `MOST_READ_AT_ONCE`, of which the rest then speaks. */
  total: number;
  /** Whether every match was read. */
  isWhole: boolean;
  ids: number[];
  /** How many matches each tier has that the ones before it lack. */
  tierSizes: number[];
  facets: SearchAnswer['facets'];
}

/**
 * The words are kept from the planner, so that it uses their index and does not scan in the hope of early hits. The index
 * tries all of one query's words on every product that it meets, so several short queries cost less than one long one.
 */
const hasWords = (query: string | null) =>
  sql`(${query}::text IS NULL OR words @@ (SELECT ${query}::tsquery))`;

const isWithinBounds = ({ minPrice, maxPrice }: Wish) => sql`
  (${minPrice}::float8 IS NULL OR price >= ${minPrice}) AND (${maxPrice}::float8 IS NULL OR price <= ${maxPrice})`;

/** Holds for one entry of each matching product. A store that was closed a moment ago still has entries, which are passed over. */
const matches = (wish: Wish) => sql`
  audience <> ${wish.admin ? 'public' : 'admin'} AND ${isWithinBounds(wish)}
  AND (NOT ${wish.inStock} OR in_stock) AND (${wish.isNew}::boolean IS NULL OR is_new = ${wish.isNew})
  AND CASE WHEN ${wish.onlyInCurrency} OR ${wish.currency} = ANY(currencies) THEN currency = ${wish.currency}
           ELSE currency = coalesce(currencies[1], '') END
  AND ${hasWords(wish.marks.join('&') || null)} AND ${hasWords(wish.text)} AND ${hasWords(wish.priceBands)}
  AND (audience = 'admin' OR NOT stores <@ ARRAY(SELECT id FROM sources WHERE restricted AND NOT ${wish.admin} OR id IN ${STOPPED_SOURCES}))`;

/** Within one currency. An index gives each of these orders. */
const order = ({ sort }: Wish) => sql`
  CASE WHEN ${sort} = 'price' THEN price END, CASE WHEN ${sort} = '-price' THEN price END DESC,
  CASE WHEN ${sort} = 'drop' THEN drop_share END DESC, rank, product_id`;

/** By price, the chosen currency comes first, then each other one, then products with no price. */
const currencyOrder = ({ sort, currency }: Wish) => sql`
  CASE WHEN ${sort} LIKE '%price' THEN currency <> ${currency} END,
  CASE WHEN ${sort} LIKE '%price' THEN nullif(currency, '') END`;

export async function countOf(db: Queryable, wish: Wish, most: number): Promise<number> {
  const [row] = await db.query<{ count: number }>(
    sql`SELECT count(*) FROM (SELECT FROM product_search WHERE ${matches(wish)} LIMIT ${most}) AS found`,
  );

  return row!.count;
}

export async function overviewOf(db: Queryable, wish: Wish): Promise<Overview> {
  const { tiers, category, admin } = wish;
  const [row] = await db.query<Overview>(sql`
    WITH found AS MATERIALIZED (
      SELECT product_id, currency, currencies, price, drop_share, rank, brand, brand_key, stores,
             categories[coalesce(array_position(categories, ${category}::int), 0) + 1] AS category,
             CASE WHEN words @@ ${tiers[0] ?? null}::tsquery THEN 0 WHEN words @@ ${tiers[1] ?? null}::tsquery THEN 1
                  WHEN words @@ ${tiers[2] ?? null}::tsquery THEN 2 WHEN words @@ ${tiers[3] ?? null}::tsquery THEN 3
                  WHEN words @@ ${tiers[4] ?? null}::tsquery THEN 4 WHEN words @@ ${tiers[5] ?? null}::tsquery THEN 5
                  ELSE ${tiers.length}::int END AS tier
      FROM product_search WHERE ${matches(wish)} LIMIT ${MOST_READ_AT_ONCE}
    ), offered AS (
      SELECT currencies, category, tier, count(*) FROM found GROUP BY 1, 2, 3
    ), store_sets AS (
      SELECT stores, count(*) FROM found GROUP BY 1
    ), counted AS MATERIALIZED (
      (SELECT 'brands' AS facet, min(brand COLLATE "C") AS value, min(brand COLLATE "C") AS name, count(*) AS count
       FROM found WHERE brand_key IS NOT NULL GROUP BY brand_key ORDER BY 4 DESC, 3 LIMIT ${MOST_FACET_VALUES})
      UNION ALL
      (SELECT 'categories', id::text, name, sum(count) FROM offered JOIN categories ON id = category
       GROUP BY id ORDER BY 4 DESC, 3 LIMIT ${MOST_FACET_VALUES})
      UNION ALL
      (SELECT 'stores', id, name, count FROM (SELECT unnest(stores) AS id, sum(count) AS count FROM store_sets GROUP BY 1) AS sums
       JOIN sources USING (id) WHERE (${admin} OR NOT restricted) AND id NOT IN ${STOPPED_SOURCES}
       ORDER BY 4 DESC, 3 LIMIT ${MOST_FACET_VALUES})
      UNION ALL
      SELECT 'currencies', code, code, sum(count) FROM offered, unnest(currencies) AS code GROUP BY code
    )
    SELECT coalesce(sum(count), 0)::int AS total, coalesce(sum(count), 0) < ${MOST_READ_AT_ONCE}::int AS is_whole,
      to_json(ARRAY(SELECT (SELECT coalesce(sum(count), 0) FROM offered WHERE tier = at)
                    FROM generate_series(0, ${tiers.length}::int) AS at)) AS tier_sizes,
      to_json(ARRAY(SELECT product_id FROM found ORDER BY tier, ${currencyOrder(wish)}, ${order(wish)} LIMIT ${wish.wanted})) AS ids,
      (SELECT json_object_agg(wanted, ARRAY(
         SELECT json_build_object('value', value, 'name', name, 'count', count) FROM counted
         WHERE facet = wanted ORDER BY count DESC, name))
       FROM unnest(ARRAY['categories', 'brands', 'stores', 'currencies']) AS wanted) AS facets
    FROM offered`);

  return row!;
}

/** Reads products in the wanted order, but only so far. If it gives fewer than are wanted, others may match. */
export async function firstInIndexOrder(db: Queryable, wish: Wish): Promise<number[]> {
  const rows = await db.query<{ productId: number }>(sql`
    SELECT product_id FROM (
      SELECT * FROM product_search
      WHERE (${wish.sort} NOT LIKE '%price' OR currency = ${wish.currency} AND ${isWithinBounds(wish)})
      ORDER BY ${order(wish)} LIMIT ${MOST_READ_IN_ORDER}
    ) AS first_rows
    WHERE ${matches(wish)} ORDER BY ${order(wish)} LIMIT ${wish.wanted}`);

  return rows.map((row) => row.productId);
}

/** Gathers every match, and then orders them. */
export async function firstAmongAll(db: Queryable, wish: Wish): Promise<number[]> {
  const rows = await db.query<{ productId: number }>(sql`
    SELECT product_id
    FROM (SELECT product_id, currency, price, drop_share, rank FROM product_search WHERE ${matches(wish)} OFFSET 0) AS found
    ORDER BY ${currencyOrder(wish)}, ${order(wish)} LIMIT ${wish.wanted}`);

  return rows.map((row) => row.productId);
}
