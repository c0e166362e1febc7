// Rewrites the matcher's data files: `node scripts/ts.js bench/fit-matching.ts FOLDER [words]`
// The trees weigh words by the built-in list, so after `words` run it once more without.
// To let stored products gain from a new fit, add a migration that puts every offer in `unmatched_offers`.
import { writeFileSync } from 'node:fs';
import { evidenceFor } from '../packages/products/src/matching/evidence.ts';
import { titleObjection, variantObjection } from '../packages/products/src/matching/objections.ts';
import { profileOf } from '../packages/products/src/matching/profile.ts';
import { type LabelledPair, PAIR_SETS, labelledPairs, ownPairs } from './accuracy/labelled-pairs.ts';
import { type Example, fitTrees } from './matching/boosting.ts';
import { commonWords, turkishTitles } from './matching/count-words.ts';

/** WDC's labels are the noisiest, and its titles carry shop names. Our own few pairs stand for Turkish shops. */
const TRUST = { 'abt-buy': 1, 'walmart-amazon': 1, polish: 1, 'wdc-lspc': 0.1, own: 3 };

const [folder, what] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node scripts/ts.js bench/fit-matching.ts FOLDER [words]');

const tunedOn = (set: string) => labelledPairs(folder, set).filter((pair) => !pair.heldOut);

/** The pairs that the trees decide, which are those that no objection rules out. */
function examplesIn(pairs: LabelledPair[], trust: number): Example[] {
  return pairs.flatMap((pair) => {
    const [a, b] = [profileOf(pair.a), profileOf(pair.b)];
    const evidence = evidenceFor(a, b);
    const isRuledOut = variantObjection(a, b) ?? titleObjection(a, b, evidence);

    return isRuledOut ? [] : { features: evidence.features, same: pair.same, trust };
  });
}

function write(file: string, head: string, lines: string[]): void {
  const body = lines.map((line) => `  ${line},\n`).join('');

  writeFileSync(
    `packages/products/src/matching/${file}`,
    `// Written by bench/fit-matching.ts.\n${head} = [\n${body}];\n`,
  );
}

if (what === 'words') {
  const catalogs = PAIR_SETS.map((set) => tunedOn(set).flatMap(({ a, b }) => [a.name, b.name]));
  const lists = commonWords([...catalogs, await turkishTitles(folder)]);

  write(
    'common-words.ts',
    '/** The stems of the words that titles often have, the commonest first. */\nexport const COMMON_WORDS',
    lists.map((stems) => `\`${stems.replace(/(.{100}\S*) /g, '$1\n  ')}\``),
  );
} else {
  const trees = fitTrees([
    ...PAIR_SETS.flatMap((set) => examplesIn(tunedOn(set), TRUST[set])),
    ...examplesIn(ownPairs('shop-titles'), TRUST.own),
  ]);

  write(
    'weights.ts',
    "import type { Tree } from './score.ts';\n\n// prettier-ignore\nexport const TREES: Tree[]",
    trees.map((tree) => JSON.stringify(tree)),
  );
}
