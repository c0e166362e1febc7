// Prints the accuracy figures: `npm run accuracy -- FOLDER [SECTION...]`
import { crawled } from './accuracy/crawled.ts';
import type { Section } from './accuracy/figure.ts';
import { matching } from './accuracy/matching.ts';
import { notices } from './accuracy/notices.ts';
import { priceStrings } from './accuracy/price-strings.ts';
import { productPages } from './accuracy/product-pages.ts';
import { search } from './accuracy/search.ts';
import { transit } from './accuracy/transit.ts';
import { robots } from './accuracy/robots.ts';

const SECTIONS: Record<string, Section> = {
  robots,
  pages: productPages,
  'price-strings': priceStrings,
  notices,
  crawled,
  matching,
  search,
  transit,
};

const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((name) => !(name in SECTIONS))) {
  console.error(`Usage: npm run accuracy -- FOLDER [${Object.keys(SECTIONS).join('|')}]...`);
  process.exit(2);
}

for (const [title, section] of Object.entries(SECTIONS)) {
  if (chosen.length > 0 && !chosen.includes(title)) continue;

  console.log(`\n${title}`);
  for (const { name, value, detail } of await section(folder)) {
    console.log(`  ${name.padEnd(60)} ${value.toFixed(3)}  ${detail}`);
  }
}
