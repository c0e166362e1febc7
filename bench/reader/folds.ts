import { createHash } from 'node:crypto';
import type { Weights } from '../../packages/page-reader/src/scoring/scorer.ts';
import { type Question, fit } from './fit.ts';

const FOLDS = 5;

const foldOf = (shop: string) => createHash('sha256').update(shop).digest().readUInt32BE() % FOLDS;

/** Gives, for any shop, weights that were fitted without its pages or copies of them. */
export function weightsWithout(questions: Question[]): (shop: string) => Weights {
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fit(questions.filter(({ shop }) => shop === null || foldOf(shop) !== fold)),
  );

  return (shop) => folds[foldOf(shop)]!;
}
