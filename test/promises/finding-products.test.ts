import { expect, test } from '@jest/globals';
import { HOUR } from '@mannerly/platform';
import { urlset } from '@mannerly/simweb';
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
