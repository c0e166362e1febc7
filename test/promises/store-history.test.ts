import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { TITLE, jsonLd, page, product } from '@mannerly/page-reader/sample-pages';
import { storedPrices } from '@mannerly/products';
import { brokenCrawlerPromises, urlset } from '@mannerly/simweb';
import { useWorld, visitsTo } from './world.ts';

const world = useWorld();
const query = (statement) => world.platform().db.query(statement);
const START = Date.parse('2027-03-01T08:00:00Z');

async function exported() {
  const prices = [];
  for await (const batch of storedPrices(world.platform().db, {})) prices.push(...batch);

  return prices;
}

/** Each price with the whole days, from the start, over which it was seen. */
const history = async () =>
  (await exported()).map(({ price, since, until }) => [
    price,
    ...[since, until].map((time) => Math.floor((Date.parse(time) - START) / DAY)),
  ]);

/** Time passes with no worker running. */
const sleep = (ms) => world.platform().clock.advance(ms);

describe('31. history shows only what was seen', () => {
  test('a withdrawn offer has a gap until it returns, and its exported prices still name it', async () => {
    const shop = await world.store({ products: 1 });
    const [{ path, name }] = shop.products;
    shop.change(0, { price: '950.00' });
    await world.pass(DAY + 6 * HOUR);
    shop.fault(path, { status: 404 });
    await world.pass(DAY);

    expect(await world.offers()).toEqual([]);
    expect(await exported()).toMatchObject([{ name, url: shop.url + path, productId: expect.any(Number) }]);

    sleep(43 * DAY);
    shop.heal();
    shop.change(0, { price: '1400.00' });
    await world.pass(0);

    expect(await history()).toEqual([
      ['950', 0, 1],
      ['1400', 45, 45],
    ]);
  });

  test.each([
    ['page', (shop) => ({ id: 'shop', url: shop.url })],
    ['catalog', (shop) => ({ id: 'shop', url: shop.url, catalog: `${shop.url}/feed.csv` })],
  ])('a %s that went unseen for days has a gap, though it comes back unchanged', async (_, entry) => {
    const shop = await world.shop({ products: 1 });
    shop.change(0, { price: '950.00' });
    shop.set('/feed.csv', 'id,title,link,price\n1,Kettle,/k,950 EUR\n');
    await world.apply({ stores: [entry(shop)] });
    await world.pass(0);
    sleep(5 * DAY);
    await world.pass(DAY + HOUR);

    expect(await history()).toEqual([
      ['950', 0, 0],
      ['950', 5, expect.any(Number)],
    ]);
  });

  test('a price that changes in plain sight leaves no gap', async () => {
    const shop = await world.store({ products: 1 });
    await world.pass(0);
    shop.change(0, { price: '30.00' });
    await world.pass(6 * HOUR);
    const [first, second] = await exported();

    expect(first.until).toBe(second.since);
  });

  test.each([
    ['leaves the sitemap before its redirect is seen', false],
    ['stays listed, and redirects only after the new one has been read', true],
  ])('an offer carries on at a new address when the old one %s', async (_, staysListed) => {
    const shop = await world.store();
    await world.pass(DAY - HOUR);
    const before = await world.offers();
    const old = shop.products[0].path;
    await query(sql`UPDATE pages SET due_at = due_at + interval '5 hours'`);

    shop.fault(old, { redirect: '/products/moved' });
    shop.change(0, { path: '/products/moved' });
    const paths = [...shop.products.map(({ path }) => path), ...(staysListed ? [old] : [])];
    shop.set('/sitemap-products.xml', urlset(paths.map((path) => shop.url + path)));
    await world.pass(DAY);

    const after = await world.offers();
    expect(after.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(after[0].url).toBe(`${shop.url}/products/moved`);
    expect((await exported()).filter(({ offerId }) => offerId === after[0].id)).toHaveLength(1);
    expect(await query(sql`SELECT type FROM events`)).toEqual([]);
    expect(brokenCrawlerPromises(shop, { alsoListed: [old] })).toEqual([]);
  });

  test.each([
    ['together', 3],
    ['one after another', 1],
  ])('language copies with one canonical address, read %s, are one offer', async (_, atFirst) => {
    const shop = await world.store({ products: 0 });
    const copies = {
      '/de/kessel': 'Stahlkessel',
      '/pl/czajnik': 'Czajnik stalowy',
      '/kettle': 'Steel Kettle',
    };
    const list = (count) =>
      shop.set(
        '/sitemap.xml',
        urlset(
          Object.keys(copies)
            .slice(0, count)
            .map((path) => shop.url + path),
        ),
      );
    for (const [path, name] of Object.entries(copies)) {
      const markup = jsonLd(product({ price: '40.00', priceCurrency: 'EUR' }, { name }));
      shop.set(path, page(`<h1>${name}</h1>`, `<link rel="canonical" href="${shop.url}/kettle">${markup}`));
    }

    list(atFirst);
    await world.pass(0);
    list(3);
    await world.pass(2 * DAY);

    expect(await exported()).toHaveLength(1);
    expect(await world.offers()).toMatchObject([{ name: 'Steel Kettle', url: `${shop.url}/kettle` }]);
    expect((await world.status()).details.outcomes).toEqual({ product: 1, copy: 2 });
  });
});

describe('33. a fix reaches unchanged pages', () => {
  const kettle = (price) => page(TITLE, jsonLd(product({ price, priceCurrency: 'EUR' })));
  const isConditional = ({ headers }) => 'if-none-match' in headers || 'if-modified-since' in headers;

  test('a server that answers 304 for ever is asked without validators once a week', async () => {
    const shop = await world.store({ products: 1 });
    const [{ path }] = shop.products;
    await world.pass(0);
    shop.change(0, { price: '30.00' });
    shop.fault(path, { status: 304 });
    await world.pass(6 * DAY + 23 * HOUR);
    shop.heal();
    await world.pass(2 * DAY);

    const inFull = visitsTo(shop, path).filter((visit) => !isConditional(visit));
    expect(inFull.map(({ at }) => Math.floor((at - START) / DAY))).toEqual([0, 7]);
    expect(await world.offers()).toMatchObject([{ price: '30' }]);
  });

  test('after a new reader, the next regular visit reads the same bytes again, and only that one', async () => {
    const shop = await world.store({ products: 1 });
    const [{ path }] = shop.products;
    shop.set(path, kettle('40.00'));
    await world.pass(0);
    await query(sql`UPDATE pages SET read_with = 'older'`);
    await query(sql`UPDATE offers SET brand = 'Misread'`);
    await world.pass(15 * HOUR);

    expect(await world.offers()).toMatchObject([{ brand: null }]);
    expect(visitsTo(shop, path).map(isConditional)).toEqual([false, false, true]);
  });
});

test('a fault in our own storage marks no page as failed, and keeps the promised gap', async () => {
  const shop = await world.store();
  await world.pass(0);
  shop.change(0, { price: '30.00' });
  await query(sql`ALTER TABLE prices ADD CONSTRAINT no_room CHECK (false) NOT VALID`);
  try {
    await world.pass(7 * HOUR);
  } finally {
    await query(sql`ALTER TABLE prices DROP CONSTRAINT no_room`);
  }

  const { details, warning } = await world.status();
  expect(details.outcomes).toEqual({ product: 3, disallowed: 1 });
  expect(warning).toContain('could not be stored');

  await world.pass(3 * HOUR);
  expect((await world.offers())[0].price).toBe('30');
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});
