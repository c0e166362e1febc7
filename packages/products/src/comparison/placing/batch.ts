// Any number of workers match at once. Each commits its offers' keys before it looks for neighbours, so of two offers
// that arrive together at least one finds the other. Only the moves are made one worker at a time.
import { type Db, type Queryable, lock } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { chooseProduct } from '../../matching/choose.ts';
import { hash } from '../../matching/keys.ts';
import {
  type KeyEntry,
  type Neighbours,
  type OfferToMatch,
  fileUnderKeys,
  leaveLine,
  neighboursByKey,
  offersAround,
  offersToMatch,
  saveCircles,
  takeWaitingOffers,
} from '../../storage/comparison/matching.ts';
import { moveOffers } from '../../storage/comparison/moves.ts';
import { type NearMatchRow, saveNearMatches } from '../../storage/comparison/near-matches.ts';
import { outdateProducts } from '../../storage/comparison/outdated.ts';
import { announceNewcomers } from '../price-alerts.ts';
import { besideOtherWorkers, newProduct } from '../regroup.ts';
import { circlesOf, judgeNeighbours } from './circles.ts';
import { type Profiler, type StoredOffer, createProfiler } from './offer.ts';
import { type Plan, planCircle } from './plan.ts';

/** A barcode is filed under no seller, so that it also finds the same seller's second listing. */
const ANY_SELLER = 0;

function keyEntriesOf({ id, seller, profile, keys }: StoredOffer): KeyEntry[] {
  const own = hash(seller) || 1;

  return keys.map((key, at) => ({
    id,
    key,
    seller: own,
    filed: profile.barcode && at === 0 ? ANY_SELLER : own,
  }));
}

/** A circle that is read again as it was is not grouped again. */
function createPlanner(batchIds: Set<number>, matching: Neighbours[], profiler: Profiler) {
  const plans = new Map<string, Plan>();

  return (offers: OfferToMatch[]) =>
    circlesOf(batchIds, offers, matching).map((circle) => {
      const asRead = JSON.stringify(circle);
      if (!plans.has(asRead)) plans.set(asRead, planCircle(circle.map(profiler), batchIds));

      return plans.get(asRead)!;
    });
}

/** For each offer, the product that it comes nearest to, of those with which it has a near pair. */
function nearMatchesOf(near: Neighbours[], offers: OfferToMatch[], profiler: Profiler): NearMatchRow[] {
  const byId = new Map(offers.map((offer) => [offer.id, offer]));
  const products = groupBy(offers, (offer) => offer.productId);

  return [...groupBy(near, (pair) => pair.id)].flatMap(([offerId, pairs]) => {
    const productIds = new Set(pairs.map(({ neighbourId }) => byId.get(neighbourId)!.productId));
    const choice = chooseProduct(
      profiler(byId.get(offerId)!),
      [...productIds].map((productId) => ({ productId, members: products.get(productId)!.map(profiler) })),
    );

    return choice && !choice.same ? { offerId, otherId: choice.likest.id, chance: choice.chance } : [];
  });
}

const offersOf = (products: Plan['products']) =>
  products.flatMap(({ members }) => members.map(({ offer }) => offer));

/** All the weighing is done here, with no lock held. */
function weighBatch(batchIds: Set<number>, pairs: Neighbours[], offers: OfferToMatch[], profiler: Profiler) {
  const { matching, near } = judgeNeighbours(pairs, offers, profiler);
  const planFor = createPlanner(batchIds, matching, profiler);
  const products = planFor(offers).flatMap((plan) => plan.products);
  const accompanied = new Set(
    offersOf(products.filter(({ members }) => members.length > 1)).map(({ id }) => id),
  );
  const lonely = near.filter(
    ({ id, neighbourId }) => !accompanied.has(id) && (neighbourId < id || !batchIds.has(neighbourId)),
  );

  return { matching, planFor, products, nearMatches: nearMatchesOf(lonely, offers, profiler) };
}

/** Gives the products that have gained or lost an offer. */
async function carryOut(tx: Queryable, plans: Plan[], now: Date): Promise<number[]> {
  const products = plans.flatMap((plan) => plan.products);
  for (const product of products) product.id ??= await newProduct(tx);

  const moves = products.flatMap(({ id: to, members }) =>
    members
      .filter(({ offer }) => offer.productId !== to)
      .map(({ offer: { id, productId, currency }, reason }) => ({
        offerId: id,
        from: productId,
        to: to!,
        reason,
        currency,
      })),
  );

  await moveOffers(tx, moves);
  await saveCircles(
    tx,
    offersOf(products).flatMap(({ productId, circleId }) => (circleId === null ? [] : productId)),
    plans.filter((plan) => plan.staysCircle).map((plan) => plan.products.map(({ id }) => id!)),
  );
  await announceNewcomers(tx, moves, now);

  return moves.flatMap(({ from, to }) => [from, to]);
}

/** Places the next offers in line, and puts their products in line for the index. True if more may be waiting. */
export async function matchBatch(db: Db, size: number, now: Date): Promise<boolean> {
  const profiler = createProfiler();
  const { places, batch, entries } = await besideOtherWorkers(db, async (tx) => {
    const places = await takeWaitingOffers(tx, size);
    if (places.length === 0) return { places, batch: [], entries: [] };

    const batch = await offersToMatch(
      tx,
      places.map((place) => place.offerId),
    );
    const entries = batch.map(profiler).flatMap(keyEntriesOf);
    await fileUnderKeys(
      tx,
      batch.map((offer) => offer.id),
      entries,
    );

    return { places, batch, entries };
  });
  if (places.length === 0) return false;

  const batchIds = new Set(batch.map((offer) => offer.id));
  const { pairs, offers } = await besideOtherWorkers(db, async (tx) => {
    const pairs = await neighboursByKey(tx, entries);
    const ids = new Set([...batchIds, ...pairs.map((pair) => pair.neighbourId)]);

    return { pairs, offers: [...batch, ...(await offersAround(tx, [...ids], [...batchIds]))] };
  });

  const { matching, planFor, products, nearMatches } = await db.betweenTransactions(() =>
    weighBatch(batchIds, pairs, offers, profiler),
  );

  await besideOtherWorkers(db, async (tx) => {
    const changed = batch.map((offer) => offer.productId);

    if (products.length > 0) {
      await lock(tx, 'moving offers');
      const ids = [...offersOf(products).map(({ id }) => id), ...matching.map((pair) => pair.neighbourId)];
      const plans = planFor(await offersAround(tx, ids, []));

      changed.push(...(await carryOut(tx, plans, now)));
      nearMatches.push(...plans.flatMap((plan) => plan.nearMatches));
    }

    await saveNearMatches(tx, nearMatches);
    await outdateProducts(tx, [...new Set(changed)]);
    await leaveLine(
      tx,
      places.map((place) => place.id),
    );
  });

  return places.length === size;
}
