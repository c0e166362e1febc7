import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { readPage } from '@mannerly/page-reader';
import { installPath } from '@mannerly/platform';
import { load } from 'cheerio';
import { GTIN, product, search, sells, server, sim, useProductsWorld } from '../../test/products-world.ts';
import { testServer } from '../../test/server.ts';
import { readSiteSettings } from './settings.ts';

useProductsWorld();

async function open(url, headers = {}, app = server.app) {
  const answer = await app.inject({ url, headers: { host: 'compare.example', ...headers } });
  const $ = load(answer.body);
  const things = $('script[type="application/ld+json"]')
    .toArray()
    .map((script) => JSON.parse($(script).text()));

  return { status: answer.statusCode, headers: answer.headers, html: answer.body, $, things };
}

async function kettle() {
  await sells('a', { name: 'Çaycı Łódź Kettle', gtin: GTIN, brand: 'Arzum', price: '1299.90 TRY' });
  await sells('b', { name: 'Çaycı Łódź Kettle', gtin: GTIN, price: '1450 TRY' });
  await sells('c', { name: 'Çaycı Łódź Kettle', gtin: GTIN, price: '1100 TRY', stock: 0 });
  const { id } = await product();

  return { id, path: `/products/${id}/cayci-lodz-kettle` };
}

const serverWith = (env, settings = {}) =>
  testServer({ ...sim, settings: { ...sim.settings, ...settings, env } });

describe('a product’s page', () => {
  test('is whole without a script, and describes itself to search engines', async () => {
    const { id, path } = await kettle();
    const { status, $, things } = await open(`/products/${id}?lang=tr&utm_source=x`);
    const address = `http://compare.example${path}`;

    expect(status).toBe(200);
    expect($('html').attr('lang')).toBe('tr');
    expect($('title').text()).toBe('Çaycı Łódź Kettle · Mannerly');
    expect($('h1').text()).toBe('Çaycı Łódź Kettle');
    expect($('.offer a.button').attr('href')).toBe('https://a.example/p/0');
    expect($('meta[name=description]').attr('content')).toContain('₺1.299,90');
    expect($('link[rel=canonical]').attr('href')).toBe(`${address}?lang=tr`);
    expect($('meta[property="og:url"]').attr('content')).toBe(`${address}?lang=tr`);
    expect($('link[hreflang=pl]').attr('href')).toBe(`${address}?lang=pl`);
    expect($('link[hreflang=x-default]').attr('href')).toBe(address);
    expect($('a.brand').attr('href')).toBe('/?lang=tr');
    expect(things).toMatchObject([
      {
        '@type': 'Product',
        brand: { name: 'Arzum' },
        offers: { '@type': 'AggregateOffer', lowPrice: '1299.90', highPrice: '1450', offerCount: 2 },
      },
      { '@type': 'BreadcrumbList' },
    ]);
  });

  test.each(['en', 'pl', 'tr'])('is read right by our own page reader, in %s', async (language) => {
    const url = `${(await kettle()).path}?lang=${language}`;
    const read = async (path) =>
      readPage({ bytes: Buffer.from((await open(path)).html), url: `http://compare.example${path}` });
    const { offers } = await read(url);

    expect(offers).toMatchObject([
      { name: 'Çaycı Łódź Kettle', brand: 'Arzum', currency: 'TRY', availability: 'in_stock' },
    ]);
    expect([Number(offers[0].price), Number(offers[0].gtin)]).toEqual([1299.9, Number(GTIN)]);
  });

  test('redirects for good from an old name, and from a product that was merged into it', async () => {
    const { id, path } = await kettle();
    await sells('d', { name: 'Toaster' });
    const [old] = (await search('toaster')).products;
    await server.admin.post(`/api/v1/products/${old.id}/merge`, { into: id });

    for (const url of [`/products/${id}/old-name`, `/products/${old.id}`, `/products/${old.id}/toaster`]) {
      expect(await open(`${url}?lang=pl`)).toMatchObject({
        status: 301,
        headers: { location: `${path}?lang=pl` },
      });
    }
    expect((await open(path)).status).toBe(200);
  });

  test('keeps outside text as text in its markup, its JSON-LD and its answers', async () => {
    const name = `Kettle </script><script>alert(1)</script><!-- $& style="x" '`;
    await sells('a', { name: 'Kettle', gtin: GTIN });
    await sim.db.prisma.offer.updateMany({ data: { name } });
    const { id } = await product();
    const { $, things } = await open(`/products/${id}`);

    expect($('h1').text()).toBe(name);
    expect(things[0].name).toBe(name);
    expect(JSON.parse($('#answers').text())[`/products/${id}`].body.name).toBe(name);
    expect($('script:not([src], [type$=json]), [style]')).toHaveLength(0);
  });

  test('holds nothing of a restricted source, even for the admin', async () => {
    const { path } = await kettle();
    await sells('e', { name: 'Çaycı Łódź Kettle', gtin: GTIN, price: '1277 TRY' }, { name: 'Secret' });
    const [secret] = (await server.admin.get('/api/v1/products?q=secret')).body.products;
    const admin = { authorization: `Bearer ${server.token}` };
    const { html, headers } = await open(path, admin);

    expect(html).not.toMatch(/\/e\.example|1,?277|Partners only/);
    expect(headers['cache-control']).toBe('no-store');
    expect((await open(`/products/${secret.id}`, admin)).status).toBe(404);
  });
});

test.each([
  '/nothing',
  '/products/987654',
  '/products/abc',
  '/products/1/a/b',
  '/categories/987654',
  '/brands/none',
  '/stores/e',
  '/stores/a?page=2',
  '/lines/none?id=1',
  '//x',
])('%s is a page that says so, with 404', async (url) => {
  const { status, $ } = await open(url);

  expect([status, $('main').text()]).toEqual([404, expect.stringContaining('nothing at this address')]);
  expect($('link[rel=canonical]')).toHaveLength(0);
});

test.each([
  '/',
  '/search',
  '/?q=kettle',
  '/categories',
  '/stores/a',
  '/notices',
  '/lines',
  '/map',
  '/alerts',
])('%s has a heading and a title', async (url) => {
  const { status, $ } = await open(url);

  expect(status).toBe(200);
  expect($('title').text()).toBe(`${$('h1').text()} · Mannerly`);
});

test('a brand’s page is found from its products, whatever its name holds', async () => {
  await sells('a', { name: 'Drill', brand: 'Black+Decker / B&D 100%?' }, { name: 'Kettle', brand: 'Arzum' });
  const link = (await open(`/products/${(await product('drill')).id}`)).$('.product header a').attr('href');
  const { $ } = await open(link);

  expect([$('h1').text(), $('.product-card h3').text()]).toEqual(['Black+Decker / B&D 100%?', 'Drill']);
});

test('a filtered list is kept out of search engines, and a filter that makes no sense is ignored', async () => {
  await sells('a', { name: 'Kettle', price: '10 EUR' }, { name: 'Toaster', price: '30 EUR' });
  const plain = await open('/stores/a?minPrice=cheap&sort=x&page=-1');
  const filtered = await open('/stores/a?minPrice=20');

  expect([plain.$('.product-card').length, plain.$('meta[name=robots]').length]).toEqual([2, 0]);
  expect(filtered.$('.product-card h3').text()).toBe('Toaster');
  expect(filtered.$('meta[name=robots]').attr('content')).toBe('noindex');
});

test('the language is the address’s, else the visitor’s pick, else the browser’s', async () => {
  const languageOf = async (url, headers) => (await open(url, headers)).$('html').attr('lang');
  const browser = { 'accept-language': 'de-DE, pl;q=0.8, en;q=0.5' };

  expect(await languageOf('/', browser)).toBe('pl');
  expect(await languageOf('/', { ...browser, cookie: 'language=tr' })).toBe('tr');
  expect(await languageOf('/?lang=en', { ...browser, cookie: 'language=tr' })).toBe('en');
});

test('a page’s own styles are allowed by their hash alone', async () => {
  const { $, headers } = await open((await kettle()).path);
  const hash = createHash('sha256').update($('style').text()).digest('base64');

  expect(headers['content-security-policy']).toContain(`style-src 'self' 'sha256-${hash}'`);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|script-src/);
});

test('a page counts once toward the rate limit, however much it asks of the API', async () => {
  const { path } = await kettle();
  const limited = await serverWith({ MANNERLY_REQUESTS_PER_MINUTE: '2' });
  const statuses = [];
  for (let visit = 0; visit < 3; visit++) statuses.push((await open(path, {}, limited.app)).status);

  expect(statuses).toEqual([200, 200, 429]);
  await limited.close();
});

describe('the operator’s own site', () => {
  test('has their name, logo, language, currency and address', async () => {
    const { path } = await kettle();
    await sells('d', { name: 'Çaycı Łódź Kettle', gtin: GTIN, price: '149 PLN' });
    const own = await serverWith(
      {
        MANNERLY_SITE_NAME: 'Tanio',
        MANNERLY_SITE_LOGO: installPath('apps/web/public/icon-192.png'),
        MANNERLY_LANGUAGE: 'pl',
        MANNERLY_CURRENCY: 'pln',
      },
      { publicUrl: 'https://tanio.example' },
    );
    const { $, things } = await open(path, { 'accept-language': 'de' }, own.app);

    expect([$('html').attr('lang'), $('.brand').text()]).toEqual(['pl', 'Tanio']);
    expect($('link[rel=canonical]').attr('href')).toBe(`https://tanio.example${path}`);
    expect(things[0].offers.priceCurrency).toBe('PLN');
    expect((await own.anyone.get($('.brand img').attr('src'))).headers['content-type']).toBe('image/png');
    expect((await own.anyone.get('/manifest.webmanifest')).body.name).toBe('Tanio');
    await own.close();
  });

  test.each([
    ['MANNERLY_SITE_LOGO', 'missing.png'],
    ['MANNERLY_SITE_LOGO', installPath('package.json')],
    ['MANNERLY_LANGUAGE', 'de'],
    ['MANNERLY_CURRENCY', 'TL'],
  ])('%s=%s is refused by name', (name, value) => {
    expect(() => readSiteSettings({ [name]: value })).toThrow(`${name} must`);
  });
});
