import { beforeEach, describe, expect, test } from '@jest/globals';
import { watchedTopics } from '@mannerly/alerts';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { currentShopperTopics, matchWaitingOffers, tendFollowedProducts } from '@mannerly/products';
import { brokenCrawlerPromises, gaps, startShop } from '@mannerly/simweb';
import {
  API,
  GTIN,
  STORES,
  follow,
  names,
  product,
  search,
  sells,
  server,
  sim,
  storesOf,
  useProductsWorld,
} from '../../test/products-world.ts';

useProductsWorld();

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

test('a restricted store shows only to the admin, and a stopped one to nobody', async () => {
  await sells('e', { name: 'Trade Kettle', gtin: GTIN, price: '5 EUR' }, { name: 'Secret Pan' });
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
  await tendFollowedProducts(sim.db, sim.clock.now());
  await sim.pass(6 * HOUR);
  await sim.db.query(sql`DELETE FROM subscriptions`);
  await tendFollowedProducts(sim.db, sim.clock.now());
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

test('a topic has its current form after a merge, and none if it can never fire', async () => {
  await sells('a', { name: 'Kettle' }, { name: 'Czajnik' });
  await sells('e', { name: 'Secret Pan' });
  const [old, kept] = [await product('kettle'), await product('czajnik')];
  const secret = `product:${(await server.admin.get(`${API}?q=secret`)).body.products[0].id}`;
  await server.admin.post(`${API}/${old.id}/merge`, { into: kept.id });
  const never = [secret, 'product:999999', 'product:x', `${kept.topic}:eur`, 'store:e', 'store:nowhere'];
  const topics = [`${old.topic}:EUR`, 'store:a', 'line:a:1', ...never];

  expect(Object.fromEntries(await currentShopperTopics(sim.db, topics, { admin: false }))).toEqual({
    [`${old.topic}:EUR`]: `${kept.topic}:EUR`,
    'store:a': 'store:a',
    ...Object.fromEntries(never.map((topic) => [topic, null])),
  });
});
