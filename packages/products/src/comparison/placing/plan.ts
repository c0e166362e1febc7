import { groupBy } from '@mannerly/platform';
import { type Group, groupOffers } from '../../matching/group.ts';
import type { NearMatchRow } from '../../storage/comparison/near-matches.ts';
import type { StoredOffer } from './offer.ts';

/** A larger circle would be too slow to group afresh for each newcomer, so there only the newcomers are placed. */
const LARGEST_CIRCLE = 100;

export interface Plan {
  /** Those with no id are to be made. */
  products: { id: number | null; members: { offer: StoredOffer; reason: string | null }[] }[];
  nearMatches: NearMatchRow[];
  /** Whether its products are to be remembered as one circle. */
  staysCircle: boolean;
}

/**
 * People follow and link to a product, so its id stays with the group that has most of its offers that are still
 * described as they were, and otherwise with its oldest offer. The `fixed` products' groups come first, and keep theirs.
 */
function idsOf(groups: Group<StoredOffer>[], fixed: number[], batchIds: Set<number>): Map<number, number> {
  const ids = new Map(fixed.entries());
  const taken = new Set(fixed);
  const claims = groups.flatMap(({ members }, at) =>
    [...groupBy(members, (offer) => offer.productId)].map(([productId, offers]) => ({
      at,
      productId,
      unchanged: offers.filter((offer) => !batchIds.has(offer.id)).length,
      oldest: Math.min(...offers.map((offer) => offer.id)),
    })),
  );

  for (const { at, productId } of claims.sort((a, b) => b.unchanged - a.unchanged || a.oldest - b.oldest)) {
    if (ids.has(at) || taken.has(productId)) continue;

    ids.set(at, productId);
    taken.add(productId);
  }

  return ids;
}

/** Groups a circle afresh. What the operator has placed stays. */
export function planCircle(circle: StoredOffer[], batchIds: Set<number>): Plan {
  const isSmall = circle.length <= LARGEST_CIRCLE;
  const isLoose = (offer: StoredOffer) => !offer.pinned && (isSmall || batchIds.has(offer.id));
  const fixed = groupBy(
    circle.filter((offer) => !isLoose(offer)),
    (offer) => offer.productId,
  );
  const { groups, choices } = groupOffers(circle.filter(isLoose), [...fixed.values()]);

  // A withdrawn offer has no price to be judged by. If it now matches nothing, its history stays with its product.
  const kept = groups.filter(
    ({ members }, at) =>
      at < fixed.size || members.some(({ id, isWithdrawn }) => !isWithdrawn || batchIds.has(id)),
  );
  const ids = idsOf(kept, [...fixed.keys()], batchIds);

  return {
    products: kept.map(({ members }, at) => ({
      id: ids.get(at) ?? null,
      members: members.map((offer, place) => ({
        offer,
        // The first of a group matched the second as much as the second did the first.
        reason: choices.get(place === 0 ? members[1]! : offer)?.reason ?? null,
      })),
    })),
    nearMatches: [...choices]
      .filter(([, choice]) => !choice.same)
      .map(([offer, { likest, chance }]) => ({ offerId: offer.id, otherId: likest.id, chance })),
    staysCircle: isSmall && groups.length > 1,
  };
}
