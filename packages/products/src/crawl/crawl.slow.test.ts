import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { brokenCrawlerPromises, gaps, sitemapIndex, startShop, urlset } from '@mannerly/simweb';
import { sourceStatuses } from '@mannerly/sources';
import { simulation, testDatabase } from '@mannerly/testing';
import { crawlWork, storeKind } from '../index.ts';
import { TITLE, cards, jsonLd, page, product } from '@mannerly/page-reader/sample-pages';

let database, sim, shop;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

beforeEach(async () => {
  await database.reset();
  sim = await simulation(database, {
    kinds: [storeKind],
    works: (platform) => ({ crawl: crawlWork(platform) }),
  });
  shop = await startShop({ products: 12, now: sim.clock.now });
  await sim.apply({ stores: [{ id: 'shop', url: shop.url }] });
});

afterEach(async () => {
  await shop.close();
  await sim.close();
});

const onSale = () => sim.db.query(sql`SELECT * FROM offers WHERE withdrawn_at IS NULL ORDER BY id`);

test('a store’s products are stored once, and only changes enter the history', async () => {
  await sim.pass(0);
  shop.change(0, { price: '1234.50' });
  await sim.pass(2 * DAY);

  expect(await onSale()).toHaveLength(12);
  expect(await sim.db.query(sql`SELECT FROM prices`)).toHaveLength(13);
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});

const visitsTo = (path) => shop.log.filter((line) => line.path === path);
const hoursBetween = (visits) => gaps(visits).map((gap) => gap / HOUR);
const status = async () => (await sourceStatuses(sim.db, { kinds: [storeKind], now: sim.clock.now() }))[0];
const pathOf = (index) => shop.products[index].path;

test('a price that is only spelt another way is no change', async () => {
  const show = (price) => shop.set(pathOf(0), page(TITLE, jsonLd(product({ price, priceCurrency: 'EUR' }))));
  show(2879.2);
  await sim.pass(0);
  show('2879.20');
  await sim.pass(DAY);

  expect(visitsTo(pathOf(0))[1].status).toBe(200);
  expect(await sim.db.query(sql`SELECT FROM prices WHERE price = 2879.2`)).toHaveLength(1);
  expect(await sim.db.query(sql`SELECT FROM prices`)).toHaveLength(12);
});

test('a price that moves is visited every three hours, and one that does not about daily', async () => {
  for (let hour = 0; hour < 96; hour += 2) {
    shop.change(0, { price: `${100 + hour}.00` });
    await sim.pass(2 * HOUR);
  }

  expect(hoursBetween(visitsTo(pathOf(0))).at(-1)).toBe(3);
  expect(hoursBetween(visitsTo(pathOf(1))).at(-1)).toBe(23.5);
});

test('posts come after products, and they and long sold-out products are visited rarely', async () => {
  shop.change(0, { inStock: false });
  await sim.pass(0);
  const paths = shop.log.map((line) => line.path);
  await sim.pass(22 * DAY);

  expect(paths.indexOf('/blog/care-guide')).toBeGreaterThan(paths.indexOf(pathOf(11)));
  expect(hoursBetween(visitsTo('/blog/care-guide'))).toEqual([168, 168, 168]);
  expect(hoursBetween(visitsTo(pathOf(0))).at(-1)).toBe(72);
});

test.each([
  ['404', { status: 404 }],
  ['410', { status: 410 }],
  ['a redirect to the home page', { redirect: '/' }],
  ['a redirect to a listed category', { redirect: '/category/kitchen' }],
  ['a redirect to an unlisted category', { redirect: '/category/unlisted' }],
])('%s withdraws the offer and keeps its history, until the page is back', async (_, fault) => {
  shop.set('/category/unlisted', '<h1>Everything for the kitchen</h1>');
  await sim.pass(0);
  shop.fault(pathOf(3), fault);
  await sim.pass(DAY);

  expect(await onSale()).toHaveLength(11);

  shop.heal();
  await sim.pass(7 * DAY);

  expect(await onSale()).toHaveLength(12);
  // Its return is a new row, after a gap.
  expect(await sim.db.query(sql`SELECT FROM prices`)).toHaveLength(13);
  expect(await sim.db.query(sql`SELECT FROM prices WHERE until = since`)).toHaveLength(1);
});

test.each([
  ['answering 404', { status: 404 }],
  ['redirecting to its home page', { redirect: '/' }],
])('a whole store %s is an outage: nothing is withdrawn, and the operator hears of it', async (_, fault) => {
  await sim.pass(0);
  // Spread out, so that the first pages of the outage are met alone.
  await sim.db.query(sql`UPDATE pages SET due_at = due_at + id * interval '1 minute'`);
  shop.fault(/^\/products\//, fault);
  await sim.pass(DAY);

  expect(await onSale()).toHaveLength(12);
  expect((await status()).stuck).toContain('outage');

  shop.heal();
  await sim.pass(2 * DAY);

  expect(await onSale()).toHaveLength(12);
  expect(
    await sim.db.query(sql`SELECT action FROM events WHERE type = 'source-health' ORDER BY serial`),
  ).toEqual([{ action: 'new' }, { action: 'ended' }]);
});

test('many products removed from a store that is up are all withdrawn', async () => {
  await sim.pass(0);
  await sim.db.query(sql`UPDATE pages SET due_at = due_at + id * interval '20 minutes'`);
  for (let index = 0; index < 8; index++) shop.fault(pathOf(index), { status: 404 });
  await sim.pass(DAY);

  expect(await onSale()).toHaveLength(4);
});

const ERROR_PAGE = '<title>Error</title><h1>Something went wrong</h1><p>Please try again later.</p>';
const CATEGORY_PAGE = `<title>Kitchen</title><h1>Kitchen</h1><ul>${cards(12)}</ul>`;

test.each([
  [
    'a challenge page',
    () => shop.set(pathOf(0), '<title>Just a moment...</title><p>Checking your browser</p>'),
  ],
  ['an error page with status 200', () => shop.set(pathOf(0), ERROR_PAGE)],
  ['a category page with status 200', () => shop.set(pathOf(0), CATEGORY_PAGE)],
  ['a 500', () => shop.fault(pathOf(0), { status: 500 })],
  ['a broken connection', () => shop.fault(pathOf(0), { reset: 'mid-body' })],
])('%s leaves the stored offer as it was, and the other pages are still read', async (_, breakPage) => {
  await sim.pass(0);
  const [before] = await sim.db.query(sql`SELECT * FROM offers WHERE url = ${shop.url + pathOf(0)}`);
  breakPage();
  shop.change(5, { price: '1.50' });
  await sim.pass(DAY);

  expect(await onSale()).toContainEqual(
    expect.objectContaining({ price: before.price, seenAt: before.seenAt, id: before.id }),
  );
  expect(await sim.db.query(sql`SELECT FROM prices`)).toHaveLength(13);
});

test('a product that moves to a new address keeps its offer, and is not stored twice', async () => {
  await sim.pass(0);
  const ids = (await onSale()).map((offer) => offer.id);
  shop.fault(pathOf(0), { redirect: '/products/moved' });
  shop.change(0, { path: '/products/moved' });
  await sim.pass(3 * DAY);

  expect((await onSale()).map((offer) => offer.id)).toEqual(ids);
  expect((await onSale()).map((offer) => offer.url)).toContain(`${shop.url}/products/moved`);
});

test('a page that leaves the sitemaps is no longer visited or on sale', async () => {
  await sim.pass(0);
  const [dropped] = shop.products.splice(0, 1);
  shop.set(dropped.path, '<h1>Still here</h1>');
  await sim.pass(DAY);
  const visits = visitsTo(dropped.path).length;
  await sim.pass(8 * DAY);

  expect(visitsTo(dropped.path)).toHaveLength(visits);
  expect(await onSale()).toHaveLength(11);
});

test.each([
  ['empty', urlset([])],
  ['missing', null],
])('a sitemap that comes back %s withdraws nothing', async (_, sitemap) => {
  await sim.pass(0);
  shop.set('/sitemap-products.xml', sitemap);
  await sim.pass(3 * DAY);

  expect(await onSale()).toHaveLength(12);
});

test('a sitemap index that is cut short leads to the sitemaps before the break, and loses none after it', async () => {
  const half = (name, products) => {
    shop.set(`/${name}.xml`, urlset(products.map(({ path }) => shop.url + path)));

    return `${shop.url}/${name}.xml`;
  };
  const whole = sitemapIndex([half('a', shop.products.slice(0, 5)), half('b', shop.products.slice(5))]);
  const cutShort = whole.body.slice(0, whole.body.indexOf('b.xml'));
  const offersWith = async (index) => {
    shop.set('/sitemap.xml', index);
    await sim.pass(DAY + HOUR);

    return (await onSale()).length;
  };

  expect([await offersWith(cutShort), await offersWith(whole), await offersWith(cutShort)]).toEqual([
    5, 12, 12,
  ]);
});

test('of an index with more sitemaps than the limit, the first 10,000 are kept', async () => {
  const urls = Array.from({ length: 10_500 }, (_, index) => `${shop.url}/part-${index}.xml`);
  shop.set('/sitemap.xml', sitemapIndex(urls));
  // A refusal closes the store, so the others are not asked for.
  shop.fault(/^\/part-/, { status: 429 });
  await sim.pass(0);

  expect(await sim.db.query(sql`SELECT FROM feeds WHERE role = 'sitemap' AND active`)).toHaveLength(10_000);
});

test('a lastmod that has proved honest brings a rarely visited page forward', async () => {
  shop.change(0, { inStock: false });
  for (let day = 0; day < 16; day++) {
    await sim.pass(HOUR);
    shop.change(1, { price: `${50 + day}.00` });
    await sim.pass(23 * HOUR);
  }
  await sim.db.query(
    sql`UPDATE pages SET due_at = due_at + interval '10 days' WHERE sold_out_since IS NOT NULL`,
  );
  await sim.pass(HOUR);
  shop.change(0, { inStock: true });
  await sim.pass(DAY);

  const [offer] = await sim.db.query(
    sql`SELECT availability FROM offers WHERE url = ${shop.url + pathOf(0)}`,
  );
  expect(offer.availability).toBe('in_stock');
});

test('a store that keeps failing is left alone for longer and longer', async () => {
  await sim.pass(0);
  const before = shop.log.length;
  shop.fault(/^\/products\//, { status: 503 });
  await sim.pass(6 * HOUR);

  expect(shop.log.slice(before).filter((line) => line.status === 503).length).toBeLessThanOrEqual(6);
  expect(await status()).toMatchObject({ state: 'closed', stuck: expect.stringContaining('503') });
});
