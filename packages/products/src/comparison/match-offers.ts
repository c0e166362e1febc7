import { groupBy } from '@mannerly/platform';
import type { Db, Queryable } from '@mannerly/db';
import { type Member, chooseProduct } from '../matching/choose.ts';
import { hash, matchKeys } from '../matching/keys.ts';
import { priceOf, profileOf } from '../matching/profile.ts';
import {
  type OfferToMatch,
  claimWaitingOffers,
  fileUnderKeys,
  offersAround,
  offersToMatch,
} from '../storage/comparison/matching.ts';
import { type Move, moveOffers } from '../storage/comparison/moves.ts';
import { type NearMatchRow, saveNearMatches } from '../storage/comparison/near-matches.ts';
import { announceNewcomers } from './price-alerts.ts';
import { newProduct, whileGrouping } from './regroup.ts';
import { catchUpIndex, indexProducts, isIndexBehind } from './search/indexing.ts';

const BATCH = 250;
/** A barcode is filed under no seller, so that it also finds the same seller's second listing. */
const ANY_SELLER = 0;

type Stored = Member & Pick<OfferToMatch, 'productId' | 'pinned' | 'currency'>;
type Placed = Move & Pick<Stored, 'currency'>;
type Profiler = (offer: OfferToMatch) => Stored;

/** Shops copy the maker's words, so offers that are described alike are taken apart once. */
function createProfiler(): Profiler {
  const profiles = new Map<string, Member['profile']>();

  return (offer) => {
    const { id, productId, pinned, seller, currency } = offer;
    const words = [offer.name, offer.brand, offer.mpn, offer.gtin, offer.condition, offer.category].join(
      '\0',
    );
    const known = profiles.get(words);
    const profile = known ? { ...known, price: priceOf(offer) } : profileOf(offer);
    profiles.set(words, profile);

    return { id, productId, pinned, seller, currency, profile };
  };
}

/** Files the offers under their keys, and gives the offers of other sellers that are filed with each. */
async function neighboursOf(tx: Queryable, offers: Stored[]) {
  const entries = offers.flatMap(({ id, seller, profile }) =>
    matchKeys(profile).map((key, at) => {
      const own = hash(seller) || 1;

      return { id, key, seller: own, filed: profile.barcode && at === 0 ? ANY_SELLER : own };
    }),
  );
  const pairs = await fileUnderKeys(
    tx,
    offers.map((offer) => offer.id),
    entries,
  );

  return groupBy(pairs, (pair) => pair.id);
}

/** Places each offer in turn, so that it can join one placed just before it. */
async function place(tx: Queryable, profiler: Profiler, batch: Stored[]) {
  const neighbours = await neighboursOf(tx, batch);
  const batchIds = batch.map((offer) => offer.id);
  const nearIds = [...new Set([...neighbours.values()].flat().map((pair) => pair.neighbourId))];
  const settled = (await offersAround(tx, batchIds, nearIds)).map(profiler);

  const productOf = new Map(settled.map((offer) => [offer.id, offer.productId]));
  const members = groupBy(settled, (offer) => offer.productId);
  const candidate = (productId: number) => ({ productId, members: members.get(productId) ?? [] });
  const moves: Placed[] = [];
  const nearMatches: NearMatchRow[] = [];

  for (const offer of batch) {
    const { id: offerId, productId: from, currency } = offer;
    let to = from;

    // An offer with company is here because its page now describes it differently, or the matcher has improved.
    if (!offer.pinned && !(members.has(from) && chooseProduct(offer, [candidate(from)])?.same)) {
      const near = new Set(
        neighbours.get(offerId)?.flatMap(({ neighbourId }) => productOf.get(neighbourId) ?? []),
      );
      const choice = chooseProduct(offer, [...near].map(candidate));
      const match = choice?.same ? choice : null;

      to = match?.productId ?? (members.has(from) ? await newProduct(tx) : from);
      if (to !== from) moves.push({ offerId, from, to, reason: match?.reason ?? null, currency });
      if (choice && !match) nearMatches.push({ offerId, otherId: choice.likest.id, chance: choice.chance });
    }

    productOf.set(offerId, to);
    members.set(to, [...(members.get(to) ?? []), offer]);
  }

  return { moves, nearMatches };
}

async function matchBatch(tx: Queryable, now: Date): Promise<number> {
  const waiting = await claimWaitingOffers(tx, BATCH);
  if (waiting.length === 0) return 0;

  const profiler = createProfiler();
  const batch = (await offersToMatch(tx, waiting)).map(profiler);
  const { moves, nearMatches } = await place(tx, profiler, batch);

  await moveOffers(tx, moves);
  await saveNearMatches(tx, nearMatches);
  await indexProducts(
    tx,
    [...new Set([...batch.map((offer) => offer.productId), ...moves.map((move) => move.to)])],
    now,
  );
  await announceNewcomers(tx, moves, now);

  return waiting.length;
}

/**
 * Groups the offers that are new or newly described, and brings the search index up to date, until nothing waits or the
 * signal fires. The two take turns, so that a large import does not hold back other stores' prices. Gives the offers matched.
 */
export async function matchWaitingOffers(db: Db, now: Date, signal?: AbortSignal): Promise<number> {
  const isOfferWaiting = await db.prisma.unmatchedOffer.findFirst({ orderBy: { id: 'asc' } });
  let total = 0;

  for (let more = isOfferWaiting !== null || (await isIndexBehind(db, now)); more && !signal?.aborted;) {
    more = await whileGrouping(db, async (tx) => {
      const isBehind = await catchUpIndex(tx, now);
      const count = await matchBatch(tx, now);
      total += count;

      return isBehind || count === BATCH;
    });
  }

  return total;
}
