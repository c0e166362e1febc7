import { groupBy } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, lock, sql } from '@mannerly/db';
import { type Member, chooseProduct } from '../matching/choose.ts';
import { hash, matchKeys } from '../matching/keys.ts';
import { type Matchable, profileOf } from '../matching/profile.ts';
import { announceNewcomers } from './price-alerts.ts';
import { GROUPING_LOCK, type Move, moveOffers, newProduct } from './regroup.ts';
import { indexProducts } from './search-index.ts';

const BATCH = 250;
/** Other sellers' offers looked at per key, twice over. It bounds the work that a common key can cause. */
const NEIGHBOURS = 8;
/** A barcode is filed under no seller, so that it also finds the same seller's second listing. */
const ANY_SELLER = 0;

interface Stored extends Member {
  id: number;
  productId: number;
  pinned: boolean;
}

type Profiler = (offer: Matchable) => Member['profile'];

/** Shops copy the maker's words, and offers that share a profile are taken apart and compared once. */
function createProfiler(): Profiler {
  const profiles = new Map<string, Member['profile']>();

  return (offer) => {
    const words = [offer.name, offer.brand, offer.mpn, offer.gtin, offer.condition].join('\0');
    if (!profiles.has(words)) profiles.set(words, profileOf(offer));

    return profiles.get(words)!;
  };
}

async function loadOffers(tx: Queryable, profiler: Profiler, which: Sql): Promise<Stored[]> {
  // A listing that is withdrawn, or that a catalog is replacing, must not keep its successor out.
  const seller = sql`CASE WHEN withdrawn_at IS NULL THEN concat_ws(' ', source_id, seller, page_id IS NULL) ELSE id::text END`;
  const rows = await tx.query<Matchable & Omit<Stored, 'profile'>>(sql`
    SELECT id, product_id, pinned, ${seller} AS seller,
           coalesce(name, '') AS name, brand, mpn, gtin, condition
    FROM offers WHERE ${which} ORDER BY id`);

  return rows.map((row) => {
    const { id, productId, pinned } = row;

    return { id, productId, pinned, seller: row.seller, profile: profiler(row) };
  });
}

/** Files the offers under their keys, and gives the offers of other sellers that are filed with each. */
async function neighboursOf(tx: Queryable, offers: Stored[]) {
  const entries = offers.flatMap(({ id, seller, profile }) =>
    matchKeys(profile).map((key, at) => {
      const own = hash(seller) || 1;

      return { id, key, own, filed: profile.barcode && at === 0 ? ANY_SELLER : own };
    }),
  );
  const column = (name: keyof (typeof entries)[number]) => entries.map((entry) => entry[name]);

  await tx.query(sql`DELETE FROM match_keys WHERE offer_id = ANY(${offers.map((offer) => offer.id)})`);
  await tx.query(sql`
    INSERT INTO match_keys (key, seller, offer_id)
    SELECT * FROM unnest(${column('key')}::int[], ${column('filed')}::int[], ${column('id')}::bigint[])
    ON CONFLICT DO NOTHING`);

  const pairs = await tx.query<{ id: number; offerId: number }>(sql`
    SELECT DISTINCT id, offer_id
    FROM unnest(${column('key')}::int[], ${column('own')}::int[], ${column('id')}::bigint[]) AS own(key, seller, id),
    LATERAL (
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller < own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
      UNION ALL
      (SELECT offer_id FROM match_keys WHERE key = own.key AND seller > own.seller ORDER BY seller, offer_id LIMIT ${NEIGHBOURS})
    ) AS neighbour
    WHERE offer_id <> id`);

  return groupBy(pairs, (pair) => pair.id);
}

/** Places each offer in turn, so that it can join one placed just before it. */
async function place(tx: Queryable, profiler: Profiler, batch: Stored[]): Promise<Move[]> {
  const neighbours = await neighboursOf(tx, batch);
  const batchIds = batch.map((offer) => offer.id);
  const nearIds = [...new Set([...neighbours.values()].flat().map((pair) => pair.offerId))];
  const settled = await loadOffers(
    tx,
    profiler,
    sql`product_id = ANY(${batch.map((offer) => offer.productId)}::bigint[] ||
          ARRAY(SELECT product_id FROM offers WHERE id = ANY(${nearIds})))
        AND id <> ALL(${batchIds})`,
  );

  const productOf = new Map(settled.map((offer) => [offer.id, offer.productId]));
  const members = groupBy(settled, (offer) => offer.productId);
  const candidate = (productId: number) => ({ productId, members: members.get(productId) ?? [] });
  const moves: Move[] = [];

  for (const offer of batch) {
    const from = offer.productId;
    let to = from;

    // An offer with company is here because its page now describes it differently.
    if (!offer.pinned && !chooseProduct(offer, [candidate(from)])) {
      const near = new Set(neighbours.get(offer.id)?.flatMap(({ offerId }) => productOf.get(offerId) ?? []));
      const choice = chooseProduct(offer, [...near].map(candidate));

      to = choice?.productId ?? (members.has(from) ? await newProduct(tx) : from);
      if (to !== from) moves.push({ offerId: offer.id, from, to, reason: choice?.reason ?? null });
    }

    productOf.set(offer.id, to);
    members.set(to, [...(members.get(to) ?? []), offer]);
  }

  return moves;
}

async function matchBatch(tx: Queryable, now: Date): Promise<number> {
  await lock(tx, GROUPING_LOCK);

  const waiting = await tx.query<{ offerId: number }>(sql`
    DELETE FROM unmatched_offers WHERE id = ANY(ARRAY(SELECT id FROM unmatched_offers ORDER BY id LIMIT ${BATCH}))
    RETURNING offer_id`);
  if (waiting.length === 0) return 0;

  const profiler = createProfiler();
  const batch = await loadOffers(tx, profiler, sql`id = ANY(${waiting.map((row) => row.offerId)})`);
  const moves = await place(tx, profiler, batch);

  await moveOffers(tx, moves);
  await indexProducts(tx, [
    ...new Set([...batch.map((offer) => offer.productId), ...moves.map((move) => move.to)]),
  ]);
  await announceNewcomers(tx, moves, now);

  return waiting.length;
}

/** Groups and indexes the offers that are new or newly described, until none waits or the signal fires. */
export async function matchWaitingOffers(db: Db, now: Date, signal?: AbortSignal): Promise<number> {
  const [isWaiting] = await db.query(sql`SELECT id FROM unmatched_offers ORDER BY id LIMIT 1`);
  if (!isWaiting) return 0;

  let total = 0;

  for (let count = BATCH; count === BATCH && !signal?.aborted; total += count)
    count = await db.transaction((tx) => matchBatch(tx, now));

  return total;
}
