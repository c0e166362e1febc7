// Times catalog import, matching, search and product answers on made-up offers:
// `node scripts/ts.js bench/comparison.ts [OFFERS] [STORES]`. With TEST_DATABASE_URL it uses that Postgres.
import { Readable } from 'node:stream';
import { systemClock } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { spool } from '@mannerly/net/body';
import {
  importCatalogFile,
  matchWaitingOffers,
  productAnswer,
  searchProducts,
  storeKind,
} from '@mannerly/products';
import { addSource, parseEntry } from '@mannerly/sources';
import { testDatabase } from '@mannerly/testing';

const [offerCount = 100_000, storeCount = 10] = process.argv.slice(2).map(Number);
const PER_STORE = Math.ceil(offerCount / storeCount);
/** Each store sells one run of this range, and each run half overlaps the next. */
const GOODS = Math.ceil((PER_STORE * (storeCount + 1)) / 2);
const QUERIES = 200;

/** The same number between 0 and 1 for the same seeds. */
function chance(seed: number, salt: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 15) ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);

  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

function word(rank: number): string {
  const syllable = (at: number) =>
    'bdfgklmnprstvz'[Math.floor(chance(rank, at) * 14)]! + 'aeiou'[Math.floor(chance(rank, at + 9) * 5)]!;

  return Array.from({ length: 3 + (rank % 2) }, (_, at) => syllable(at)).join('');
}

/** Words follow Zipf's law: the commonest is in about a quarter of all titles. Half the goods have a barcode. */
function good(id: number) {
  const words = [1, 2, 3, 4, 5].map((salt) => word(Math.floor(50_000 ** chance(id, salt))));
  const brand = word(100_000 + Math.floor(2000 ** chance(id, 0)));
  const digits = `869${String(1e8 + id * 7)}`;
  const sum = digits.split('').reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  const model = id % 3 === 0 ? ` ${brand.slice(0, 2)}-${id + 1000}` : '';

  return {
    words,
    brand,
    name: `${brand} ${words.join(' ')}${model}`,
    gtin: id % 2 ? `${digits}${(10 - (sum % 10)) % 10}` : '',
  };
}

function* catalogOf(store: number): Generator<Buffer> {
  yield Buffer.from('<rss xmlns:g="http://base.google.com/ns/1.0"><channel>');

  for (let start = 0; start < PER_STORE; start += 500) {
    const items = Array.from({ length: Math.min(500, PER_STORE - start) }, (_, at) => {
      const id = Math.floor((store * PER_STORE) / 2) + start + at;
      const { name, brand, gtin } = good(id);

      return `<item><g:id>${id}</g:id><title>${name}</title><description>${`${name}. `.repeat(5)}</description>
        <link>https://shop-${store}.example/p/${id}</link><g:price>${(10 + chance(id, store + 20) * 90).toFixed(2)} EUR</g:price>
        <g:availability>in_stock</g:availability><g:brand>${brand}</g:brand><g:gtin>${gtin}</g:gtin></item>`;
    });
    yield Buffer.from(items.join(''));
  }

  yield Buffer.from('</channel></rss>');
}

async function stage(name: string, work: () => Promise<unknown>): Promise<void> {
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  await work();

  const { user, system } = process.cpuUsage(cpu);
  const seconds = (performance.now() - startedAt) / 1000;
  const peak = process.resourceUsage().maxRSS >> 10;
  console.log(
    `${name}: ${seconds.toFixed(1)} s, ${((user + system) / 1e6).toFixed(1)} s of our CPU, peak ${peak} MB`,
  );
}

async function latency(name: string, ask: (id: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];

  for (let at = 0; at < QUERIES; at++) {
    const startedAt = performance.now();
    await ask(Math.floor(chance(at, name.length + 50) * GOODS));
    times.push(performance.now() - startedAt);
  }

  const [median, p95] = [0.5, 0.95].map((share) => times.sort((a, b) => a - b)[QUERIES * share]!.toFixed(1));
  console.log(`${name}: median ${median} ms, 95th percentile ${p95} ms`);
}

const database = await testDatabase();
const { db } = database;
const viewer = { now: new Date(), admin: false };
const search = (q: string) => searchProducts(db, { q, limit: 20, offset: 0 }, viewer);

try {
  await stage(`write and import ${PER_STORE * storeCount} offers`, async () => {
    for (let store = 0; store < storeCount; store++) {
      const entry = parseEntry(
        storeKind,
        { id: `shop-${store}`, url: `https://shop-${store}.example`, catalog: 'manual' },
        {},
      );
      const { body } = await spool(Readable.from(catalogOf(store)));

      await addSource(db, { kind: storeKind, entry, origin: 'cli' }, viewer.now);
      await importCatalogFile({ db, clock: systemClock }, entry.id, body).finally(() => body.close());
    }
  });
  await stage('match and index them', () => matchWaitingOffers(db, viewer.now));
  await db.query(sql`VACUUM (ANALYZE)`);

  const [products] = await db.query<{ count: number }>(sql`SELECT count(*) FROM product_search`);
  console.log(`${products!.count} products from ${GOODS} goods`);

  await latency('search, one word', (id) => search(good(id).words[0]!));
  await latency('search, brand and two words', (id) =>
    search(`${good(id).brand} ${good(id).words.slice(0, 2).join(' ')}`),
  );
  await latency('search, start of a word', (id) => search(good(id).words[0]!.slice(0, 4)));
  await latency('search with a typo', (id) =>
    search(`${good(id).brand} ${good(id).words[0]!.replace(/(?<=..)./, 'x')}`),
  );
  await latency('search by barcode', (id) => search(good(id | 1).gtin));
  await latency('front page', () => search(''));
  await latency('product answer', (id) => productAnswer(db, id + 1, viewer));
} finally {
  await database.close();
}
