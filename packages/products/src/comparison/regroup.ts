import { watchedTopicsUnder, replaceTopicLinks } from '@mannerly/alerts';
import { type Db, type Queryable, lock } from '@mannerly/db';
import { InputError } from '@mannerly/platform';
import { shareLock } from '../storage/bulk.ts';
import { moveOffers } from '../storage/comparison/moves.ts';
import { currentProductId, currentProductIds } from './product.ts';
import { indexProducts } from './search/indexing.ts';
import { ALL_PRODUCT_TOPICS, parseProductTopic, productTopic } from './topics.ts';

/** Whoever moves offers between products, or indexes them, holds or shares this until their transaction ends. */
const GROUPING_LOCK = 'products';

export function whileGrouping<T>(db: Db, work: (tx: Queryable) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await lock(tx, GROUPING_LOCK);

    return work(tx);
  });
}

/** For the matcher and the indexer, which may run on many workers at once, but not during `whileGrouping`. */
export function besideOtherWorkers<T>(db: Db, work: (tx: Queryable) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await shareLock(tx, GROUPING_LOCK);

    return work(tx);
  });
}

export async function newProduct(tx: Queryable): Promise<number> {
  return Number((await tx.prisma.product.create({ data: {} })).id);
}

/** Whoever follows a product that was merged goes on hearing of it. Gives the id that each followed product has now. */
export async function followMergedProducts(tx: Queryable): Promise<Map<number, number>> {
  const follows = (await watchedTopicsUnder(tx, ALL_PRODUCT_TOPICS)).flatMap((topic) => {
    const followed = parseProductTopic(topic);

    return followed ? { topic, ...followed } : [];
  });
  const currentIds = await currentProductIds(tx, [...new Set(follows.map(({ productId }) => productId))]);
  const links = follows.flatMap(({ topic, productId, currency }) => {
    const id = currentIds.get(productId) ?? productId;

    return id === productId ? [] : { followed: topic, alsoGets: productTopic(id, currency) };
  });

  await replaceTopicLinks(tx, 'merged products', links);

  return currentIds;
}

async function offersOf(tx: Queryable, productId: number): Promise<{ id: number; offerIds: number[] }> {
  const id = await currentProductId(tx, productId);
  if (id === null) throw new InputError(`There is no product ${productId}.`);

  const offers = await tx.prisma.offer.findMany({ where: { productId: id }, select: { id: true } });

  return { id, offerIds: offers.map((offer) => Number(offer.id)) };
}

/** Moves offers by the operator's word. Both products' offers are then pinned, and the matcher never moves them. */
async function decide(
  tx: Queryable,
  offerIds: number[],
  from: number,
  to: number,
  reason: string,
  now: Date,
): Promise<number> {
  await moveOffers(
    tx,
    offerIds.map((offerId) => ({ offerId, from, to, reason })),
  );
  await tx.prisma.offer.updateMany({ where: { productId: { in: [from, to] } }, data: { pinned: true } });
  await indexProducts(tx, [from, to], now);
  await followMergedProducts(tx);

  return to;
}

export async function mergeWithin(
  tx: Queryable,
  productId: number,
  into: number,
  now: Date,
): Promise<number> {
  const [from, to] = [await offersOf(tx, productId), await offersOf(tx, into)];

  return from.id === to.id ? to.id : decide(tx, from.offerIds, from.id, to.id, 'merged by the operator', now);
}

/** Gives the id of the product that remains. */
export function mergeProducts(db: Db, productId: number, into: number, now: Date): Promise<number> {
  return whileGrouping(db, (tx) => mergeWithin(tx, productId, into, now));
}

/** Makes a new product of some of a product's offers, and gives its id. */
export function splitProduct(db: Db, productId: number, offerIds: number[], now: Date): Promise<number> {
  return whileGrouping(db, async (tx) => {
    const from = await offersOf(tx, productId);

    const stranger = offerIds.find((id) => !from.offerIds.includes(id));
    if (stranger !== undefined) throw new InputError(`Offer ${stranger} is not one of product ${from.id}'s.`);
    if (from.offerIds.every((id) => offerIds.includes(id)))
      throw new InputError(`At least one offer must stay with product ${from.id}.`);

    return decide(
      tx,
      [...new Set(offerIds)],
      from.id,
      await newProduct(tx),
      'split off by the operator',
      now,
    );
  });
}
