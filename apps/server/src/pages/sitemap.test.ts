import { expect, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { load } from 'cheerio';
import robotsParser from 'robots-parser';
import { sells, server, sim, useProductsWorld } from '../../test/products-world.ts';

useProductsWorld();

const ORIGIN = 'http://localhost';

async function sitemap(path) {
  const $ = load((await server.anyone.get(path)).body, { xml: true });
  const paths = $('loc')
    .toArray()
    .map((loc) => $(loc).text().replace(ORIGIN, ''));

  return { root: $.root().children()[0].name, paths };
}

async function robots() {
  return robotsParser(`${ORIGIN}/robots.txt`, (await server.anyone.get('/robots.txt')).body);
}

test('the sitemap lists the public products and stores at their canonical addresses, all open to crawlers', async () => {
  await sells('a', { name: 'Şarj Aleti & Kablo' }, { name: 'Чайник' });
  await sells('e', { name: 'Secret' });
  const { root, paths } = await sitemap('/sitemap.xml');
  const products = paths.filter((path) => path.startsWith('/products'));
  const rules = await robots();

  expect(root).toBe('urlset');
  expect(products.map((path) => path.replace(/\d+/, 'ID')).toSorted()).toEqual([
    '/products/ID',
    '/products/ID/sarj-aleti-kablo',
  ]);
  expect([paths.includes('/stores/a'), paths.includes('/stores/e')]).toEqual([true, false]);

  for (const path of paths) {
    const { status } = await server.anyone.get(path);
    expect([path, status, rules.isAllowed(ORIGIN + path)]).toEqual([path, 200, true]);
  }
  for (const path of products)
    expect((await server.anyone.get(path)).body).toContain(`rel="canonical" href="${ORIGIN}${path}"`);
});

test('robots.txt names the sitemap, and closes searches, filters and private pages', async () => {
  const rules = await robots();
  const closed = ['/admin', '/merchants/token', '/search?q=a', '/categories/1/tv?lang=pl&brand=LG'];

  expect(rules.getSitemaps()).toEqual([`${ORIGIN}/sitemap.xml`]);
  expect(closed.filter((path) => rules.isAllowed(ORIGIN + path))).toEqual([]);
  expect(rules.isAllowed(`${ORIGIN}/categories/1/tv?page=2&lang=pl`)).toBe(true);
});

test('past 50,000 the sitemap is an index, whose files hold each product once', async () => {
  await sim.db.query(sql`SELECT setval(pg_get_serial_sequence('products', 'id'), 49999)`);
  await sells('a', { name: 'Kettle' }, { name: 'Toaster' });
  const index = await sitemap('/sitemap.xml');
  const files = await Promise.all(index.paths.map(sitemap));

  expect(index.root).toBe('sitemapindex');
  expect(files.map(({ paths }) => paths)).toEqual([
    expect.arrayContaining(['/', '/stores/a']),
    [expect.stringMatching(/^\/products\/50000\//)],
    [expect.stringMatching(/^\/products\/50001\//)],
  ]);
  await sim.db.query(sql`SELECT setval(pg_get_serial_sequence('products', 'id'), 1)`);
});
