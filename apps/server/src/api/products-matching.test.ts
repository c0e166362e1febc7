import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { raw, sql } from '@mannerly/db';
import { matchWaitingOffers } from '@mannerly/products';
import {
  API,
  GTIN,
  product,
  search,
  sells,
  server,
  sim,
  storesOf,
  useProductsWorld,
} from '../../test/products-world.ts';

useProductsWorld();

const NEAR = '/api/v1/near-matches';
const groups = async () =>
  (
    await sim.db.query(
      sql`SELECT string_agg(source_id, '' ORDER BY source_id) AS stores FROM offers GROUP BY product_id ORDER BY 1`,
    )
  ).map((row) => row.stores);

test('a part stays apart from its machine, so it is not the best price', async () => {
  await sells('a', { name: 'Samsung 55CU7000 55 inç 4K Smart LED TV', price: '18000 TRY' });
  await sells('b', { name: 'Samsung 55CU7000 Anakart', price: '4500 TRY' });
  await sells('c', { name: 'SAMSUNG 55CU7000 Crystal UHD Televizyon', price: '17500 TRY' });

  expect(
    (await search('55cu7000')).products.map(({ storeCount, best }) => [storeCount, best[0].price]),
  ).toEqual([
    [2, '17500'],
    [1, '4500'],
  ]);
});

test.each([
  [true, ['a', 'ab']],
  [false, ['a', 'a', 'b']],
])('a near match waits for the operator, whose answer %s lasts', async (same, after) => {
  const headphones = (more) => ({ name: `Sony WH-1000XM5 ${more}` });
  await sells('a', headphones('Black'), headphones('White'));
  await sells('b', headphones('Headphones'));

  expect((await server.anyone.get(NEAR)).status).toBe(401);
  const { nearMatches } = (await server.admin.get(NEAR)).body;
  expect(nearMatches).toMatchObject([{ offer: { store: 'b' }, other: { store: 'a' } }]);

  const decision = { offerId: nearMatches[0].offer.id, otherId: nearMatches[0].other.id, same };
  expect((await server.admin.post(NEAR, decision)).status).toBe(204);
  await sells('b', { name: nearMatches[0].other.name });

  expect(await groups()).toEqual(after);
  expect((await server.admin.get(NEAR)).body.nearMatches).toEqual([]);
  expect((await server.admin.post(NEAR, decision)).status).toBe(404);
});

test('the upgrade matches stored offers again, and leaves the operator’s merges and splits alone', async () => {
  await sells(
    'a',
    { name: 'Bosch WAN24200TR Çamaşır Makinesi' },
    { name: 'Kettle', gtin: GTIN },
    { name: 'Pan' },
  );
  await sells('b', { name: 'Bosch WAN24200TR Pompa Motoru' }, { name: 'Kettle', gtin: GTIN });
  await sells('c', { name: 'Bosch WAN24200TR 8 kg Çamaşır Makinesi' });
  await sells('d', { name: 'Patelnia' });
  const [washer, kettle, pan] = [await product('camasir'), await product(), await product('pan')];
  await server.admin.post(`${API}/${kettle.id}/split`, { offerIds: [kettle.offers[1].id] });
  await server.admin.post(`${API}/${(await product('patelnia')).id}/merge`, { into: pan.id });

  // As an older matcher left them: the part with the machine, and the machine's twin apart.
  const part = await product('pompa');
  await sim.db.query(sql`
    UPDATE offers SET product_id = CASE source_id WHEN 'b' THEN ${washer.id}::bigint ELSE ${part.id}::bigint END
    WHERE name LIKE 'Bosch%' AND source_id <> 'a'`);
  await sim.db.query(sql`DELETE FROM match_keys`);

  const folder = readdirSync('prisma/migrations').find((name) => name.endsWith('_near_matches'));
  const [dataStep] = /^INSERT .*/m.exec(readFileSync(`prisma/migrations/${folder}/migration.sql`, 'utf8'));
  await sim.db.query(raw(dataStep));
  await matchWaitingOffers(sim.db, sim.clock.now());

  expect(await groups()).toEqual(['a', 'ac', 'ad', 'b', 'b']);
  expect(storesOf((await server.anyone.get(`${API}/${washer.id}`)).body)).toBe('ac');
});
