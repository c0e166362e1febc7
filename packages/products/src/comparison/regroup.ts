import { watchedTopicsUnder, widenTopics } from '@mannerly/alerts';
import { InputError } from '@mannerly/platform';
import { type Db, type Queryable, jsonb, lock, sql } from '@mannerly/db';
import { currentProductId } from './product.ts';
import { indexProducts } from './search-index.ts';
import { ALL_PRODUCT_TOPICS, productInTopic, productTopic } from './topics.ts';

export interface Move {
  offerId: number;
  from: number;
  to: number;
  reason: string | null;
}

/** Whoever moves offers between products holds this until their transaction ends. */
export const GROUPING_LOCK = 'products';

export async function newProduct(tx: Queryable): Promise<number> {
  const [row] = await tx.query<{ id: number }>(sql`INSERT INTO products DEFAULT VALUES RETURNING id`);

  return row!.id;
}

/** Whoever follows a product that was merged goes on hearing of it. */
export async function followMergedProducts(tx: Queryable, topics: string[]): Promise<void> {
  const merged = await tx.query<{ id: number; mergedInto: number }>(sql`
    SELECT id, merged_into FROM products WHERE id = ANY(${topics.map(productInTopic)}) AND merged_into IS NOT NULL`);
  const targets = new Map(merged.map(({ id, mergedInto }) => [id, mergedInto]));

  const links = topics.flatMap((followed) => {
    const target = targets.get(productInTopic(followed)!);

    return target ? { followed, alsoGets: productTopic(target, followed.split(':')[2]) } : [];
  });

  await widenTopics(tx, 'merged products', links);
}

/** A product that loses its last offer redirects to where that offer went, and so does all that redirected to it. */
export async function moveOffers(tx: Queryable, moves: Move[]): Promise<void> {
  if (moves.length === 0) return;

  const moved = sql`jsonb_to_recordset(${jsonb(moves)}) AS move("offerId" bigint, "from" bigint, "to" bigint, reason text)`;

  await tx.query(sql`
    UPDATE offers SET product_id = "to", match_reason = reason FROM ${moved}
    WHERE id = "offerId" AND id = ANY(${moves.map((move) => move.offerId)})`);
  await tx.query(sql`
    WITH emptied AS MATERIALIZED (
      SELECT DISTINCT ON ("from") "from", "to" FROM ${moved}
      WHERE (SELECT true FROM offers WHERE product_id = "from" LIMIT 1) IS NULL
    )
    UPDATE products SET merged_into = (SELECT "to" FROM emptied WHERE "from" = coalesce(merged_into, id))
    WHERE id = ANY(ARRAY(SELECT "from" FROM emptied)) OR merged_into = ANY(ARRAY(SELECT "from" FROM emptied))`);
}

async function offersOf(tx: Queryable, productId: number): Promise<{ id: number; offerIds: number[] }> {
  const id = await currentProductId(tx, productId);
  if (id === null) throw new InputError(`There is no product ${productId}.`);

  const offers = await tx.query<{ id: number }>(sql`SELECT id FROM offers WHERE product_id = ${id}`);

  return { id, offerIds: offers.map((offer) => offer.id) };
}

/** Moves offers by the operator's word. Both products' offers are then pinned, and the matcher never moves them. */
async function decide(
  tx: Queryable,
  offerIds: number[],
  from: number,
  to: number,
  reason: string,
): Promise<number> {
  await moveOffers(
    tx,
    offerIds.map((offerId) => ({ offerId, from, to, reason })),
  );
  await tx.query(sql`UPDATE offers SET pinned = true WHERE product_id IN (${from}, ${to})`);
  await indexProducts(tx, [from, to]);
  await followMergedProducts(tx, await watchedTopicsUnder(tx, ALL_PRODUCT_TOPICS));

  return to;
}

/** Gives the id of the product that remains. */
export function mergeProducts(db: Db, productId: number, into: number): Promise<number> {
  return db.transaction(async (tx) => {
    await lock(tx, GROUPING_LOCK);
    const [from, to] = [await offersOf(tx, productId), await offersOf(tx, into)];

    return from.id === to.id ? to.id : decide(tx, from.offerIds, from.id, to.id, 'merged by the operator');
  });
}

/** Makes a new product of some of a product's offers, and gives its id. */
export function splitProduct(db: Db, productId: number, offerIds: number[]): Promise<number> {
  return db.transaction(async (tx) => {
    await lock(tx, GROUPING_LOCK);
    const from = await offersOf(tx, productId);

    const stranger = offerIds.find((id) => !from.offerIds.includes(id));
    if (stranger !== undefined) throw new InputError(`Offer ${stranger} is not one of product ${from.id}'s.`);
    if (from.offerIds.every((id) => offerIds.includes(id)))
      throw new InputError(`At least one offer must stay with product ${from.id}.`);

    return decide(tx, [...new Set(offerIds)], from.id, await newProduct(tx), 'split off by the operator');
  });
}
