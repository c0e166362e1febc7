import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { watchedTopics } from '@mannerly/alerts';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { bodyOf } from '@mannerly/net';
import {
  crawlWork,
  importCatalogFile,
  matchWaitingOffers,
  rankWatchedPages,
  storeKind,
} from '@mannerly/products';
import { brokenCrawlerPromises, gaps, startPushService, startShop } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { testServer } from '../../test/server.ts';

const API = '/api/v1/products';
const GTIN = '0036000291452';
const STORES = 'abcde'.split('').map((id) => ({
  id,
  name: id,
  url: `https://${id}.example`,
  catalog: 'manual',
  ...(id === 'e' && { licence: { name: 'Partners only', redistribute: false } }),
}));

let database, sim, server, push;

beforeAll(async () => {
  [database, push] = await Promise.all([testDatabase(), startPushService()]);
  sim = await simulation(database, {
    kinds: [storeKind],
    works: (platform) => ({ crawl: crawlWork(platform) }),
    env: push.env,
  });
  server = await testServer(sim);
});

beforeEach(async () => {
  await sim.db.query(
    sql`TRUNCATE sources, products, match_keys, product_search, search_words, events, subscriptions, topic_links CASCADE`,
  );
  await sim.apply({ stores: STORES });
});

afterAll(async () => {
  await Promise.all([server.close(), push.close()]);
  await sim.close();
  await database.close();
});

/** The store's whole catalog becomes these offers. */
async function sells(store, ...offers) {
  const rows = offers.map(({ name = 'Kettle', price = '10 EUR', stock = 1, gtin = '', brand = '' }, at) =>
    [at, name, `/p/${at}`, price, stock, gtin, brand].join('\t'),
  );

  sim.clock.advance(1);
  await importCatalogFile(
    sim,
    store,
    bodyOf(['id\ttitle\tlink\tprice\tstock\tgtin\tbrand', ...rows].join('\n')),
  );
  await matchWaitingOffers(sim.db, sim.clock.now());
}

const search = async (q, more = '') =>
  (await server.anyone.get(`${API}?q=${encodeURIComponent(q)}${more}`)).body;
const names = async (q) => (await search(q)).products.map((product) => product.name);
const product = async (q = GTIN, caller = server.anyone) =>
  (await caller.get(`${API}/${(await search(q)).products[0].id}`)).body;
const storesOf = ({ offers }) => offers.map((offer) => offer.store).join('');

const follow = (topic) =>
  server.anyone.post('/api/v1/subscriptions', {
    channel: 'web-push',
    address: push.subscribe(),
    topics: [topic],
  });

describe('search', () => {
  beforeEach(() =>
    sells(
      'a',
      { name: 'KULAKLIK' },
      { name: 'Kablosuz kulaklık 128GB', brand: 'Şahin' },
      { name: 'Plakat Łódź', gtin: GTIN },
      { name: 'Sony WH-1000XM5' },
    ),
  );

  test('folds Turkish and Polish letters, and finds by brand, barcode, model number or the start of a word', async () => {
    expect(await names('kulaklik')).toEqual(['KULAKLIK', 'Kablosuz kulaklık 128GB']);
    expect(await names('lodz')).toEqual(['Plakat Łódź']);
    expect(await names('SAHİN 128 gb')).toEqual(['Kablosuz kulaklık 128GB']);
    expect(await names('036000291452')).toEqual(['Plakat Łódź']);
    expect(await names('wh1000xm5')).toEqual(['Sony WH-1000XM5']);
    expect(await names('kablo')).toEqual(['Kablosuz kulaklık 128GB']);
  });

  test('forgives a typo in a word, but none in a number', async () => {
    for (const typo of ['palkat', 'plakt', 'plakaat', 'plekat', 'blakat'])
      expect(await search(typo)).toMatchObject({
        products: [{ name: 'Plakat Łódź' }],
        correctedTo: 'plakat',
      });
    expect(await names('kulaklik 129')).toEqual([]);
  });

  test('takes any text as text, and pages through the results', async () => {
    expect(await names(`plakat') & !\\ :* <->`)).toEqual(['Plakat Łódź']);
    expect(await names('%')).toEqual([]);
    expect(await search('', '&limit=3')).toMatchObject({ products: { length: 3 }, nextOffset: 3 });
    expect(await search('', '&limit=3&offset=3')).toMatchObject({
      products: { length: 1 },
      nextOffset: null,
    });
  });
});

test('a broad search finds the compared product behind hundreds of others', async () => {
  const others = Array.from({ length: 320 }, (_, at) => ({ name: `Kettle ${at}` }));
  await sells('a', ...others, { name: 'Kettle Deluxe', gtin: GTIN });
  await sells('b', { gtin: GTIN });

  expect((await names('kettle'))[0]).toBe('Kettle Deluxe');
});

test('offers rank in stock first, then cheapest first, and never across currencies', async () => {
  await sells('a', { gtin: GTIN, price: '5 EUR', stock: 0 });
  await sells('b', { gtin: GTIN, price: '100 EUR' });
  await sells('c', { gtin: GTIN, price: '1 PLN' });
  await sells('d', { gtin: GTIN.slice(1), price: '20 EUR' });

  const answer = await product();
  expect(storesOf(answer)).toBe('dbac');
  expect(answer.offers[0]).toMatchObject({
    url: 'https://d.example/p/0',
    seenAt: sim.clock.now().toISOString(),
    matchReason: 'same barcode',
  });
  expect(answer.best).toMatchObject([
    { currency: 'EUR', price: '20', offerCount: 3 },
    { currency: 'PLN', price: '1' },
  ]);
});

test('an overdue offer drops out of the ranking', async () => {
  await sells('a', { gtin: GTIN, price: '5 EUR' });
  sim.clock.advance(4 * DAY);
  await sells('b', { gtin: GTIN, price: '9 EUR' });

  expect(await product()).toMatchObject({
    best: [{ price: '9' }],
    offers: [{ stale: false }, { store: 'a', stale: true }],
  });
});

test('the lowest price of 30 days counts one set before them, and none that ended before them or was sold out', async () => {
  for (const [price, stock, days] of [
    [3, 1, 5],
    [7, 1, 40],
    [4, 0, 1],
    [9, 1, 0],
  ]) {
    await sells('a', { gtin: GTIN, price: `${price} EUR`, stock });
    sim.clock.advance(days * DAY);
  }

  const { id, lowest30Days } = await product();
  const { body } = await server.anyone.get(`${API}/${id}/history?days=30`);
  expect(lowest30Days).toMatchObject([{ currency: 'EUR', price: '7', store: 'a' }]);
  expect(body.offers[0].prices.map((point) => point.price)).toEqual(['7', '4', '9']);
});

test('a restricted store shows only to the admin, and a stopped one to nobody', async () => {
  await sells('e', { name: 'Trade Kettle', gtin: GTIN, price: '1 EUR' }, { name: 'Secret Pan' });
  await sells('a', { gtin: GTIN });
  await sells('b', { gtin: GTIN, price: '2 EUR' });
  await sim.db.query(sql`INSERT INTO hosts (host, stopped) VALUES ('b.example', true)`);

  const [shown, forAdmin] = [await product(), await product(GTIN, server.admin)];
  const history = await server.anyone.get(`${API}/${shown.id}/history`);
  await sim.db.query(sql`DELETE FROM hosts`);

  expect(shown).toMatchObject({ name: 'Kettle', storeCount: 1, lowest30Days: [{ price: '10' }] });
  expect([shown, forAdmin, history.body].map(storesOf)).toEqual(['a', 'ea', 'a']);
  expect(await names('secret')).toEqual([]);
});

test('a restricted store’s words find a shared product only for the admin, whenever its licence changes', async () => {
  await sells('a', { gtin: GTIN });
  await sells('e', { name: 'Wholesale Kettle', gtin: GTIN });
  const found = (caller) =>
    Promise.all(
      ['wholesale', 'wholes', 'wholesael', 'kettle'].map(
        async (q) => (await caller.get(`${API}?q=${q}`)).body.products.length,
      ),
    );
  const applied = async (stores) => {
    await sim.apply({ stores });
    await matchWaitingOffers(sim.db, sim.clock.now());

    return [await found(server.anyone), await found(server.admin)].map((counts) => counts.join(''));
  };

  expect(await applied(STORES)).toEqual(['0001', '1111']);
  expect(await applied(STORES.map((store) => ({ ...store, licence: undefined })))).toEqual(['1111', '1111']);
  expect(await applied(STORES)).toEqual(['0001', '1111']);
});

test('a store’s followers stay with it through new ids, until another store takes the one they follow', async () => {
  const shop = (id) => ({ id, url: 'https://renamed.example' });
  const isFollowed = async (id) => (await watchedTopics(sim.db, [`store:${id}`])).size > 0;
  await sim.apply({ stores: [shop('first')] });
  await follow('store:first');

  for (const id of ['second', 'third', 'first', 'fourth']) {
    await sim.apply({ stores: [shop(id)] });
    expect([id, await isFollowed(id)]).toEqual([id, true]);
  }

  await sim.apply({ stores: [shop('fourth'), { id: 'first', url: 'https://other.example' }] });
  expect([await isFollowed('first'), await isFollowed('fourth')]).toEqual([true, false]);
});

test('variants find their own product among their siblings', async () => {
  const variants = ['128GB Siyah', '128GB Beyaz', '256GB Siyah'].map((name) => ({
    name: `Apple iPhone 15 ${name}`,
  }));
  await sells('a', ...variants);
  await sells('b', { name: 'Smartfon APPLE iPhone 15 256 GB czarny' }, { name: 'Apple iPhone 15' });

  expect((await search('iphone')).products.map(({ name, storeCount }) => `${storeCount} ${name}`)).toEqual([
    '2 Apple iPhone 15 256GB Siyah',
    '1 Apple iPhone 15',
    '1 Apple iPhone 15 128GB Siyah',
    '1 Apple iPhone 15 128GB Beyaz',
  ]);
});

test('an offer listed again under a new id rejoins its product', async () => {
  const [pan, headphones] = [{ name: 'Pan' }, { name: 'Sony WH-1000XM5' }];
  await sells('a', headphones);
  await sells('b', pan, headphones);
  await sells('b', pan);
  await sim.db.query(sql`UPDATE offers SET key = 'former' WHERE withdrawn_at IS NOT NULL`);
  await sells('b', pan, headphones);

  expect((await search('sony')).products).toMatchObject([{ storeCount: 2 }]);
});

test('a merge lasts, the old ids redirect, and their followers go on hearing', async () => {
  await sells('a', { name: 'Kettle' });
  await sells('b', { name: 'Czajnik' });
  await sells('c', { name: 'Çaydanlık' });
  const [first, second, third] = [
    await product('kettle'),
    await product('czajnik'),
    await product('caydanlik'),
  ];
  await follow(`${first.topic}:EUR`);

  expect((await server.anyone.post(`${API}/${first.id}/merge`, { into: second.id })).status).toBe(401);
  await server.admin.post(`${API}/${first.id}/merge`, { into: second.id });
  await server.admin.post(`${API}/${second.id}/merge`, { into: third.id });
  await sells('a', { name: 'Steel Kettle' });

  const moved = await server.anyone.get(`${API}/${first.id}/history?days=7`);
  expect(moved).toMatchObject({ status: 308, headers: { location: `../${third.id}/history?days=7` } });
  expect((await server.anyone.get(`${API}/${second.id}`)).headers.location).toBe(String(third.id));
  expect(await product('steel kettle')).toMatchObject({ id: third.id, storeCount: 3 });
  expect(await sim.db.query(sql`SELECT followed, also_gets FROM topic_links`)).toEqual([
    { followed: `${first.topic}:EUR`, alsoGets: `${third.topic}:EUR` },
  ]);
});

test('a split lasts, even under one barcode', async () => {
  await sells('a', { gtin: GTIN });
  await sells('b', { gtin: GTIN });
  const { id, offers } = await product();
  const split = (offerIds) => server.admin.post(`${API}/${id}/split`, { offerIds });

  expect((await split(offers.map((offer) => offer.id))).status).toBe(400);
  expect(storesOf((await split([offers[1].id])).body)).toBe('b');

  await sells('a', { name: 'Steel Kettle', gtin: GTIN });
  await sells('b', { name: 'Steel Kettle', gtin: GTIN });
  expect((await search(GTIN)).products).toHaveLength(2);
  expect((await server.anyone.get(`${API}/999999`)).status).toBe(404);
});

test('a store that starts selling a followed product for less is a price drop', async () => {
  await sells('a', { gtin: GTIN });
  await follow((await product()).topic);
  await sells('b', { gtin: GTIN, price: '12 EUR' });
  await sells('c', { gtin: GTIN, price: '8 EUR' });

  expect(await sim.db.query(sql`SELECT type, data FROM events`)).toMatchObject([
    { type: 'price-drop', data: { store: 'c', price: '8', previousPrice: '10' } },
  ]);
});

test('a followed product is visited first and every three hours, until nobody follows it', async () => {
  const shop = await startShop({ products: 4, now: sim.clock.now, otherPages: false });
  const { path, gtin } = shop.products[3];
  const visits = () =>
    shop.log.map((request) => request.path).filter((asked) => asked.startsWith('/products/'));
  await sim.apply({ stores: [{ id: 'shop', url: shop.url }] });
  await sim.pass(0);
  await matchWaitingOffers(sim.db, sim.clock.now());

  await follow((await product(gtin)).topic);
  await rankWatchedPages(sim.db, sim.clock.now());
  await sim.pass(6 * HOUR);
  await sim.db.query(sql`DELETE FROM subscriptions`);
  await rankWatchedPages(sim.db, sim.clock.now());
  const gapsOfProduct = () => gaps(shop.log.filter((request) => request.path === path));
  const whileFollowed = gapsOfProduct();
  await sim.pass(2 * DAY);
  await shop.close();

  expect(visits()[4]).toBe(path);
  expect(visits().slice(5, 7)).toContain(path);
  expect(whileFollowed).toEqual([3 * HOUR, 3 * HOUR]);
  expect(gapsOfProduct().at(-1)).toBeGreaterThan(12 * HOUR);
  expect(await sim.db.query(sql`SELECT FROM pages WHERE rank < 0`)).toEqual([]);
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});
