import { describe, expect, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { finishMatching, matchWaitingOffers } from '@mannerly/products';
import {
  GTIN,
  product,
  search,
  sells,
  server,
  sim,
  stocks,
  useProductsWorld,
} from '../../test/products-world.ts';

useProductsWorld();

const named = (...names) => names.map((name) => ({ name, category: 'Home > Things' }));

const CATALOGS = {
  a: [
    ...named('Sony WH-1000XM5 Black', 'Sony WH-1000XM5 White', 'Bosch WAN24200TR Pompa Motoru'),
    { name: 'Kettle', gtin: GTIN },
  ],
  b: named('Sony WH-1000XM5 Headphones', 'Bosch WAN24200TR Çamaşır Makinesi', 'Philips HD9252 Airfryer'),
  c: [
    ...named('Sony WH-1000XM5 Headphones White', 'Philips HD9252 Airfryer Black'),
    { name: 'Czajnik', gtin: GTIN },
  ],
  d: named('Philips HD9252 Airfryer White', 'Bosch WAN24200TR 8 kg Çamaşır Makinesi'),
};

const PRODUCTS = ['a0', 'a1 c0', 'a2', 'a3 c2', 'b0', 'b1 d1', 'b2', 'c1', 'd0'];

async function products() {
  const rows = await sim.db.query(sql`
    SELECT string_agg(source_id || substring(key FROM 9), ' ' ORDER BY source_id) AS offers FROM offers GROUP BY product_id`);

  return rows.map((row) => row.offers).sort();
}

describe('the same products', () => {
  test.each(['abcd', 'dcba', 'badc', 'cbda', 'bdac', 'cadb'])(
    'when the stores arrive as %s',
    async (order) => {
      for (const store of order) await sells(store, ...CATALOGS[store]);

      expect(await products()).toEqual(PRODUCTS);
      expect((await search('')).total).toBe(PRODUCTS.length);
    },
  );

  test('when they arrive in one batch', async () => {
    for (const store of 'bdca') await stocks(store, ...CATALOGS[store]);
    await matchWaitingOffers(sim.db, sim.clock.now());

    expect(await products()).toEqual(PRODUCTS);
  });
});

test('workers that match at once put each thing in one product, and count it once', async () => {
  const things = named(...Array.from({ length: 400 }, (_, at) => `Philips HD${9000 + at} Airfryer`));
  for (const store of 'abc') await stocks(store, ...things);

  await Promise.all([1, 2, 3].map(() => finishMatching(sim.db, sim.clock.now())));

  expect(await products()).toEqual(things.map((_, at) => `a${at} b${at} c${at}`).sort());
  expect((await search('airfryer')).total).toBe(400);
  expect((await server.anyone.get('/api/v1/categories')).body.categories).toMatchObject([{ count: 400 }]);
}, 60_000);

test('a product keeps its id when a clearer offer joins it', async () => {
  await sells('b', { name: 'Philips HD9252 Airfryer' });
  const { id } = await product('airfryer');
  await sells('a', { name: 'Philips HD9252 Airfryer Black', gtin: GTIN });

  expect(await product()).toMatchObject({ id, offers: [{}, {}] });
});

test('offers that a lost worker had taken are placed by another', async () => {
  for (const store of 'ab') await stocks(store, { gtin: GTIN });
  await sim.db.query(sql`UPDATE unmatched_offers SET taken_at = now() - interval '1 minute'`);
  await matchWaitingOffers(sim.db, sim.clock.now());

  expect(await products()).toEqual(['a0 b0']);
});
