import { expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { storeKind } from '@mannerly/products';
import { urlset } from '@mannerly/simweb';
import { changeSource } from '@mannerly/sources';
import { paths, robotsTxt, useWorld } from './world.ts';

const world = useWorld();

/** A shop whose only sitemap is at this path, and whose robots.txt names none. */
async function storeWithSitemapAt(path, rules = []) {
  const shop = await world.store();
  shop.set('/robots.txt', robotsTxt('User-agent: *', ...rules));
  shop.set('/sitemap.xml', null);
  shop.set(path, urlset(shop.products.map((product) => shop.url + product.path)));

  return shop;
}

const name = (shop, sitemaps) => world.apply({ stores: [{ id: 'shop', url: shop.url, sitemaps }] });

test('WordPress’s own sitemap is found at the root', async () => {
  await storeWithSitemapAt('/wp-sitemap.xml');
  await world.pass(HOUR);

  expect(await world.offers()).toHaveLength(3);
});

test.each([
  ['its path', () => '/maps/goods.xml'],
  ['its address', (shop) => [`${shop.url}/maps/goods.xml`]],
])('a sitemap that nothing else names is read once the store’s settings give %s', async (_, sitemaps) => {
  const shop = await storeWithSitemapAt('/maps/goods.xml');
  await world.pass(HOUR);
  expect(await world.offers()).toEqual([]);

  await name(shop, sitemaps(shop));
  await world.pass(HOUR);
  expect(await world.offers()).toHaveLength(3);
});

test('robots.txt still forbids a sitemap that the settings name', async () => {
  const shop = await storeWithSitemapAt('/maps/goods.xml', ['Disallow: /maps/']);
  await name(shop, '/maps/goods.xml');
  await world.pass(HOUR);

  expect(paths(shop)).not.toContain('/maps/goods.xml');
});

test.each([
  ['goods.xml', 'a web address or a path'],
  ['/cart', 'never enters'],
  ['https://me:secret@shop.example/map.xml', 'may not hold'],
])('%s is refused as a sitemap', async (sitemap, why) => {
  await expect(name(await world.shop(), sitemap)).rejects.toThrow(why);
});

test.each(['sitemaps', 'pages'])(
  'a shop whose %s lead to another domain is followed with its offers',
  async (what) => {
    const old = await world.store();
    await world.pass(0);
    const before = await world.offers();
    const moved = await world.shop();
    const listed = old.products.map(({ path }) => path);
    if (what === 'pages') for (const path of listed) old.fault(path, { redirect: moved.url + path });
    else old.set('/sitemap-products.xml', urlset(listed.map((path) => moved.url + path)));
    await world.pass(DAY + HOUR);

    expect(await world.status()).toMatchObject({ stuck: expect.stringContaining(`moved to ${moved.url}`) });

    await world.apply({ stores: [{ id: 'shop', url: moved.url }] });
    await world.pass(4 * HOUR);

    expect(await world.offers()).toMatchObject(
      before.map(({ id, productId, url }) => ({ id, productId, url: url.replace(old.url, moved.url) })),
    );
    expect((await world.status()).stuck).toBeNull();
  },
);

test('an owner’s stop follows the shop to its new domain', async () => {
  const [old, moved] = [await world.store(), await world.shop()];
  const { db } = world.platform();
  await world.ownerAsks(old, { action: 'stop' });
  await db.prisma.source.updateMany({ data: { origin: 'api' } });
  await changeSource(db, { kinds: [storeKind], id: 'shop', patch: { url: moved.url }, env: {} }, world.now());
  await world.pass(HOUR);

  expect(moved.log).toEqual([]);
});
