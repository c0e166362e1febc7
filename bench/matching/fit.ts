import { evidenceFor } from '../../packages/products/src/matching/evidence.ts';
import { titleObjection, variantObjection } from '../../packages/products/src/matching/objections.ts';
import { profileOf } from '../../packages/products/src/matching/profile.ts';
import type { Tree } from '../../packages/products/src/matching/score.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs, ownPairs } from '../accuracy/labelled-pairs.ts';
import { type Example, fitTrees } from './boosting.ts';

/** WDC's labels are the noisiest, and its titles carry shop names. Our own few pairs stand for Turkish shops. */
const TRUST = { 'abt-buy': 1, 'walmart-amazon': 1, polish: 1, 'wdc-lspc': 0.1, own: 3 };

/** The pairs that the trees decide, which are those that no objection rules out. */
function examplesIn(pairs: LabelledPair[], trust: number): (Example & { pair: LabelledPair })[] {
  return pairs.flatMap((pair) => {
    const [a, b] = [profileOf(pair.a), profileOf(pair.b)];
    const evidence = evidenceFor(a, b);
    const isRuledOut = variantObjection(a, b) ?? titleObjection(a, b, evidence);

    return isRuledOut ? [] : { features: evidence.features, same: pair.same, trust, pair };
  });
}

/** Reads the labelled pairs once, and gives a function that fits trees to the chosen ones. */
export function treeFitter(folder: string): (isChosen: (pair: LabelledPair) => boolean) => Tree[] {
  const examples = [
    ...PAIR_SETS.flatMap((set) => examplesIn(labelledPairs(folder, set), TRUST[set])),
    ...examplesIn(ownPairs('shop-titles'), TRUST.own),
  ];

  return (isChosen) => fitTrees(examples.filter(({ pair }) => isChosen(pair)));
}
