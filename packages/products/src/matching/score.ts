import type { Evidence, Feature } from './evidence.ts';

/** A number to add to the log-odds, or a question: up to this value the first branch, above it the second. */
export type Tree = number | [feature: Feature, upTo: number, low: Tree, high: Tree];

export function valueOf(tree: Tree, features: Evidence['features']): number {
  let node = tree;
  while (typeof node !== 'number') node = features[node[0]] <= node[1] ? node[2] : node[3];

  return node;
}

export const chanceOf = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** The estimated chance that the two offers are one product. */
export function likelihood({ features }: Evidence, trees: Tree[]): number {
  let logOdds = 0;
  for (const tree of trees) logOdds += valueOf(tree, features);

  return chanceOf(logOdds);
}
