import { evidenceFor } from '../../packages/products/src/matching/evidence.ts';
import { titleObjection, variantObjection } from '../../packages/products/src/matching/objections.ts';
import { type Matchable, type Profile, profileOf } from '../../packages/products/src/matching/profile.ts';
import { RAREST } from '../../packages/products/src/matching/rarity.ts';
import type { Tree } from '../../packages/products/src/matching/score.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs, ownPairs } from '../accuracy/labelled-pairs.ts';
import { type Example, fitTrees } from './boosting.ts';

/** WDC's labels are the noisiest, and its titles carry shop names. Our own few pairs stand for Turkish shops. */
const TRUST: Record<string, number> = {
  'abt-buy': 1,
  'walmart-amazon': 1,
  polish: 1,
  'wdc-lspc': 0.1,
  'shop-titles': 3,
};

/** An offer as it looks in a trade or a language whose common words are not in the built-in list. */
export function unfamiliarProfileOf(offer: Matchable): Profile {
  const profile = profileOf(offer);
  const terms = profile.terms().map((term) => ({ ...term, rarity: RAREST }));

  return { ...profile, terms: () => terms };
}

/** Each pair is shown both ways, or the trees would take any few shared words that the list lacks for proof. */
const VIEWS = [
  { view: profileOf, share: 0.75 },
  { view: unfamiliarProfileOf, share: 0.25 },
];

/** The pairs that the trees decide, which are those that no objection rules out. */
function examplesIn(pairs: LabelledPair[]): (Example & { pair: LabelledPair })[] {
  return VIEWS.flatMap(({ view, share }) =>
    pairs.flatMap((pair) => {
      const [a, b] = [view(pair.a), view(pair.b)];
      const evidence = evidenceFor(a, b);
      const isRuledOut = variantObjection(a, b) ?? titleObjection(a, b, evidence);
      const trust = TRUST[pair.set]! * share;

      return isRuledOut ? [] : { features: evidence.features, same: pair.same, trust, pair };
    }),
  );
}

/** Reads the labelled pairs once, and gives a function that fits trees to the chosen ones. */
export function treeFitter(folder: string): (isChosen: (pair: LabelledPair) => boolean) => Tree[] {
  const examples = examplesIn([
    ...PAIR_SETS.flatMap((set) => labelledPairs(folder, set)),
    ...ownPairs('shop-titles'),
  ]);

  return (isChosen) => fitTrees(examples.filter(({ pair }) => isChosen(pair)));
}
