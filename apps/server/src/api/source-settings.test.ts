import { describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND } from '@mannerly/platform';
import {
  brokenCatalogPromises,
  brokenCrawlerPromises,
  brokenReaderPromises,
  catalogOf,
  startBusOperator,
  startNoticeBoard,
  startShop,
} from '@mannerly/simweb';
import { managedWorld } from '../../test/managed-world.ts';

const { world, now, started, add, remove } = managedWorld();

const path = (id) => `/api/v1/sources/${id}`;
const status = async (id) => (await world.admin.get(path(id))).body;
const settings = async (id) => (await world.admin.get(`${path(id)}/settings`)).body;
const change = (id, entry) => world.admin.patch(`${path(id)}?override=true`, { entry });
const preview = (entry) => world.admin.post('/api/v1/previews', { kind: 'store', entry });
const asked = (site, wanted) => site.log.filter((request) => request.path === wanted);

async function keepTrying(id, times, everyMs) {
  for (let tries = 0; tries < times; tries++) {
    await world.admin.post(`${path(id)}/try`);
    await world.system.pass(everyMs);
  }
}

describe('a source’s settings', () => {
  test.each([
    ['https://city.example/fead/?format=2', 'https://city.example/fead/?format=2'],
    ['https://city.example/feed?apikey=sesame', 'https://city.example/feed?apikey=[hidden-1]'],
    ['https://city.example/feed?u=sesame', 'https://city.example/feed?u=[hidden-1]'],
    ['https://me:sesame@city.example/feed', 'https://[hidden-1]@city.example/feed'],
    ['https://city.example/key/sesame/feed', 'https://city.example/key/[hidden-1]/feed'],
    ['https://city.example/9f8a7b6c5d4e3f2a1b0c.xml', 'https://city.example/[hidden-1].xml'],
  ])('show %s as %s', async (feed, shown) => {
    await add('notices', { id: 'city', operator: 'City', feed, headers: { 'X-Key': 'sesame' } });

    expect((await settings('city')).entry).toEqual({
      id: 'city',
      operator: 'City',
      feed: shown,
      headers: { 'X-Key': '[hidden]' },
    });
  });

  test('keep a hidden key while the address around it is corrected, but not for another host', async () => {
    const board = await started(startNoticeBoard({ now }));
    await add('notices', {
      id: 'city',
      operator: 'City',
      feed: `${board.url}/fead/?key=sesame`,
      headers: { 'X-Key': 'open' },
    });
    const { feed, headers } = (await settings('city')).entry;

    const moved = await change('city', { feed: 'https://other.example/?key=[hidden-1]', headers: null });
    await change('city', { feed: feed.replace('fead', 'feed'), headers });
    await world.system.pass(0);

    expect(moved.body.message).toContain('a key of another host');
    expect(board.log.at(-1)).toMatchObject({ path: '/feed/?key=sesame', headers: { 'x-key': 'open' } });
  });
});

describe('what the console changes', () => {
  const inFile = (more) => ({
    stores: [{ id: 'shop', url: 'https://shop.example', catalog: 'manual', ...more }],
  });

  test('stands until sources.yaml changes the same key', async () => {
    await world.system.apply(inFile({ name: 'Old', currency: 'EUR' }));
    await change('shop', { name: 'Mended', currency: null });

    expect(await world.system.apply(inFile({ name: 'Old', currency: 'EUR' }))).toMatchObject([
      { change: 'overridden' },
    ]);
    await world.system.apply(inFile({ name: 'Old', currency: 'PLN' }));

    expect(await settings('shop')).toMatchObject({
      entry: { name: 'Mended', currency: 'PLN' },
      overridden: ['name'],
    });
  });

  test('includes a removal, until the entry changes', async () => {
    await world.system.apply(inFile());
    await world.admin.delete(`${path('shop')}?override=true`);
    await world.system.apply(inFile());
    expect((await status('shop')).statusCode).toBe(404);

    await world.system.apply(inFile({ name: 'Back' }));
    expect((await status('shop')).name).toBe('Back');
  });

  test('includes the operator’s name', async () => {
    await world.system.apply({ operator: { name: 'Old' } });
    await world.admin.put('/api/v1/operator', { name: 'New' });
    await world.system.apply({ operator: { name: 'Old', email: 'bots@compare.example' } });

    expect((await world.admin.get('/api/v1/operator')).body.operator).toEqual({
      name: 'New',
      email: 'bots@compare.example',
    });
  });
});

describe('what a preview read', () => {
  test('serves the next preview and the new source, so the shop is asked once', async () => {
    const shop = await started(startShop({ products: 1, now }));
    const entry = { id: 'shop', url: shop.url };
    await preview(entry);
    const again = await preview({ ...entry, selectors: { name: 'footer' } });
    await add('store', entry);
    await world.system.pass(HOUR);

    expect(again.body.records[0].name).toContain('A simulated shop');
    expect(await status('shop')).toMatchObject({ state: 'ok', lastResult: '1 offer from 1 product page' });
    expect(asked(shop, shop.products[0].path)).toHaveLength(1);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('of a product feed is imported on saving', async () => {
    const shop = await started(startShop({ products: 3, now }));
    shop.set('/feed.xml', catalogOf(shop));
    const entry = { id: 'shop', url: shop.url, catalog: `${shop.url}/feed.xml` };
    await preview(entry);

    expect((await add('store', entry)).body.lastResult).toBe('3 offers from its catalog');
    await world.system.pass(HOUR);
    expect(asked(shop, '/feed.xml')).toHaveLength(1);
  });
});

test('a shop that is added again says what it waits for, and a preview does not visit its pages sooner', async () => {
  const shop = await started(startShop({ products: 2, now }));
  await add('store', { id: 'shop', url: shop.url });
  await world.system.pass(MINUTE);
  await remove('shop');
  await add('store', { id: 'shop', url: shop.url });
  await world.system.pass(20 * MINUTE);
  await world.admin.post(`${path('shop')}/previews`, { entry: {} });

  expect(await status('shop')).toMatchObject({
    state: 'waiting',
    waitsFor: expect.stringContaining('pages will be read from'),
  });
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});

describe('trying now, however often', () => {
  test('reads a notice feed at most once a minute, and not while a 403 stands', async () => {
    const board = await started(startNoticeBoard({ now }));
    await add('notices', { id: 'city', operator: 'City', feed: board.feedUrl });
    await keepTrying('city', 6, 20 * SECOND);
    board.fault(/feed/, { status: 403 });
    await keepTrying('city', 6, 20 * SECOND);

    expect(board.log.filter((request) => request.status === 403)).toHaveLength(1);
    expect(brokenReaderPromises(board)).toEqual([]);
  });

  test('brings a product feed forward to its shortest interval', async () => {
    const shop = await started(startShop({ products: 1, now }));
    shop.set('/feed.xml', catalogOf(shop));
    await add('store', { id: 'shop', url: shop.url, catalog: `${shop.url}/feed.xml` });
    await keepTrying('shop', 4, 5 * MINUTE);

    expect(asked(shop, '/feed.xml')).toHaveLength(2);
    expect(brokenCatalogPromises(shop.log, { path: '/feed.xml' })).toEqual([]);
  });

  test.each([404, 429, 500])('visits no product page sooner after a %i', async (code) => {
    const shop = await started(startShop({ products: 2, now }));
    for (const product of shop.products) shop.fault(product.path, { status: code });
    await add('store', { id: 'shop', url: shop.url });
    await keepTrying('shop', 4, 25 * MINUTE);

    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('downloads a schedule once a day', async () => {
    const buses = await started(startBusOperator({ now }));
    await add('transit', { id: 'bus', operator: 'Buses', schedule: `${buses.url}/gtfs.zip` });
    await keepTrying('bus', 3, HOUR);

    expect(asked(buses, '/gtfs.zip')).toHaveLength(1);
  });
});
