import { describe, expect, test } from '@jest/globals';
import { jsonb, sql } from '@mannerly/db';
import { DAY, HOUR } from '@mannerly/platform';
import { matchWaitingOffers, publicProducts, storedClicks } from '@mannerly/products';
import { MARKED } from '../../../../packages/products/src/comparison/search/marks.ts';
import { samplesWith } from '../../../../packages/products/src/comparison/search/samples.ts';
import {
  API,
  GTIN,
  STORES,
  names,
  product,
  search,
  sells,
  server,
  sim,
  useProductsWorld,
} from '../../test/products-world.ts';

useProductsWorld();

const catchUp = () => matchWaitingOffers(sim.db, sim.clock.now());
const listed = async (more, q = '') => (await search(q, more)).products.map(({ name }) => name);
const counts = (facet) => facet.map(({ name, count }) => `${name} ${count}`);
const tree = async () => (await server.anyone.get('/api/v1/categories')).body.categories;
const outline = (categories) =>
  categories
    .map(({ name, count, children }) => `${name} ${count}${children.length ? ` (${outline(children)})` : ''}`)
    .join(', ');

async function all(batches) {
  const rows = [];
  for await (const batch of batches) rows.push(...batch);

  return rows;
}

test('finds inflected, joined, begun and padded words, a category’s word and a shop’s code', async () => {
  await sells(
    'a',
    { name: 'Klasik Gitar' },
    { name: 'Keman Çanta' },
    { name: 'Sony Kulaklık' },
    { name: 'Philips Airfryer' },
    { name: 'Gri Duct Tape' },
    { name: 'iPhone 15 Kılıf' },
    { name: 'Apple iPhone 15 128 GB Siyah', category: 'Elektronik > Telefonlar' },
    { name: 'Pokrowiec na sofę' },
    { sku: 'XK-99/b', name: 'Tava' },
  );
  const firsts = {
    gitarlar: 'Klasik Gitar',
    'keman çantası': 'Keman Çanta',
    'sony kulakligi': 'Sony Kulaklık',
    'sony ku': 'Sony Kulaklık',
    'air fryer': 'Philips Airfryer',
    ducttape: 'Gri Duct Tape',
    'iphone 15 fiyatı': 'Apple iPhone 15 128 GB Siyah',
    telefon: 'Apple iPhone 15 128 GB Siyah',
    'pokrowce na sofy': 'Pokrowiec na sofę',
    xk99B: 'Tava',
  };

  for (const [q, name] of Object.entries(firsts)) expect([q, (await names(q))[0]]).toEqual([q, name]);
  expect((await server.anyone.get(`${API}/suggestions?q=tele`)).body).toMatchObject({
    products: [{ name: 'Apple iPhone 15 128 GB Siyah' }],
    categories: [{ name: 'Telefonlar' }],
  });
});

test('counts, filters and sorts, and compares prices only within a currency', async () => {
  await sells(
    'a',
    { name: 'Pan', price: '30 EUR', brand: 'Tefal' },
    { name: 'Pot', price: '20 EUR', brand: 'TEFAL', stock: 0 },
    { gtin: GTIN, price: '25 EUR' },
  );
  await sells('b', { gtin: GTIN, price: '900 TRY' }, { name: 'Cezve', price: '5 TRY', condition: 'used' });
  await sells('e', { name: 'Secret', brand: 'Hush', category: 'Trade' });
  const { total, facets } = await search('');

  expect(total).toBe(4);
  expect(Object.values(facets).map(counts)).toEqual([[], ['TEFAL 2'], ['a 3', 'b 2'], ['EUR 3', 'TRY 2']]);
  expect(await listed('&sort=price')).toEqual(['Pot', 'Kettle', 'Pan', 'Cezve']);
  expect(await listed('&sort=-price&currency=try')).toEqual(['Kettle', 'Cezve']);
  expect(await listed('&minPrice=4&maxPrice=25&sort=price')).toEqual(['Pot', 'Kettle']);
  expect(await listed('&brand=tefal&inStock=true')).toEqual(['Pan']);
  expect(await listed('&store=b&condition=new')).toEqual(['Kettle']);
  for (const filter of ['store=e', 'brand=hush', 'store=%27%5C', 'brand=%25', 'category=999999'])
    expect(await search('', `&${filter}`)).toMatchObject({ total: 0, products: [] });
  expect([await tree(), (await server.anyone.get('/api/v1/stores/e')).status]).toEqual([[], 404]);
  expect(await all(publicProducts(sim.db, { from: 0, to: 5000 }, sim.clock.now()))).toHaveLength(4);
});

/** Copies of a product's entry in the index, which lie before the real ones. The last fifth are another store's. */
async function withCopies(price, count) {
  const copies = Array.from({ length: count }, (_, at) => ({
    product_id: 1e6 + at,
    price: 50,
    rank: 5,
    stores: [at < 0.8 * count ? 'a' : 'c'],
    marks: samplesWith(1e6 + at).map(MARKED.sample),
  }));

  await sim.db.query(sql`
    WITH own AS (DELETE FROM product_search RETURNING *)
    INSERT INTO product_search SELECT * FROM (
      SELECT copy.* FROM own, jsonb_array_elements(${jsonb(copies)}) AS changes, jsonb_populate_record(
        NULL::product_search, to_jsonb(own) || changes || jsonb_build_object('words',
          regexp_replace(words::text, '''_r[0-9]+''', '', 'g') || translate(changes ->> 'marks', '[]",', '    '))) AS copy
      WHERE own.price = ${price}
      UNION ALL SELECT * FROM own) AS entries ORDER BY product_id < 1e6, product_id`);
}

test.each([
  [9997, false],
  [9998, true],
  [20_000, true],
])(
  'with %i more matches, the order is true and the facets speak of them all',
  async (count, totalIsCapped) => {
    await sells('a', { name: 'Steel Kettle', price: '1 EUR' }, { name: 'Kettles', price: '999 EUR' });
    await sells('b', { name: 'Kettle', price: '0.5 EUR' });
    await withCopies(999, count);
    const { facets, ...found } = await search('kettle', '&limit=2');

    expect(found).toMatchObject({
      total: 10_000,
      totalIsCapped,
      products: [{ name: 'Kettle' }, { name: 'Steel Kettle' }],
    });
    const [a, c] = facets.stores;
    const isNear = (store, share) => Math.abs(store.count / (share * count) - 1) < 0.15;
    expect([a.value, isNear(a, 0.8), c.value, isNear(c, 0.2)]).toEqual(['a', true, 'c', true]);
    expect(await listed('&sort=price&limit=2', 'kettle')).toEqual(['Kettle', 'Steel Kettle']);
    expect(await listed('&sort=-price&limit=1')).toEqual(['Kettles']);
  },
);

test('a narrow range of prices holds its bounds, and nothing past them', async () => {
  await sells(
    'a',
    ...[0.5, 39.99, 40, 50, 60, 60.01].map((price) => ({ name: `Pan ${price}`, price: `${price} EUR` })),
  );

  expect(await listed('&minPrice=40&maxPrice=60&sort=price')).toEqual(['Pan 40', 'Pan 50', 'Pan 60']);
  expect([await listed('&maxPrice=1'), await listed('&minPrice=60&maxPrice=40')]).toEqual([['Pan 0.5'], []]);
});

test('the start of very many words finds them all, as the start of a few does', async () => {
  const endings = 'bcdfgh'.split('').flatMap((first) => 'aeiou'.split('').map((second) => first + second));
  await sells('a', ...endings.map((ending) => ({ name: `Lamp${ending}` })));

  expect([(await search('lamp')).total, (await search('lampb')).total]).toEqual([30, 5]);
});

test('a brand’s own goods come before their accessories', async () => {
  await sells(
    'a',
    { name: 'iPhone Kılıf', brand: 'Apple' },
    { name: 'iPhone 15 128 GB Siyah', brand: 'Apple' },
  );

  expect(await listed('&brand=apple')).toEqual(['iPhone 15 128 GB Siyah', 'iPhone Kılıf']);
});

test('the order follows the best price as offers change, are hidden, go stale, return and are stopped', async () => {
  const others = (price) => sells('a', { name: 'Pan', price: '20 EUR' }, { gtin: GTIN, price });
  const cheapest = async () => (await catchUp(), await listed('&sort=price'))[0];
  const undercut = () => sells('b', { gtin: GTIN, price: '15 EUR' });
  await others('19 EUR');
  expect(await cheapest()).toBe('Kettle');
  await others('25 EUR');
  expect(await cheapest()).toBe('Pan');

  await undercut();
  const hide = async (hidden, id) => server.admin.patch(`/api/v1/offers/${id}`, { hidden });
  const { offerId } = (await product()).best[0];
  await hide(true, offerId);
  expect(await cheapest()).toBe('Pan');
  await hide(false, offerId);
  expect(await cheapest()).toBe('Kettle');

  for (const _ of [1, 2]) {
    sim.clock.advance(2 * DAY);
    await others('25 EUR');
  }
  expect(await cheapest()).toBe('Pan');
  await undercut();
  expect(await cheapest()).toBe('Kettle');

  await sim.db.query(sql`INSERT INTO hosts (host, stopped) VALUES ('b.example', true)`);
  const whileStopped = await cheapest();
  await sim.db.query(sql`DELETE FROM hosts`);
  expect([whileStopped, await cheapest()]).toEqual(['Pan', 'Kettle']);
});

test('a drop is a fall below the 30-day low, and lasts a day', async () => {
  const ask = async (pan, pot) => {
    await sells('a', { name: 'Pan', price: `${pan} EUR` }, { name: 'Pot', price: `${pot} EUR` });
    sim.clock.advance(12 * HOUR);
  };
  const drops = async () =>
    (await catchUp(), await search('', '&sort=drop')).products.map(({ drop }) => drop);
  await ask(80, 100);
  await ask(100, 100);
  await ask(85, 75);

  expect(await drops()).toEqual([{ currency: 'EUR', price: '75', from: '100', share: 0.25 }, null]);
  expect((await product('pot')).drop).toMatchObject({ from: '100' });
  sim.clock.advance(13 * HOUR);
  expect(await drops()).toEqual([null, null]);
});

describe('categories', () => {
  async function stocked() {
    await sells(
      'a',
      { name: 'Pan', category: 'Ana Sayfa > Mutfak > Tava' },
      { name: 'Pot', category: 'MUTFAK > Tencere' },
    );
    await sells('b', { name: 'Wok', category: 'Kitchen/Tava/Wok' });

    return tree();
  }

  test('are one tree from the stores’ paths, by which products are filtered', async () => {
    const [kitchen] = await stocked();
    const { total, facets } = await search('', `&category=${kitchen.id}`);

    expect(outline(await tree())).toBe('Mutfak 2 (Tava 1, Tencere 1), Kitchen 1 (Tava 1)');
    expect(outline((await server.anyone.get('/api/v1/categories?limit=1')).body.categories)).toBe('Mutfak 2');
    expect([total, counts(facets.categories)]).toEqual([2, ['Tava 1', 'Tencere 1']]);
    expect((await product('pan')).categories.map(({ name }) => name)).toEqual(['Mutfak', 'Tava']);
  });

  test('can be renamed, merged and mapped, and later offers follow', async () => {
    const [kept, merged] = await stocked();
    const at = (id) => `/api/v1/categories/${id}`;
    await server.admin.patch(at(kept.id), { name: 'Cooking' });
    await server.admin.post(`${at(merged.id)}/merge`, { into: kept.id });
    await sells('c', { name: 'Kazan', category: 'Kitchen > Tencere' });

    expect(outline(await tree())).toBe('Cooking 4 (Tava 2, Tencere 2)');
    expect((await tree())[0].formerIds).toEqual([merged.id]);
    expect((await server.anyone.get(at(merged.id))).body).toMatchObject({
      id: kept.id,
      above: [],
      children: [
        { name: 'Tava', count: 2 },
        { name: 'Tencere', count: 2 },
      ],
    });
    expect((await search('cooking', `&category=${merged.id}`)).total).toBe(4);
    expect((await server.admin.patch(at(kept.id), { parentId: kept.children[0].id })).status).toBe(400);

    await server.admin.patch(`/api/v1/category-paths/${merged.children[0].id}`, {
      categoryId: kept.children[1].id,
    });
    expect(outline(await tree())).toBe('Cooking 4 (Tencere 3, Tava 1)');
  });

  test('a product’s name, picture and category can be set, and given back', async () => {
    const [, kitchen] = await stocked();
    const edit = async (body, id) => (await server.admin.patch(`${API}/${id}`, body)).body;
    const { id } = await product('pan');
    const image = 'https://pictures.example/skillet.png';
    await edit({ name: 'Skillet', image, categoryId: kitchen.id }, id);

    expect((await search('skillet', `&category=${kitchen.id}`)).products).toMatchObject([
      { name: 'Skillet', image },
    ]);
    expect(await edit({ name: null, categoryId: null }, id)).toMatchObject({
      name: 'Pan',
      image,
      categories: { length: 2 },
    });
    expect((await server.admin.patch(`${API}/${id}`, { image: 'javascript:1' })).status).toBe(400);
  });
});

test('an offer has its total, unit price and link, and a product its other sizes', async () => {
  const terms = { delivery: { fee: 4.9, freeAbove: 50 }, linkParameters: { utm_source: 'a b' } };
  await sim.apply({ stores: STORES.map((store) => (store.id === 'a' ? { ...store, ...terms } : store)) });
  await sells(
    'a',
    { name: 'Jacobs Coffee 250 g', price: '10.2 EUR', gtin: GTIN },
    { name: 'Jacobs Coffee 2 kg', price: '50 EUR' },
  );
  await sells('b', { name: 'Jacobs Coffee 250 g', price: '11 EUR', gtin: GTIN });
  const { offers, variants } = await product();

  expect(offers).toMatchObject([
    {
      total: '15.1',
      unitPrice: { price: '40.80', unit: 'kg' },
      link: 'https://a.example/p/0?utm_source=a%20b',
    },
    { total: null, shipping: null, link: 'https://b.example/p/0' },
  ]);
  expect(variants).toMatchObject([{ label: '2 kg' }]);
  expect((await product('2 kg')).offers).toMatchObject([{ total: '50', shipping: '0' }]);
});

test('clicks are counted by offer and day, for the admin alone to read', async () => {
  await sells('a', { gtin: GTIN });
  const [{ id }] = (await product()).offers;
  const click = (offerId) => server.anyone.post(`/api/v1/offers/${offerId}/clicks`);
  for (const offerId of [id, id, 999_999]) expect((await click(offerId)).status).toBe(204);
  sim.clock.advance(DAY);
  await click(id);

  expect((await server.admin.get('/api/v1/clicks?source=a')).body.days.map(({ clicks }) => clicks)).toEqual([
    2, 1,
  ]);
  expect(await all(storedClicks(sim.db, { since: sim.clock.now() }))).toMatchObject([
    { offerId: id, source: 'a', clicks: 1 },
  ]);
  expect((await server.admin.get('/api/v1/clicks')).body).toMatchObject({
    stores: [{ clicks: 3 }],
    offers: [{ offerId: id }],
  });
  expect((await server.anyone.get('/api/v1/clicks')).status).toBe(401);
});
