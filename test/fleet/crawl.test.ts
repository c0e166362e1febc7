import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { type Env, MINUTE, installPath } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { PAGES_PER_BATCH } from '@mannerly/products';
import { type Shop, brokenCrawlerPromises, startShop } from '@mannerly/simweb';
import {
  type CliRun,
  type TestDatabase,
  runCli,
  startCli,
  startRedis,
  testDatabase,
  waitFor,
} from '@mannerly/testing';
import { parse, stringify } from 'yaml';

const LATENCY_MS = 1000;
const PAGES_PER_SLOT = 20;
const CRAWL_DELAY_MS = 1500;
const CRASHES = 2;

interface Store {
  shop: Shop;
  concurrency: number;
  crawlDelayMs?: number;
}

let database: TestDatabase;
let redis: Awaited<ReturnType<typeof startRedis>>;
let env: Env;
const stores: Store[] = [];
const processes: CliRun[] = [];

/** The last store, which answers 429 part of the way through. */
let refusing: Store;
const open = () => stores.filter((store) => store !== refusing);

const visits = ({ shop }: Store) => shop.log.filter(({ path }) => path.startsWith('/products/'));
const total = (count: (store: Store) => number) => open().reduce((sum, store) => sum + count(store), 0);
const progress = () => total((store) => visits(store).length) / total(({ shop }) => shop.products.length);

function startService(name: string): CliRun {
  const { services } = parse(readFileSync(installPath('docker-compose.yml'), 'utf8'), { merge: true });
  processes.push(startCli(services[name].command, env));

  return processes.at(-1)!;
}

function kill(victims: CliRun[], signal: NodeJS.Signals) {
  for (const { child } of victims) child.kill(signal);

  return Promise.all(victims.map(({ exited }) => exited));
}

async function records(...args: string[]) {
  const run = await runCli(args, env);
  if (run.code !== 0) throw new Error(run.stderr);

  return run.records as Record<string, string>[];
}

async function addStore(concurrency: number, products: number, crawlDelayMs?: number): Promise<Store> {
  const shop = await startShop({
    products,
    seed: stores.length,
    otherPages: false,
    latencyMs: LATENCY_MS,
    crawlDelay: crawlDelayMs && crawlDelayMs / 1000,
  });
  stores.push({ shop, concurrency, crawlDelayMs });

  return stores.at(-1)!;
}

async function isCrawled(): Promise<boolean> {
  const ids = open().map((_, index) => `shop-${index}`);
  const [row] = await database.db.query<{ offers: number }>(
    sql`SELECT count(*)::int AS offers FROM offers WHERE source_id = ANY(${ids})`,
  );

  return row!.offers >= total(({ shop }) => shop.products.length);
}

async function crawlThroughFaults(): Promise<void> {
  for (let count = 0; count < 2; count++) startService('scheduler');
  let workers = Array.from({ length: 3 }, () => startService('product-worker'));

  await waitFor(() => progress() > 0.1);
  redis.flush();

  await waitFor(() => progress() > 0.3);
  refusing.shop.fault(/^\/products\//, { status: 429, delayMs: 0, times: 1 });

  // A kill before the refusal is stored is the case of takeover.slow.test.ts. Any worker may hold the shop.
  await waitFor(() =>
    database.db.prisma.lane.count({ where: { host: refusing.shop.host, closedUntil: { not: null } } }),
  );
  await kill(workers, 'SIGKILL');
  redis.flush();
  workers = workers.map(() => startService('product-worker'));

  await waitFor(() => progress() > 0.7, 2 * MINUTE);
  await kill(workers.slice(0, 1), 'SIGKILL');
  startService('product-worker');
  await delay(LATENCY_MS);
  redis.flush();

  // If it never finishes, the tests below say what is missing.
  for (let seconds = 0; seconds < 120 && !(await isCrawled()); seconds++) await delay(1000);
  await kill(processes, 'SIGTERM');
}

beforeAll(async () => {
  if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a Postgres server.');

  database = await testDatabase();
  redis = await startRedis();
  env = { ...database.env, REDIS_URL: redis.url };

  for (let index = 0; index < 52; index++) {
    const concurrency = 2 + (index % 4);
    await addStore(concurrency, concurrency * PAGES_PER_SLOT);
  }
  for (let index = 0; index < 3; index++) await addStore(5, 8, CRAWL_DELAY_MS);
  refusing = await addStore(3, 200);

  const entries = stores.map(({ shop, concurrency }, index) => ({
    id: `shop-${index}`,
    url: shop.url,
    concurrency,
  }));
  writeFileSync(join(env.MANNERLY_DATA_DIR!, 'sources.yaml'), stringify({ stores: entries }));
  await records('apply', 'sources.yaml');

  await crawlThroughFaults();
}, 6 * MINUTE);

afterAll(async () => {
  await kill(processes, 'SIGKILL');
  await Promise.all([...stores.map(({ shop }) => shop.close()), redis?.close(), database?.close()]);
});

test("no shop's log shows a broken promise", () => {
  const broken = stores.flatMap(({ shop, concurrency, crawlDelayMs }) =>
    brokenCrawlerPromises(shop, {
      atOnce: concurrency,
      crawlDelayMs,
      inTransitMs: 250,
      repeats: CRASHES * PAGES_PER_BATCH,
    }),
  );

  expect({ count: broken.length, first: broken.slice(0, 10) }).toEqual({ count: 0, first: [] });
});

test("each shop's peak is its store's setting, or one under a Crawl-delay", () => {
  const peaks = stores.map(({ shop }) => Math.max(...shop.log.map(({ inFlight }) => inFlight)));

  expect(peaks).toEqual(stores.map(({ concurrency, crawlDelayMs }) => (crawlDelayMs ? 1 : concurrency)));
});

test('the kills caught requests in flight', () => {
  expect(total((store) => visits(store).filter(({ status }) => status === null).length)).toBeGreaterThan(0);
});

test('every product is stored once, with its price and one row of history', async () => {
  const offers = await records('export', 'offers');
  const prices = await records('export', 'prices');
  const stored = offers.filter(({ url }) => !url!.startsWith(`${refusing.shop.url}/`));

  expect(await database.db.query(sql`SELECT url, problem FROM pages WHERE outcome = 'failed'`)).toEqual([]);
  expect(stored.map(({ url, price }) => `${url} ${price}`).toSorted()).toEqual(
    open()
      .flatMap(({ shop }) => shop.products.map(({ path, price }) => `${shop.url}${path} ${price}`))
      .toSorted(),
  );
  expect(prices).toHaveLength(offers.length);
});

test('the survivors exit cleanly on SIGTERM, and no process logged an error', () => {
  const lines = processes.flatMap(({ output }) => output.stderr.split('\n'));

  expect(processes.flatMap(({ child }) => child.exitCode ?? [])).toEqual([0, 0, 0, 0, 0]);
  expect(lines.filter((line) => /"level":"(error|fatal)"/.test(line))).toEqual([]);
});
