import { matchKeys } from '../../packages/products/src/matching/keys.ts';
import { compare } from '../../packages/products/src/matching/match.ts';
import { profileOf } from '../../packages/products/src/matching/profile.ts';
import { type Scales, scalesOf } from '../../packages/products/src/matching/scales.ts';
import { FOLDS, foldOf } from '../folds.ts';
import { treeFitter, unfamiliarProfileOf } from '../matching/fit.ts';
import { type Figure, f1, share } from './figure.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs, ownPairs } from './labelled-pairs.ts';

/** A title's first word is mostly its brand, so one range's offers seldom fall in two folds. */
const foldOfPair = ({ a }: LabelledPair) => foldOf(profileOf(a).sequence[0] ?? '');

function judged(pair: LabelledPair, scales?: Scales, view = profileOf) {
  const [a, b] = [view(pair.a), view(pair.b)];
  const keys = matchKeys(a);

  return {
    ...pair,
    said: compare(a, b, scales).same,
    shareKey: matchKeys(b).some((key) => keys.includes(key)),
  };
}

function figures(name: string, verdicts: ReturnType<typeof judged>[]): Figure[] {
  const claims = verdicts.filter(({ said }) => said).map(({ same }) => same);
  const truths = verdicts.filter(({ same }) => same).map(({ said }) => said);
  const found = verdicts.filter(({ same, said }) => same && said).map(({ shareKey }) => shareKey);
  const right = found.length;

  return [
    share(`${name}: precision`, claims),
    share(`${name}: recall`, truths),
    f1(`${name}: F1`, { right, wrong: claims.length - right, missed: truths.length - right }),
    share(`${name}: right matches that share a key`, found),
  ];
}

function partsKeptApart(): Figure[] {
  return [true, false].map((priced) =>
    share(
      `parts kept from their machine, ${priced ? 'with' : 'without'} prices`,
      ownPairs('parts-and-machines')
        .filter(({ a }) => 'price' in a === priced)
        .map((pair) => !judged(pair).said),
    ),
  );
}

/** Each pair is judged by trees that were fitted without its fold, and as a new trade without its set or any word list. */
export function matching(folder: string): Figure[] {
  const fitTo = treeFitter(folder);
  const byFold = FOLDS.map((fold) => scalesOf(fitTo((pair) => foldOfPair(pair) !== fold)));

  const ofSets = PAIR_SETS.flatMap((set) => {
    const pairs = labelledPairs(folder, set);
    const verdicts = pairs.map((pair) => judged(pair, byFold[foldOfPair(pair)]));
    const fromOtherSets = scalesOf(fitTo((pair) => pair.set !== set));

    return [
      ...figures(set, verdicts),
      ...figures(
        `${set}, set aside`,
        verdicts.filter(({ heldOut }) => heldOut),
      ),
      ...figures(
        `${set}, as a new trade`,
        pairs.map((pair) => judged(pair, fromOtherSets, unfamiliarProfileOf)),
      ),
    ];
  });

  return [...ofSets, ...partsKeptApart()];
}
