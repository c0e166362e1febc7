import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { noticeKind } from '@mannerly/notices';
import { storeKind } from '@mannerly/products';
import {
  type Shop,
  type ShopOptions,
  brokenCrawlerPromises,
  brokenPromises,
  startNoticeBoard,
  startShop,
  startSite,
} from '@mannerly/simweb';
import type { Platform } from '@mannerly/polling';
import {
  type CliRun,
  type TestDatabase,
  applySources,
  runCli,
  startCli,
  testDatabase,
  testPlatform,
  waitFor,
} from '@mannerly/testing';
import { productVisits, visitsTo } from './world.ts';

let database: TestDatabase;
let platform: Platform;
const shops: Shop[] = [];
const runs: CliRun[] = [];

beforeAll(async () => {
  database = await testDatabase();
  platform = await testPlatform(database);
});

afterEach(async () => {
  await Promise.all(runs.splice(0).map((run) => stop(run, 'SIGKILL')));
  await Promise.all(shops.splice(0).map((shop) => shop.close()));
  await database.reset();
});

afterAll(async () => {
  await platform.close();
  await database.close();
});

async function openShop(options: ShopOptions = {}): Promise<Shop> {
  shops.push(await startShop({ otherPages: false, ...options }));

  return shops.at(-1)!;
}

const applyShops = () =>
  applySources(platform, [storeKind], {
    stores: shops.map(({ url, port }) => ({ id: `shop-${port}`, url })),
  });

function mannerly(...args: string[]): CliRun {
  runs.push(startCli(args, { ...database.env, PORT: '0' }));

  return runs.at(-1)!;
}

async function stop({ child, exited }: CliRun, signal: NodeJS.Signals) {
  const signalledAt = Date.now();
  child.kill(signal);

  return { ...(await exited), tookMs: Date.now() - signalledAt };
}

async function storedPaths(shop: Shop): Promise<string[]> {
  const offers = await database.db.query<{ url: string }>(
    sql`SELECT url FROM offers WHERE starts_with(url, ${`${shop.url}/`})`,
  );

  return offers.map(({ url }) => new URL(url).pathname).toSorted();
}

/** A slow shop in mid-crawl, beside shops that hold the crawler up in every way they can. */
async function awkwardShops() {
  const slow = await openShop({ products: 12, latencyMs: 400 });
  const [hangingRobots, drippingSitemap, hangingPages] = [
    await openShop(),
    await openShop(),
    await openShop(),
  ];
  const delaying = await openShop({ crawlDelay: 600 });

  hangingRobots.fault('/robots.txt', { hang: true });
  drippingSitemap.fault('/sitemap.xml', { dripMs: 1000 });
  hangingPages.fault(/^\/products/, { hang: true });
  delaying.fault('/sitemap.xml', { redirect: '/sitemap-products.xml' });

  const areAllBusy = () =>
    hangingRobots.log.length > 0 &&
    [drippingSitemap, delaying].every((shop) => visitsTo(shop, '/sitemap.xml').length > 0) &&
    [slow, hangingPages].every((shop) => productVisits(shop).length > 0);

  return { slow, areAllBusy };
}

async function expectAllFinishedOrHandedBack(slow: Shop) {
  const asked = productVisits(slow).map(({ path }) => path);

  expect(await storedPaths(slow)).toEqual(asked.toSorted());
  expect(await database.db.query(sql`SELECT host FROM lanes WHERE lease_token IS NOT NULL`)).toEqual([]);
  expect(shops.flatMap((shop) => brokenCrawlerPromises(shop))).toEqual([]);
}

test('SIGTERM ends `start` within ten seconds, and the next start repeats nothing', async () => {
  const { slow, areAllBusy } = await awkwardShops();
  await applyShops();

  const first = mannerly('start');
  await waitFor(areAllBusy);
  const stopped = await stop(first, 'SIGTERM');

  expect(stopped.code).toBe(0);
  expect(stopped.tookMs).toBeLessThan(10 * SECOND);
  await expectAllFinishedOrHandedBack(slow);

  for (const shop of shops) shop.heal();
  const second = mannerly('start');
  await waitFor(
    async () => second.output.stderr.includes('running') && (await storedPaths(slow)).length === 12,
  );

  expect((await stop(second, 'SIGINT')).code).toBe(0);
  await expectAllFinishedOrHandedBack(slow);
});

test('Ctrl-C ends `crawl` within ten seconds, with what it had read stored', async () => {
  const { slow, areAllBusy } = await awkwardShops();

  const crawl = mannerly('crawl', ...shops.map(({ url }) => url));
  await waitFor(areAllBusy);
  const stopped = await stop(crawl, 'SIGINT');

  expect(stopped.code).toBe(130);
  expect(stopped.tookMs).toBeLessThan(10 * SECOND);
  await expectAllFinishedOrHandedBack(slow);
});

test('2. a proxy that the environment names is not used', async () => {
  const [shop, proxy] = [await openShop({ products: 3 }), await startSite()];
  const names = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
  const proxies = Object.fromEntries(names.map((name) => [name, proxy.url]));

  await runCli(['crawl', shop.url], { ...database.env, ...proxies, NODE_USE_ENV_PROXY: '1' }).finally(
    proxy.close,
  );

  expect(proxy.log).toEqual([]);
  expect(productVisits(shop)).toHaveLength(3);
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});

test("6. a worker in mid-crawl obeys a site owner's request within five seconds", async () => {
  const busy = { products: 2000, latencyMs: 100 };
  const [stopped, slowed, excluded] = [await openShop(busy), await openShop(busy), await openShop(busy)];
  await applyShops();
  mannerly('start');
  await waitFor(() => shops.every((shop) => productVisits(shop).length > 0));

  async function ownerAsks(shop: Shop, action: string, ...args: string[]) {
    expect((await runCli(['host', action, shop.host, ...args], database.env)).code).toBe(0);
    const deadline = Date.now() + 5 * SECOND;
    await delay(6.5 * SECOND);

    return () => shop.log.filter(({ at }) => at > deadline);
  }

  const [afterStop, afterSlow, afterExclude] = await Promise.all([
    ownerAsks(stopped, 'stop'),
    ownerAsks(slowed, 'slow', '0.4'),
    ownerAsks(excluded, 'exclude', '/products/*kettle', '/products/*lamp'),
  ]);
  await waitFor(() => afterSlow().length > 2 && afterExclude().length > 10);

  expect(afterStop()).toEqual([]);
  expect(brokenPromises([slowed.log[0]!, ...afterSlow()], { crawlDelayMs: 400 })).toEqual([]);
  expect(afterExclude().filter(({ path }) => /kettle|lamp/.test(path))).toEqual([]);
});

test('6. so does a notice reader with many entries’ pages still to visit', async () => {
  const entries = 100;
  const board = await startNoticeBoard({ feedLength: entries, latencyMs: 400 });
  const pageVisits = () => board.log.filter(({ path }) => path.startsWith('/notices/'));
  for (let n = 0; n < entries; n++) board.publish({ headline: `Objazd linii ${n}`, body: '<p>Tekst</p>' });

  try {
    await applySources(platform, [noticeKind], {
      notices: [{ id: 'city', operator: 'City', feed: board.feedUrl, body: 'div.impediment-content' }],
    });
    mannerly('start');
    await waitFor(() => pageVisits().length > 1);

    expect((await runCli(['host', 'stop', board.host], database.env)).code).toBe(0);
    const deadline = Date.now() + 5 * SECOND;
    await delay(6.5 * SECOND);

    expect(board.log.filter(({ at }) => at > deadline)).toEqual([]);
    expect(pageVisits().length).toBeLessThan(entries);
  } finally {
    await board.close();
  }
});
