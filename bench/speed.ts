// Prints the speed table: `npm run bench -- FOLDER [SECTION...]`. Run it on an otherwise idle Linux machine.
import { cpus, totalmem } from 'node:os';
import { crawl } from './speed/crawl.ts';
import { greedyClient, searchDuringImport } from './speed/crowding.ts';
import { departures } from './speed/departures.ts';
import { growth } from './speed/growth.ts';
import { gtfsImport } from './speed/gtfs-import.ts';
import { gtfsPoll } from './speed/gtfs-poll.ts';
import { interfaces } from './speed/interfaces.ts';
import { manyUrls } from './speed/many-urls.ts';
import { catalog, jsonCatalog } from './speed/offers.ts';
import { polls } from './speed/polls.ts';
import { push } from './speed/push.ts';
import type { Row, Section } from './speed/row.ts';
import { largeSearch, search } from './speed/search.ts';
import { slowStores } from './speed/slow-stores.ts';
import { vehiclePoll } from './speed/vehicle-poll.ts';

const SECTIONS: Record<string, Section> = {
  crawl,
  'gtfs-import': gtfsImport,
  'gtfs-poll': gtfsPoll,
  departures,
  'vehicle-poll': vehiclePoll,
  'many-urls': manyUrls,
  'slow-stores': slowStores,
  polls,
  catalog,
  'json-catalog': jsonCatalog,
  search,
  'greedy-client': greedyClient,
  'search-during-import': searchDuringImport,
  push,
  growth,
  interfaces,
  'large-search': largeSearch,
};

/** The whole run is long, so one section's failure does not end it. */
function failure(name: string) {
  return (error: unknown): Row[] => {
    console.error(error);
    process.exitCode = 1;

    return [{ work: name, ours: 'failed', met: false }];
  };
}

const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((name) => !(name in SECTIONS))) {
  console.error(`Usage: npm run bench -- FOLDER [${Object.keys(SECTIONS).join('|')}]...`);
  process.exit(2);
}

console.log(
  `Node ${process.version}, ${cpus().length} ${process.arch} cores, ${Math.round(totalmem() / 2 ** 30)} GB\n`,
);
console.log('| Work | Mannerly | Beside it | Target | Met |\n|---|---|---|---|---|');

for (const [name, section] of Object.entries(SECTIONS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;

  for (const { work, ours, beside = '', target = '', met } of await section(folder).catch(failure(name))) {
    console.log(
      `| ${work} | ${ours} | ${beside} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`,
    );
  }
}
