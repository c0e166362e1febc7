// Fits the matcher's weights and rewrites weights.ts: `node scripts/ts.js bench/fit-matching.ts FOLDER`
import { writeFileSync } from 'node:fs';
import { type Evidence, evidenceFor } from '../packages/products/src/matching/evidence.ts';
import { titleObjection, variantObjection } from '../packages/products/src/matching/objections.ts';
import { profileOf } from '../packages/products/src/matching/profile.ts';
import { PAIR_SETS, labelledPairs } from './accuracy/labelled-pairs.ts';

const TARGET = 'packages/products/src/matching/weights.ts';
/** WDC's labels are the noisiest, and its titles carry shop names. */
const TRUST = { 'abt-buy': 1, 'walmart-amazon': 1, polish: 1, 'wdc-lspc': 0.1 };
/** The L2 penalty, which keeps rare features from deciding alone. */
const SHRINK = 0.5;
const SWEEPS = 300;

interface Example {
  evidence: Evidence;
  same: boolean;
  trust: number;
}

/** The pairs that the weights decide: not set aside, and not ruled out beforehand. */
function examplesIn(folder: string): Example[] {
  return PAIR_SETS.flatMap((set) =>
    labelledPairs(folder, set).flatMap((pair) => {
      if (pair.heldOut) return [];

      const [a, b] = [profileOf(pair.a), profileOf(pair.b)];
      const evidence = evidenceFor(a, b);
      const isRuledOut = variantObjection(a, b) ?? titleObjection(a, b, evidence);

      return isRuledOut ? [] : [{ evidence, same: pair.same, trust: TRUST[set] }];
    }),
  );
}

/** Logistic regression with no negative weight but the bias, by a Newton step on one weight at a time. Nothing in it is random. */
function fit(examples: Example[]): Record<string, number> {
  const names = Object.keys(examples[0]!.evidence.features) as (keyof Evidence['features'])[];
  const columns = names.map((name) => Float64Array.from(examples, ({ evidence }) => evidence.features[name]));
  const weights = new Float64Array(names.length);
  const sums = new Float64Array(examples.length);

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((column, feature) => {
      let slope = SHRINK * weights[feature]!;
      let curve = SHRINK;

      examples.forEach(({ same, trust }, at) => {
        if (column[at] === 0) return;

        const chance = 1 / (1 + Math.exp(-sums[at]!));
        slope += trust * (chance - Number(same)) * column[at]!;
        curve += trust * chance * (1 - chance) * column[at]! ** 2;
      });

      const least = names[feature] === 'bias' ? -1 : -weights[feature]!;
      const step = Math.max(-1, least, Math.min(1, -slope / curve));
      weights[feature]! += step;
      column.forEach((value, at) => (sums[at]! += step * value));
    });
  }

  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node scripts/ts.js bench/fit-matching.ts FOLDER');

const examples = examplesIn(folder);
const tables = ['model', 'range', 'title'].map((basis) => {
  const weights = fit(examples.filter(({ evidence }) => evidence.basis === basis));
  const lines = Object.entries(weights).map(([name, weight]) => `    ${name}: ${weight},\n`);

  return `  ${basis}: {\n${lines.join('')}  },\n`;
});

writeFileSync(
  TARGET,
  `// Written by bench/fit-matching.ts. Run it again after changing what evidence.ts measures.
import type { Weights } from './evidence.ts';

export const WEIGHTS: Weights = {\n${tables.join('')}};\n`,
);
