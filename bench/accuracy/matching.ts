import { compare } from '../../packages/products/src/matching/match.ts';
import { profileOf } from '../../packages/products/src/matching/profile.ts';
import { type Figure, f1, share } from './figure.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs } from './labelled-pairs.ts';

function figures(name: string, pairs: LabelledPair[]): Figure[] {
  const judged = pairs.map(({ a, b, same }) => ({ same, said: compare(profileOf(a), profileOf(b)).same }));
  const claims = judged.filter(({ said }) => said).map(({ same }) => same);
  const truths = judged.filter(({ same }) => same).map(({ said }) => said);
  const right = claims.filter(Boolean).length;

  return [
    share(`${name}: precision`, claims),
    share(`${name}: recall`, truths),
    f1(`${name}: F1`, { right, wrong: claims.length - right, missed: truths.length - right }),
  ];
}

export function matching(folder: string): Figure[] {
  return PAIR_SETS.flatMap((set) => {
    const pairs = labelledPairs(folder, set);

    return [false, true].flatMap((heldOut) =>
      figures(
        `${set}, ${heldOut ? 'set aside' : 'tuned on'}`,
        pairs.filter((pair) => pair.heldOut === heldOut),
      ),
    );
  });
}
