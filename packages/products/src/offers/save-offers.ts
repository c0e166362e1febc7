import type { Queryable } from '@mannerly/db';
import type { Source } from '@mannerly/polling';
import { announceRepricings } from '../comparison/price-alerts.ts';
import { moveOffers, replaceOffers } from '../storage/offer-keys.ts';
import { candidatesFor, holdOffers, writeOffers } from '../storage/offers.ts';
import { type Change, type SeenOffer, describeChange, isImplausible, isReplaced } from './change.ts';
import { identify } from './identity.ts';

export type { SeenOffer };

/** Finds the stored offer that each of these is, and says what has changed. Copies of other offers are left out. */
export async function compareOffers(
  tx: Queryable,
  sourceId: string,
  seen: SeenOffer[],
  now: Date,
): Promise<Change[]> {
  if (seen.length === 0) return [];

  const distinct = new Map<string, SeenOffer>();
  for (const offer of seen) if (!distinct.has(offer.key)) distinct.set(offer.key, offer);

  let candidates = await candidatesFor(tx, sourceId, [...distinct.values()]);
  const { offers, moved, doubles } = identify([...distinct.values()], candidates, now);

  if (moved.length + doubles.length > 0) {
    await moveOffers(tx, { moved, doubles }, now);
    candidates = await candidatesFor(tx, sourceId, offers);
  }

  function changes() {
    const stored = new Map(candidates.map((before) => [before.key, before]));

    return offers.map((offer) => describeChange(stored.get(offer.key), offer, now));
  }

  // The old prices belong to the old product.
  const found = changes();
  const replaced = found.flatMap(({ before, offer }) =>
    before && isReplaced(before, offer) ? { before, offer } : [],
  );
  if (replaced.length === 0) return found;

  await replaceOffers(tx, sourceId, replaced, now);
  candidates = await candidatesFor(tx, sourceId, offers);

  return changes();
}

/**
 * Stores offers as seen now, with a row of price history for each that changed and an alert for good news.
 * One that `isHeld` stays as it was, and what was read waits beside it.
 */
export async function storeChanges(
  tx: Queryable,
  sourceId: string,
  changes: Change[],
  isHeld: (change: Change) => boolean,
  now: Date,
): Promise<void> {
  const believed = changes.filter((change) => !isHeld(change));
  const productIds = await writeOffers(tx, sourceId, believed, now);
  const repricings = believed.flatMap(({ before, offer, comparable }) =>
    before && comparable
      ? { before: { ...before, productId: productIds.get(before.id) ?? before.productId }, after: offer }
      : [],
  );

  await holdOffers(tx, changes.filter(isHeld), now);
  await announceRepricings(tx, repricings, now);
}

/** Both steps, for readings that are known to be no sweep. */
export async function saveOffers(
  tx: Queryable,
  { id }: Pick<Source, 'id'>,
  offers: SeenOffer[],
  now: Date,
): Promise<void> {
  await storeChanges(tx, id, await compareOffers(tx, id, offers, now), isImplausible, now);
}
