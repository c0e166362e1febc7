// Gradient-boosted trees in which a higher feature never lowers the score. Nothing in it is random.
import type { Evidence, Feature } from '../../packages/products/src/matching/evidence.ts';
import { type Tree, chanceOf, valueOf } from '../../packages/products/src/matching/score.ts';

export interface Example {
  features: Evidence['features'];
  same: boolean;
  /** How much it counts. */
  trust: number;
}

const TREES = 90;
const DEPTH = 3;
const RATE = 0.25;
/** The L2 penalty, which keeps a few examples from deciding a leaf alone. */
const SHRINK = 3;
const MOST_CUTS = 24;

interface Column {
  feature: Feature;
  cuts: number[];
  /** For each example, the first cut that its value does not pass. */
  bins: Uint8Array;
}

function columnOf(feature: Feature, examples: Example[]): Column {
  const values = examples.map(({ features }) => features[feature]);
  const distinct = [...new Set(values.map((value) => Math.ceil(value * 20) / 20))].sort((a, b) => a - b);
  const stride = Math.ceil(distinct.length / MOST_CUTS);
  const cuts = [...distinct.filter((_, at) => at % stride === 0), Infinity];

  return { feature, cuts, bins: Uint8Array.from(values, (value) => cuts.findIndex((cut) => value <= cut)) };
}

type Bounds = [least: number, most: number];

function grow(columns: Column[], slopes: Float64Array, curves: Float64Array): Tree {
  function branch(rows: number[], depth: number, [least, most]: Bounds): Tree {
    const total = (values: Float64Array) => rows.reduce((sum, row) => sum + values[row]!, 0);
    const [slope, curve] = [total(slopes), total(curves)];
    const step = (g: number, h: number) => Math.min(most, Math.max(least, -g / (h + SHRINK)));
    const gain = (g: number, h: number) => -2 * g * step(g, h) - (h + SHRINK) * step(g, h) ** 2;
    let best: { column: Column; bin: number; middle: number } | undefined;
    let bestGain = gain(slope, curve) + 0.1;

    for (const column of depth > 0 ? columns : []) {
      const [gs, hs] = [new Float64Array(column.cuts.length), new Float64Array(column.cuts.length)];
      for (const row of rows) {
        gs[column.bins[row]!]! += slopes[row]!;
        hs[column.bins[row]!]! += curves[row]!;
      }

      for (let bin = 0, g = 0, h = 0; bin < gs.length - 1; bin++) {
        g += gs[bin]!;
        h += hs[bin]!;
        const [low, high] = [step(g, h), step(slope - g, curve - h)];
        const gained = gain(g, h) + gain(slope - g, curve - h);
        if (low < high && gained > bestGain)
          [best, bestGain] = [{ column, bin, middle: (low + high) / 2 }, gained];
      }
    }
    if (!best) return Number((RATE * step(slope, curve)).toFixed(2)) + 0;

    const { column, bin, middle } = best;
    const side = (isLow: boolean) => rows.filter((row) => column.bins[row]! <= bin === isLow);

    return [
      column.feature,
      column.cuts[bin]! + 0,
      branch(side(true), depth - 1, [least, middle]),
      branch(side(false), depth - 1, [middle, most]),
    ];
  }

  return branch([...slopes.keys()], DEPTH, [-Infinity, Infinity]);
}

export function fitTrees(examples: Example[]): Tree[] {
  const columns = (Object.keys(examples[0]!.features) as Feature[]).map((feature) =>
    columnOf(feature, examples),
  );
  const logOdds = new Float64Array(examples.length);

  return Array.from({ length: TREES }, () => {
    const chances = logOdds.map(chanceOf);
    const slopes = chances.map((chance, at) => examples[at]!.trust * (chance - Number(examples[at]!.same)));
    const curves = chances.map((chance, at) => examples[at]!.trust * chance * (1 - chance));
    const tree = grow(columns, slopes, curves);
    examples.forEach(({ features }, at) => (logOdds[at]! += valueOf(tree, features)));

    return tree;
  });
}
