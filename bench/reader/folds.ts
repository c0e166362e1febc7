import type { Weights } from '../../packages/page-reader/src/scoring/scorer.ts';
import { FOLDS, foldOf } from '../folds.ts';
import { type Question, fit } from './fit.ts';

/** Gives, for any shop, weights that were fitted without its pages or copies of them. */
export function weightsWithout(questions: Question[]): (shop: string) => Weights {
  const folds = FOLDS.map((fold) =>
    fit(questions.filter(({ shop }) => shop === null || foldOf(shop) !== fold)),
  );

  return (shop) => folds[foldOf(shop)]!;
}
