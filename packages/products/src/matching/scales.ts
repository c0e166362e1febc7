// The dear part of comparing two offers. It depends on how they are described, and not on their prices or sellers.
import { type Evidence, evidenceFor } from './evidence.ts';
import type { Profile } from './profile.ts';
import { type Tree, likelihoodBy } from './score.ts';
import { TREES } from './weights.ts';

export interface Weighing {
  evidence: Evidence;
  /** The trees' chance that the two are one product. An objection often spares asking. */
  likelihood: () => number;
}

export type Scales = (a: Profile, b: Profile) => Weighing;

export function scalesOf(trees: Tree[]): Scales {
  const likelihoodOf = likelihoodBy(trees);

  return (a, b) => {
    const evidence = evidenceFor(a, b);
    let chance: number | undefined;

    return { evidence, likelihood: () => (chance ??= likelihoodOf(evidence)) };
  };
}

export const SCALES = scalesOf(TREES);

/** Scales that weigh two descriptions once, however many offers copy them. Copies share one array of words. */
export function rememberingScales(): Scales {
  const known = new Map<string[], Map<string[], Weighing>>();

  return (a, b) => {
    const ofFirst = known.get(a.words) ?? known.set(a.words, new Map()).get(a.words)!;

    return ofFirst.get(b.words) ?? ofFirst.set(b.words, SCALES(a, b)).get(b.words)!;
  };
}
