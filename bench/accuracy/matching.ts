import { matchKeys } from '../../packages/products/src/matching/keys.ts';
import { compare } from '../../packages/products/src/matching/match.ts';
import { profileOf } from '../../packages/products/src/matching/profile.ts';
import { type Figure, f1, share } from './figure.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs, ownPairs } from './labelled-pairs.ts';

function judged(pairs: LabelledPair[]) {
  return pairs.map(({ same, ...offers }) => {
    const [a, b] = [profileOf(offers.a), profileOf(offers.b)];
    const keys = matchKeys(a);

    return { same, said: compare(a, b).same, shareKey: matchKeys(b).some((key) => keys.includes(key)) };
  });
}

function figures(name: string, pairs: LabelledPair[]): Figure[] {
  const verdicts = judged(pairs);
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
      judged(ownPairs('parts-and-machines').filter(({ a }) => 'price' in a === priced)).map(
        ({ said }) => !said,
      ),
    ),
  );
}

export function matching(folder: string): Figure[] {
  const ofSets = PAIR_SETS.flatMap((set) => {
    const pairs = labelledPairs(folder, set);

    return [false, true].flatMap((heldOut) =>
      figures(
        `${set}, ${heldOut ? 'set aside' : 'tuned on'}`,
        pairs.filter((pair) => pair.heldOut === heldOut),
      ),
    );
  });

  return [...ofSets, ...partsKeptApart()];
}
