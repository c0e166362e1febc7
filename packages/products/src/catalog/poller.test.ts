import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { bodyOf } from '@mannerly/net';
import { startShop } from '@mannerly/simweb';
import { pauseSource, sourceStatuses } from '@mannerly/sources';
import { simulation, testDatabase } from '@mannerly/testing';
import { crawlWork, importCatalogFile, storeKind } from '../index.ts';

let database, sim, shop;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

beforeEach(async () => {
  await database.reset();
  sim = await simulation(database, {
    kinds: [storeKind],
    works: (platform) => ({ crawl: crawlWork(platform) }),
    env: { FEED_PASSWORD: 'hunter2' },
  });
  shop = await startShop({ products: 3, now: sim.clock.now });
});

afterEach(async () => {
  await shop.close();
  await sim.close();
});

const item = (id, price = 10, more = '') =>
  `<item><id>${id}</id><title>Kettle ${id}</title><link>/k/${id}</link><price>${price} EUR</price>${more}</item>`;
const feed = (...items) => `<rss><channel>${items.join('')}</channel></rss>`;
const serve = (body) => shop.set('/feed.xml', { body, type: 'application/xml' });
const store = (catalog = `${shop.url}/feed.xml`) =>
  sim.apply({ stores: [{ id: 'shop', url: shop.url, catalog }] });

const onSale = () => sim.db.query(sql`SELECT * FROM offers WHERE withdrawn_at IS NULL ORDER BY id`);
const prices = async () => (await onSale()).map((offer) => offer.price);
const status = async () => (await sourceStatuses(sim.db, { kinds: [storeKind], now: sim.clock.now() }))[0];

async function publish(body) {
  serve(body);
  await sim.pass(3 * HOUR);
}

test('a store with a catalog is asked for nothing else, conditionally and at its interval', async () => {
  serve(feed(item('a'), item('b', 20, '<color>Red</color>')));
  await store({ url: `${shop.url}/feed.xml`, every: '6h' });
  await sim.pass(18 * HOUR);

  const asked = shop.log.filter((request) => request.path !== '/robots.txt');
  expect(asked.map(({ path, status }) => `${path} ${status}`)).toEqual(
    [200, 304, 304, 304].map((code) => `/feed.xml ${code}`),
  );
  expect(await onSale()).toMatchObject([
    { name: 'Kettle a', url: `${shop.url}/k/a`, price: '10', currency: 'EUR', seenAt: sim.clock.now() },
    { name: 'Kettle b (Red)' },
  ]);
  expect(await status()).toMatchObject({ state: 'ok', lastResult: '2 offers from its catalog' });
});

test('crawling stops when a store supplies a catalog, even under another id', async () => {
  serve(feed(item('a')));
  const crawled = { id: 'crawled', url: shop.url };
  await sim.apply({ stores: [crawled] });
  await sim.pass(0);

  const before = shop.log.length;
  await sim.apply({ stores: [crawled, { id: 'fed', url: shop.url, catalog: `${shop.url}/feed.xml` }] });
  await sim.pass(DAY);

  expect(new Set(shop.log.slice(before).map((request) => request.path))).toEqual(
    new Set(['/robots.txt', '/feed.xml']),
  );
  expect(await onSale()).toMatchObject([{ sourceId: 'fed' }]);
  expect((await status()).stuck).toContain('"fed" reads its catalog');

  await sim.apply({ stores: [crawled] });
  await sim.pass(3 * HOUR);
  expect((await onSale()).filter(({ sourceId }) => sourceId === 'crawled')).toHaveLength(3);
});

test.each([
  ['is paused', () => pauseSource(sim.db, 'fed', sim.clock.now())],
  ['leaves the file', (crawled) => sim.apply({ stores: [crawled] })],
  [
    'is given to another shop',
    (crawled, fed) => sim.apply({ stores: [crawled, { ...fed, url: 'https://other.example' }] }),
  ],
])('crawling starts again when a catalog on another host %s', async (_, change) => {
  const feedHost = await startShop({ products: 0, now: sim.clock.now });
  feedHost.set('/feed.xml', feed(item('a')));
  const crawled = { id: 'crawled', url: shop.url };
  const fed = { id: 'fed', url: shop.url, catalog: `${feedHost.url}/feed.xml` };
  await sim.apply({ stores: [crawled, fed] });
  await sim.pass(HOUR);
  expect(shop.log).toEqual([]);

  await change(crawled, fed);
  await sim.pass(HOUR);
  await feedHost.close();

  expect((await onSale()).filter(({ sourceId }) => sourceId === 'crawled')).toHaveLength(3);
});

test('a catalog store that is given a new id keeps its offers, rather than listing them twice', async () => {
  await store();
  await publish(feed(item('a')));
  await sim.apply({ stores: [{ id: 'renamed', url: shop.url, catalog: `${shop.url}/feed.xml` }] });
  await sim.pass(3 * HOUR);

  expect(await onSale()).toMatchObject([{ sourceId: 'renamed' }]);
});

test('a catalog replaces crawled offers, and crawling replaces it again', async () => {
  const sources = async () => (await onSale()).map((offer) => offer.pageId === null);
  const crawl = () => sim.apply({ stores: [{ id: 'shop', url: shop.url }] });
  serve(feed(item('a')));
  await crawl();
  await sim.pass(0);

  await store();
  await sim.pass(HOUR);
  expect(await sources()).toEqual([true]);

  await crawl();
  await sim.pass(3 * HOUR);
  expect(await sources()).toEqual([false, false, false]);
});

test('XML that is named and served as CSV is read as XML', async () => {
  shop.set('/feed.csv', { body: feed(item('a'), item('b', 20)), type: 'text/csv' });
  await store(`${shop.url}/feed.csv`);
  await sim.pass(0);

  expect(await prices()).toEqual(['10', '20']);
});

test('credentials are sent and never stored', async () => {
  serve(feed(item('a')));
  await store(`${shop.url.replace('//', '//partner:${FEED_PASSWORD}@')}/feed.xml`);
  await sim.pass(0);

  expect(shop.log.at(-1).headers.authorization).toBe(`Basic ${btoa('partner:hunter2')}`);
  expect(
    JSON.stringify([await sim.db.query(sql`SELECT * FROM sources, feeds, offers`), await status()]),
  ).not.toContain('hunter2');
});

test('an offer that leaves a whole catalog is withdrawn, and keeps its history', async () => {
  await store();
  await publish(feed(item('a'), item('b')));
  await publish(feed(item('a', 9)));

  expect(await prices()).toEqual(['9']);
  expect(await sim.db.query(sql`SELECT FROM prices`)).toHaveLength(3);
});

const SEVEN = 'abcdefg'.split('').map((id) => item(id));

test.each([
  ['cut short', feed(...SEVEN).slice(0, 400), 'cut short'],
  ['empty', '', 'empty'],
  ['without items', feed(), 'no products'],
  ['with a bad row', feed(item('a', 'call us'), ...SEVEN.slice(1)), 'row 1: "call us EUR" is not a price'],
  ['that has lost most of its rows', feed(item('a')), 'lacks 6 offers'],
])('a catalog %s withdraws nothing, and status says so', async (_, body, said) => {
  await store();
  await publish(feed(...SEVEN));
  await publish(body);

  const { stuck, warning } = await status();
  expect(await onSale()).toHaveLength(7);
  expect(stuck ?? warning).toContain(said);
});

test('offers that stay missing from a doubtful catalog are not kept fresh, and go in the end', async () => {
  await store({ url: `${shop.url}/feed.xml`, every: '1d' });
  await publish(feed(...SEVEN));
  serve(feed(item('a')));
  await sim.pass(4 * DAY);

  expect(await onSale()).toHaveLength(1);
});

test('a hundredfold price waits for the next poll', async () => {
  serve(feed(item('a')));
  await store();
  await sim.pass(0);

  await publish(feed(item('a', 1000)));
  expect(await prices()).toEqual(['10']);

  await sim.pass(3 * HOUR);
  expect(await prices()).toEqual(['1000']);
});

test('a dated sale ends on time though the file has not changed', async () => {
  const dates = '2027-03-01T00:00Z/2027-03-01T12:30Z';
  serve(
    feed(
      item(
        'a',
        10,
        `<sale_price>8 EUR</sale_price><sale_price_effective_date>${dates}</sale_price_effective_date>`,
      ),
    ),
  );
  await store();

  await sim.pass(4 * HOUR);
  expect(await prices()).toEqual(['8']);
  await sim.pass(HOUR / 2);
  expect(await prices()).toEqual(['10']);
});

test('a file is imported like a download, and the first of two rows with one id counts', async () => {
  const rows = Array.from({ length: 1200 }, (_, at) => item(at));
  await store('manual');
  await sim.pass(DAY);
  expect((await status()).warning).toContain('import-catalog');

  expect(await importCatalogFile(sim, 'shop', bodyOf(feed(...rows, item(0, 20))))).toMatchObject({
    offers: 1200,
    warning: expect.stringContaining('1 of its rows repeat'),
  });
  expect(new Set(await prices())).toEqual(new Set(['10']));
  expect(shop.log).toEqual([]);
});

test('a path in place of an address points to import-catalog', async () => {
  await expect(async () => store('./feed.xml')).rejects.toThrow('import-catalog');
});
