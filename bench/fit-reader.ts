// Fits the page reader's weights and rewrites weights.ts: `node scripts/ts.js bench/fit-reader.ts FOLDER`
import { writeFileSync } from 'node:fs';
import { savedPages } from './accuracy/saved-pages.ts';
import { fit } from './reader/fit.ts';
import { questionsFrom } from './reader/questions.ts';

const TARGET = 'packages/page-reader/src/scoring/weights.ts';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node scripts/ts.js bench/fit-reader.ts FOLDER');

const tables = Object.entries(fit(questionsFrom(savedPages(folder)))).map(([scorer, weights]) => {
  const lines = Object.entries(weights).map(([name, weight]) => `    ${name}: ${weight},\n`);

  return `  ${scorer}: {\n${lines.join('')}  },\n`;
});

writeFileSync(
  TARGET,
  `// Written by bench/fit-reader.ts. Run it again after changing a feature or an example, and raise READER_VERSION.
import type { Weights } from './scorer.ts';

export const WEIGHTS: Weights = {\n${tables.join('')}};\n`,
);
