import { expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '@mannerly/platform';
import { brokenCatalogPromises } from '@mannerly/simweb';
import { paths, robotsTxt, useWorld } from './world.ts';

const world = useWorld();
const page = (number) => `/products.json?limit=250&page=${number}`;
const product = (id) => ({
  title: `Mug ${id}`,
  handle: `mug-${id}`,
  variants: [{ id, option1: 'Default Title', price: '10.00', available: true }],
});

/** Two products to a page. */
async function shopify(ids) {
  const site = await world.site();
  site.set('/products.json', (url) => {
    const at = 2 * (Number(url.searchParams.get('page')) - 1);

    return { body: JSON.stringify({ products: ids.slice(at, at + 2).map(product) }) };
  });
  await world.apply({
    stores: [{ id: 'shop', url: site.url, currency: 'EUR', catalog: `${site.url}/products.json` }],
  });

  return site;
}

const broken = ({ log }, terms = {}) => brokenCatalogPromises(log, { path: page('{page}'), ...terms });

test('pages are read in turn, conditionally, and an offer goes when two listings lack it', async () => {
  const ids = [1, 2, 3, 4, 5];
  const site = await shopify(ids);
  await world.pass(3 * HOUR);

  expect(
    site.log.filter(({ path }) => path !== '/robots.txt').map(({ path, status }) => [path, status]),
  ).toEqual([200, 304].flatMap((status) => [1, 2, 3, 4].map((number) => [page(number), status])));
  expect((await world.offers()).map(({ seenAt }) => seenAt)).toEqual(
    ids.map(() => world.now().toISOString()),
  );

  ids.pop();
  await world.pass(3 * HOUR);
  expect(await world.offers()).toHaveLength(5);
  await world.pass(3 * HOUR);
  expect(await world.offers()).toHaveLength(4);
  expect(broken(site)).toEqual([]);
});

test.each([500, 404, 429])(
  'a listing that meets a %i half-way withdraws nothing, and recovers',
  async (status) => {
    const site = await shopify([1, 2, 3, 4, 5]);
    await world.pass(0);
    site.fault(page(3), { status });
    await world.pass(7 * HOUR);

    expect(await world.offers()).toHaveLength(5);
    expect(JSON.stringify(await world.status())).toContain('page 3 could not be read');

    site.heal();
    await world.pass(9 * HOUR);
    expect(await world.status()).toMatchObject({ state: 'ok', warning: null });
    expect(broken(site)).toEqual([]);
  },
);

test('a listing waits out a Crawl-delay, and goes on after a restart', async () => {
  const site = await shopify([1, 2, 3, 4, 5]);
  site.set('/robots.txt', robotsTxt('User-agent: *', 'Crawl-delay: 600'));
  await world.pass(15 * MINUTE);
  expect(await world.offers()).toHaveLength(4);

  await world.restart();
  await world.pass(30 * MINUTE);
  expect(paths(site).filter((path) => path !== '/robots.txt')).toEqual([1, 2, 3, 4].map(page));
  expect(broken(site, { crawlDelayMs: 10 * MINUTE })).toEqual([]);
});

test('a server that ignores the page number is asked only twice', async () => {
  const site = await world.site();
  site.set('/goods', { body: '[{"id":1,"name":"Mug","url":"/m","price":"5 EUR"}]' });
  await world.apply({ stores: [{ id: 'shop', url: site.url, catalog: `${site.url}/goods?p={page}` }] });
  await world.pass(HOUR);

  expect(paths(site)).toEqual(['/robots.txt', '/goods?p=1', '/goods?p=2']);
  expect(await world.offers()).toHaveLength(1);
});

test('a crawled store that switches to a catalog keeps its offers and their history', async () => {
  const shop = await world.store();
  await world.pass(0);
  const crawled = await world.offers();
  const history = () =>
    world.platform().db.prisma.price.findMany({ orderBy: [{ since: 'asc' }, { offerId: 'asc' }] });
  const before = await history();
  const rows = crawled.map(({ url, price, currency }, at) => ({
    id: `row-${at}`,
    name: `As the feed calls it ${at}`,
    url: `${url}?utm_source=feed`,
    price,
    currency,
  }));
  shop.set('/feed.json', { body: JSON.stringify(rows.toReversed()) });
  await world.apply({ stores: [{ id: 'shop', url: shop.url, catalog: `${shop.url}/feed.json` }] });
  await world.pass(HOUR);

  expect(await world.offers()).toMatchObject(
    crawled.map(({ id, productId }, at) => ({ id, productId, name: rows[at].name })),
  );
  expect(await world.platform().db.prisma.offer.count()).toBe(3);
  expect(before).toHaveLength(3);

  // The catalog states no stock, so each offer's history goes on in a second row, with no gap.
  const after = await history();
  const { since } = after.at(-1);
  expect(after).toEqual([
    ...before.map((row) => ({ ...row, until: since })),
    ...before.map((row) => ({ ...row, since, availability: 'unknown' })),
  ]);
});
