import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { brokenCrawlerPromises, startShop } from '@mannerly/simweb';
import { sourceStatuses } from '@mannerly/sources';
import { simulation, testDatabase } from '@mannerly/testing';
import { crawlWork, matchWaitingOffers, storeKind } from '../index.ts';
import { saveOffers } from '../offers/save-offers.ts';
import { priceHistory } from './product.ts';

let database, sim, cheap, dear;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

beforeEach(async () => {
  await database.reset();
  sim = await simulation(database, {
    kinds: [storeKind],
    works: (platform) => ({ crawl: crawlWork(platform) }),
  });
  cheap = await startShop({ products: 6, now: sim.clock.now, otherPages: false });
  dear = await startShop({ products: 1, now: sim.clock.now, otherPages: false });
  cheap.change(0, { price: '100.00' });
  dear.change(0, { price: '150.00' });

  await sim.apply({
    stores: Object.entries({ cheap, dear }).map(([id, { url }]) => ({ id, name: id, url })),
  });
  await sim.pass(0);
  await matchWaitingOffers(sim.db, sim.clock.now());
});

afterEach(async () => {
  await Promise.all([cheap.close(), dear.close()]);
  await sim.close();
});

const events = () => sim.db.query(sql`SELECT * FROM events ORDER BY serial`);
const firstOffer = async () =>
  (
    await sim.db.query(
      sql`SELECT * FROM offers WHERE url = ${cheap.url + cheap.products[0].path} ORDER BY id DESC`,
    )
  )[0];

test('a new lowest price goes to the product’s followers with its value, and a first reading to nobody', async () => {
  const { productId } = await firstOffer();
  cheap.change(0, { price: '90.00' });
  await sim.pass(6 * HOUR);

  expect(await events()).toMatchObject([
    {
      type: 'price-drop',
      topics: ['store:cheap', `product:${productId}`, `product:${productId}:EUR`],
      value: '90',
      data: { price: '90', previousPrice: '100', lowest: true, url: cheap.url + cheap.products[0].path },
    },
  ]);
});

test('a rise is no news, nor to the product’s followers is a drop that leaves another store cheaper', async () => {
  cheap.change(0, { price: '110.00' });
  dear.change(0, { price: '120.00' });
  await sim.pass(6 * HOUR);

  expect(await events()).toMatchObject([{ topics: ['store:dear'], data: { lowest: false } }]);
});

test('an offer that is long overdue does not stand in the way of an alert', async () => {
  await sim.apply({ stores: [{ id: 'dear', name: 'dear', url: dear.url }] });
  await sim.pass(3 * DAY);
  dear.change(0, { price: '120.00' });
  await sim.pass(DAY);

  expect(await events()).toMatchObject([{ data: { store: 'dear', lowest: true } }]);
});

test('a drop while sold out says nothing until it is back in stock', async () => {
  cheap.change(0, { price: '80.00', inStock: false });
  await sim.pass(6 * HOUR);
  expect(await events()).toEqual([]);

  cheap.change(0, { inStock: true });
  await sim.pass(3 * HOUR);
  expect(await events()).toMatchObject([{ type: 'back-in-stock', value: '80' }]);
});

test('a hundredfold drop is held until a second visit, as soon as the promise allows, confirms it', async () => {
  cheap.change(0, { price: '1.00' });
  await sim.pass(6 * HOUR);
  expect((await firstOffer()).price).toBe('100');
  expect(await events()).toEqual([]);

  await sim.pass(3 * HOUR);
  expect((await firstOffer()).price).toBe('1');
  // It is still far below the other store's price.
  expect(await events()).toEqual([]);
  expect(brokenCrawlerPromises(cheap)).toEqual([]);
});

test('a confirmed hundredfold drop is announced when no other store’s price speaks against it', async () => {
  await sim.db.query(sql`DELETE FROM offers WHERE source_id = 'dear'`);
  await sim.apply({ stores: [{ id: 'cheap', name: 'cheap', url: cheap.url }] });
  cheap.change(0, { price: '1.00' });
  await sim.pass(9 * HOUR);

  expect(await events()).toMatchObject([{ type: 'price-drop', value: '1' }]);
});

test('a jump that is gone by the second visit leaves no trace', async () => {
  cheap.change(0, { price: '10000.00' });
  await sim.pass(6 * HOUR);
  cheap.change(0, { price: '100.00' });
  await sim.pass(12 * HOUR);

  const { id } = await firstOffer();
  expect(await sim.db.query(sql`SELECT price FROM prices WHERE offer_id = ${id}`)).toEqual([
    { price: '100' },
  ]);
  expect(await events()).toEqual([]);
});

test('a page that now sells something else is no price drop, and leaves its product and its old prices behind', async () => {
  const { productId } = await firstOffer();
  cheap.change(0, { name: 'Tea Strainer', gtin: '5901234123457', price: '20.00' });
  await sim.pass(6 * HOUR);
  await matchWaitingOffers(sim.db, sim.clock.now());

  expect(await events()).toEqual([]);
  const pricesOf = async (id) =>
    (await priceHistory(sim.db, id, 30, { now: sim.clock.now(), admin: true })).offers
      .filter(({ source }) => source === 'cheap')
      .flatMap(({ prices }) => prices.map(({ price }) => price));

  expect([await pricesOf(productId), await pricesOf((await firstOffer()).productId)]).toEqual([
    ['100'],
    ['20'],
  ]);
});

test('a page that shows two variants by turns keeps one offer and one history for each, and alerts nobody', async () => {
  const { name, gtin, id, productId } = await firstOffer();
  const variants = [
    { name: 'Tea Strainer', gtin: '5901234123457', price: '20.00' },
    { name, gtin, price: '100.00' },
  ];
  await sim.db.query(sql`
    WITH follower AS (
      INSERT INTO subscriptions (channel, address, destination, receiver, origin, created_at)
      VALUES ('ntfy', '{}', 'a', 'a', 'public', now()) RETURNING id)
    INSERT INTO subscription_topics SELECT ${`product:${productId}`}, id FROM follower`);

  for (const variant of [...variants, ...variants]) {
    cheap.change(0, variant);
    await sim.pass(6 * HOUR);
    await matchWaitingOffers(sim.db, sim.clock.now());
  }

  const url = cheap.url + cheap.products[0].path;
  expect(
    await sim.db.query(sql`
      SELECT id, withdrawn_at IS NULL AS on_sale, ARRAY(SELECT price::text FROM prices WHERE offer_id = id) AS prices
      FROM offers WHERE url = ${url} ORDER BY id`),
  ).toMatchObject([
    { id, onSale: true, prices: ['100'] },
    { onSale: false, prices: ['20'] },
  ]);
  expect(await events()).toEqual([]);
});

test('two listings that drop to a new lowest price together give one alert to the product’s followers', async () => {
  const offer = await firstOffer();
  const both = (price) => [offer, { ...offer, key: 'twin' }].map((each) => ({ ...each, price }));

  await saveOffers(sim.db, { id: 'cheap' }, both('100'), sim.clock.now());
  await matchWaitingOffers(sim.db, sim.clock.now());
  await saveOffers(sim.db, { id: 'cheap' }, both('90'), sim.clock.now());

  expect((await events()).map(({ data }) => [data.productId, data.lowest])).toEqual([
    [offer.productId, true],
    [offer.productId, false],
  ]);
});

test('a store whose pages stop reading is flagged, keeps its offers, and recovers', async () => {
  const status = async () =>
    (await sourceStatuses(sim.db, { kinds: [storeKind], ids: ['cheap'], now: sim.clock.now() }))[0];
  for (const { path } of cheap.products) cheap.set(path, '<html><title>Just a moment…</title></html>');
  await sim.pass(6 * HOUR);

  expect(await status()).toMatchObject({
    state: 'failing',
    stuck: expect.stringContaining('stopped giving a price'),
  });
  expect(await firstOffer()).toMatchObject({ price: '100', withdrawnAt: null });

  for (const { path } of cheap.products) cheap.unset(path);
  await sim.pass(3 * HOUR);

  expect((await status()).state).toBe('ok');
  expect((await events()).map(({ type, action }) => `${type} ${action}`)).toEqual([
    'source-health new',
    'source-health ended',
  ]);
});

test('a drop is announced though the matcher moves its offer while it is being stored', async () => {
  const offer = await firstOffer();
  const [other] = await sim.db.query(
    sql`SELECT max(product_id) AS id FROM offers WHERE product_id <> ${offer.productId}`,
  );
  let isMoved = false;

  await sim.db.transaction((tx) => {
    async function query(statement) {
      const rows = await tx.query(statement);
      if (!isMoved) await tx.query(sql`UPDATE offers SET product_id = ${other.id} WHERE id = ${offer.id}`);
      isMoved = true;

      return rows;
    }

    return saveOffers({ query }, { id: 'cheap' }, [{ ...offer, price: '90' }], sim.clock.now());
  });

  expect(await events()).toMatchObject([{ type: 'price-drop', data: { productId: other.id } }]);
});
