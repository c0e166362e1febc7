/** One thing that was noticed, and how far it counts for (above 0) or against. */
export interface Reason {
  text: string;
  weight: number;
}

/**
 * The things that a scorer can notice. Each has its wording for explanations, and a first guess at its weight, in
 * log odds. Fitting starts from the guess, and leaves it only as far as the labelled pages demand.
 */
export type FeatureTable<Name extends string = string> = Record<Name, [guess: number, text: string]>;

/** What was noticed. True counts as 1. */
export type Features<Name extends string = string> = Partial<Record<Name, number | boolean>>;

/** A weight for each feature, for each of the three questions that a reading asks. */
export type Weights = Record<'price' | 'stock' | 'kind', Record<string, number>>;

/** Only the features that hold, which are few of all. */
export function noticed<Name extends string>(features: Features<Name>): Features<Name> {
  const held: Features<Name> = {};
  for (const name in features) if (features[name]) held[name] = features[name];

  return held;
}

export function scoreOf(features: Features, weights: Record<string, number>): number {
  let score = 0;
  for (const name in features) if (features[name]) score += Number(features[name]) * (weights[name] ?? 0);

  return score;
}

/** The chance of yes, for a question with two answers. */
export const chanceOf = (score: number) => 1 / (1 + Math.exp(-score));

/** The chance of each of several answers, of which one is right. */
export function chancesOf(scores: number[]): number[] {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, one) => sum + one, 0);

  return odds.map((one) => one / total);
}

export const rounded = (value: number) => Math.round(value * 100) / 100;

/** The features that count most, in words. */
export function reasonsFor(
  features: Features,
  table: FeatureTable,
  weights: Record<string, number>,
): Reason[] {
  return Object.entries(table)
    .map(([name, [, text]]) => ({ text, weight: rounded(scoreOf({ [name]: features[name] }, weights)) }))
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, 8);
}
