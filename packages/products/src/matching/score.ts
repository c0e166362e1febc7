import type { Evidence, Feature } from './evidence.ts';

/** A number to add to the log-odds, or a question: up to this value the first branch, above it the second. */
export type Tree<Key = Feature> = number | [feature: Key, upTo: number, low: Tree<Key>, high: Tree<Key>];

export function valueOf<Key extends PropertyKey>(tree: Tree<Key>, features: Record<Key, number>): number {
  let node = tree;
  while (typeof node !== 'number') node = features[node[0]] <= node[1] ? node[2] : node[3];

  return node;
}

export const chanceOf = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** The same tree, asking for each feature by its place among `names`, which is several times faster than by its name. */
function byPlace(tree: Tree, names: string[]): Tree<number> {
  return typeof tree === 'number'
    ? tree
    : [names.indexOf(tree[0]), tree[1], byPlace(tree[2], names), byPlace(tree[3], names)];
}

/** Makes a function that estimates the chance that two offers are one product. */
export function likelihoodBy(trees: Tree[]): (evidence: Evidence) => number {
  let placed: Tree<number>[] | undefined;

  return ({ features }) => {
    placed ??= trees.map((tree) => byPlace(tree, Object.keys(features)));
    const values = Object.values(features);
    let logOdds = 0;
    for (const tree of placed) logOdds += valueOf(tree, values);

    return chanceOf(logOdds);
  };
}
