// Rewrites the matcher's data files: `node scripts/ts.js bench/fit-matching.ts FOLDER [words]`
// The trees weigh words by the built-in list, so after `words` run it once more without.
// To let stored products gain from a new fit, add a migration that puts every offer in `unmatched_offers`.
import { writeFileSync } from 'node:fs';
import { PAIR_SETS, labelledPairs } from './accuracy/labelled-pairs.ts';
import { commonWords, turkishTitles } from './matching/count-words.ts';
import { treeFitter } from './matching/fit.ts';

const [folder, what] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node scripts/ts.js bench/fit-matching.ts FOLDER [words]');

function write(file: string, head: string, lines: string[]): void {
  const body = lines.map((line) => `  ${line},\n`).join('');

  writeFileSync(
    `packages/products/src/matching/${file}`,
    `// Written by bench/fit-matching.ts.\n${head} = [\n${body}];\n`,
  );
}

if (what === 'words') {
  const catalogs = PAIR_SETS.map((set) =>
    labelledPairs(folder, set).flatMap(({ a, b, heldOut }) => (heldOut ? [] : [a.name, b.name])),
  );
  const lists = commonWords([...catalogs, await turkishTitles(folder)]);

  write(
    'common-words.ts',
    '/** The stems of the words that titles often have, the commonest first. */\nexport const COMMON_WORDS',
    lists.map((stems) => `\`${stems.replace(/(.{100}\S*) /g, '$1\n  ')}\``),
  );
} else {
  const trees = treeFitter(folder)(() => true);

  write(
    'weights.ts',
    "import type { Tree } from './score.ts';\n\n// prettier-ignore\nexport const TREES: Tree[]",
    trees.map((tree) => JSON.stringify(tree)),
  );
}
