import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { brokenCrawlerPromises, startShop } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { crawlWork, storeKind } from '../index.ts';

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
