// A circle is the offers that are joined by a chain of matching pairs. It may hold several products, such as two colours
// and a title that names neither. Nothing outside a circle bears on its products.
import { groupBy } from '@mannerly/platform';
import { judgePair } from '../../matching/group.ts';
import { rememberingScales } from '../../matching/scales.ts';
import type { Neighbours, OfferToMatch } from '../../storage/comparison/matching.ts';
import type { Profiler } from './offer.ts';

/** Disjoint sets of products, which start as the stored circles. */
function createCircles(offers: OfferToMatch[]) {
  const parents = new Map<number, number>();

  function circleOf(productId: number): number {
    let root = productId;
    while (parents.has(root)) root = parents.get(root)!;
    if (root !== productId) parents.set(productId, root);

    return root;
  }

  function join(a: number, b: number): void {
    const [ours, theirs] = [circleOf(a), circleOf(b)];
    if (ours !== theirs) parents.set(Math.max(ours, theirs), Math.min(ours, theirs));
  }

  for (const { productId, circleId } of offers) if (circleId !== null) join(productId, circleId);

  return { circleOf, join };
}

/** Of the pairs that share a key: enough matching ones to join their circles, and those that nearly match. */
export function judgeNeighbours(pairs: Neighbours[], offers: OfferToMatch[], profiler: Profiler) {
  const { circleOf, join } = createCircles(offers);
  const byId = new Map(offers.map((offer) => [offer.id, offer]));
  const [matching, near]: [Neighbours[], Neighbours[]] = [[], []];

  // Weighings are remembered among copies of one description only, so that a batch does not hold them all.
  for (const ofCopies of groupBy(pairs, ({ id }) => profiler(byId.get(id)!).profile.words).values()) {
    const scales = rememberingScales();

    for (const pair of ofCopies) {
      const [a, b] = [byId.get(pair.id)!, byId.get(pair.neighbourId)];
      if (!b || circleOf(a.productId) === circleOf(b.productId)) continue;

      const choice = judgePair(profiler(a), profiler(b), scales);
      if (choice) (choice.same ? matching : near).push(pair);
      if (choice?.same) join(a.productId, b.productId);
    }
  }

  return { matching, near };
}

/** The circles in which an offer of the batch has company, each oldest offer first. */
export function circlesOf(
  batchIds: Set<number>,
  offers: OfferToMatch[],
  matching: Neighbours[],
): OfferToMatch[][] {
  const { circleOf, join } = createCircles(offers);
  const productOf = new Map(offers.map((offer) => [offer.id, offer.productId]));

  for (const { id, neighbourId } of matching) {
    if (productOf.has(id) && productOf.has(neighbourId))
      join(productOf.get(id)!, productOf.get(neighbourId)!);
  }

  return [...groupBy(offers, (offer) => circleOf(offer.productId)).values()]
    .filter((circle) => circle.length > 1 && circle.some((offer) => batchIds.has(offer.id)))
    .map((circle) => circle.sort((a, b) => a.id - b.id));
}
