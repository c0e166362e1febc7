import { describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { storeKind } from '@mannerly/products';
import { brokenCrawlerPromises, sitemapIndex, urlset } from '@mannerly/simweb';
import { decideHeld } from '@mannerly/sources';
import { productPage } from '../../packages/simweb/src/shop/pages.ts';
import { useWorld } from './world.ts';

const world = useWorld();
const query = (statement) => world.platform().db.query(statement);
const prices = async () => (await world.offers()).map(({ price, currency }) => `${price} ${currency}`);
const all = (price, count = 6) => Array(count).fill(price);
const decide = (decision) =>
  decideHeld(world.platform().db, [storeKind], { id: 'shop', decision }, world.now());

/** Each event's type, or for the operator's what it says. */
const told = async () =>
  (await query(sql`SELECT type, data FROM events ORDER BY serial`)).map(
    ({ type, data }) => data.status ?? type,
  );

function reprice(shop, price) {
  for (const at of shop.products.keys()) shop.change(at, { price, inStock: true });
}

/** Six products at 100 EUR, whose second visits are due from now on, an hour apart. */
async function crawledShop() {
  const shop = await world.store({ products: 6 });
  reprice(shop, '100.00');
  await world.pass(0);
  await query(
    sql`UPDATE pages SET due_at = due_at + (id - (SELECT min(page_id) FROM offers)) * interval '1 hour'`,
  );
  await world.pass(6 * HOUR - MINUTE);

  return shop;
}

describe('25. pages', () => {
  test.each([
    ['every price falls 80%', (shop) => reprice(shop, '20.00')],
    [
      'a redirect switches the currency',
      (shop) => {
        for (const product of shop.products) {
          const abroad = { ...product, path: `/us${product.path}`, price: '90.00' };
          shop.set(abroad.path, productPage({ name: 'Shop', currency: 'USD', origin: shop.url }, abroad));
          shop.fault(product.path, { redirect: abroad.path, status: 302 });
        }
      },
    ],
    ['everything sells out', (shop) => shop.products.forEach((_, at) => shop.change(at, { inStock: false }))],
    ['every page is missing', (shop) => shop.fault(/^\/products/, { status: 404 })],
  ])('when %s for a while, not even the first page read reaches shoppers', async (_, glitch) => {
    const shop = await crawledShop();
    glitch(shop);
    await world.pass(2 * MINUTE);

    expect(await prices()).toEqual(all('100 EUR'));
    expect(await told()).toEqual(['held']);

    shop.heal();
    reprice(shop, '100.00');
    await world.restart();
    await world.pass(6 * HOUR);

    expect(await told()).toEqual(['held', 'taken back']);
    expect(await query(sql`SELECT FROM prices`)).toHaveLength(6);
  });

  test('a real sale is believed when later visits agree', async () => {
    const shop = await crawledShop();
    reprice(shop, '20.00');
    await world.pass(6 * HOUR);

    expect(await prices()).toEqual(all('20 EUR'));
    expect(await told()).toEqual(['held', 'confirmed', ...all('price-drop')]);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test.each([
    ['accept', '20 EUR'],
    ['refuse', '100 EUR'],
  ])('the operator can %s it, for the pages not yet read too', async (decision, price) => {
    const shop = await crawledShop();
    reprice(shop, '20.00');
    await world.pass(2 * MINUTE);
    await decide(decision);
    expect((await prices())[0]).toBe(price);

    await world.pass(7 * HOUR);
    expect(await prices()).toEqual(all(price));
  });

  test.each(['80', '20'])('one product’s drop to %s is believed within the minute', async (price) => {
    const shop = await crawledShop();
    shop.change(0, { price: `${price}.00` });
    await world.pass(2 * MINUTE);

    expect(await prices()).toEqual([`${price} EUR`, ...all('100 EUR', 5)]);
    expect(await told()).toEqual(['price-drop']);
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('a consent page withdraws nothing, and status names it', async () => {
    const shop = await crawledShop();
    shop.fault(/^\/products/, { redirect: '/cookie-consent?back=1', status: 302 });
    await world.pass(6 * HOUR);

    expect(await prices()).toEqual(all('100 EUR'));
    expect((await world.status()).stuck).toContain('consent page');
  });
});

describe('25. sitemaps', () => {
  const listing = (urls) => (shop) => shop.set('/sitemap-products.xml', urlset(urls(shop)));
  const onlyOne = listing((shop) => [shop.url + shop.products[0].path]);

  test.each([
    ['only the home page', listing((shop) => [`${shop.url}/`])],
    ['a staging host', listing((shop) => shop.products.map(({ path }) => `https://staging.example${path}`))],
    ['one product', onlyOne],
    [
      'another sitemap with one product',
      (shop) => {
        shop.set('/sitemap-new.xml', urlset([shop.url + shop.products[0].path]));
        shop.set('/sitemap.xml', sitemapIndex([`${shop.url}/sitemap-new.xml`]));
      },
    ],
  ])('one that lists %s for a day withdraws nothing, and the operator is told', async (_, glitch) => {
    const shop = await world.store({ products: 4 });
    await world.pass(0);
    glitch(shop);
    await world.pass(2 * DAY + HOUR);

    expect(await world.offers()).toHaveLength(4);
    expect(await told()).toEqual(['held']);

    shop.set('/sitemap.xml', urlset(shop.products.map(({ path }) => shop.url + path)));
    await world.pass(DAY);

    expect(await world.offers()).toHaveLength(4);
    expect(await told()).toEqual(['held', 'taken back']);
  });

  test.each([
    ['confirmed', () => world.pass(2 * DAY)],
    ['accepted', () => decide('accept')],
  ])('a loss that is %s withdraws the offers', async (ended, settle) => {
    const shop = await world.store({ products: 4 });
    await world.pass(0);
    onlyOne(shop);
    await world.pass(DAY + HOUR);
    await settle();

    expect(await world.offers()).toHaveLength(1);
    expect(await told()).toEqual(['held', ended]);
  });

  test('an address that may be a variant or a filter is left alone, and status says so', async () => {
    const shop = await world.store();
    const paths = [shop.products[0].path, '/shirt?color=red', '/shirts?sort=price&color=red', '/cart'];
    shop.set('/sitemap.xml', urlset(paths.map((path) => shop.url + path)));
    await world.pass(0);

    expect(shop.log.filter(({ path }) => path.startsWith('/shirt'))).toEqual([]);
    expect((await world.status()).warning).toMatch(/skips 1 listed page .*\/shirt\?color=red/);
  });
});

describe('25. catalogs', () => {
  async function fedShop() {
    const shop = await world.shop();
    const publish = (cells) =>
      shop.set(
        '/feed.csv',
        ['id,title,link,price', ...cells.map((cell, id) => `${id},Kettle ${id},/k/${id},${cell}`), ''].join(
          '\n',
        ),
      );
    publish(all('100 EUR'));
    await world.apply({ stores: [{ id: 'shop', url: shop.url, catalog: `${shop.url}/feed.csv` }] });
    await world.pass(0);

    return (cells) => {
      publish(cells);

      return world.pass(3 * HOUR);
    };
  }

  const SWEEPS = [
    ['every price falls 80%', all('20 EUR'), 3 * HOUR],
    ['the currency changes', all('90 USD'), 3 * HOUR],
    ['most rows are gone', all('100 EUR', 2), 2 * DAY],
  ];

  test.each(SWEEPS)('when %s in one read, nothing changes', async (_, cells) => {
    const read = await fedShop();
    await read(cells);
    expect(await prices()).toEqual(all('100 EUR'));

    await read(all('100 EUR'));
    expect(await told()).toEqual(['held', 'taken back']);
    expect(await query(sql`SELECT FROM prices`)).toHaveLength(6);
  });

  test.each(SWEEPS)('when %s and the file stays so, it is believed', async (_, cells, waitMs) => {
    const read = await fedShop();
    await read(cells);
    await world.pass(waitMs);

    expect(await prices()).toEqual(cells);
  });

  test.each(SWEEPS)('when %s, the operator can accept it at once', async (_, cells) => {
    const read = await fedShop();
    await read(cells);
    await decide('accept');

    expect(await prices()).toEqual(cells);
  });

  test('one row’s steep drop is believed at once', async () => {
    const read = await fedShop();
    const cells = ['20 EUR', ...all('100 EUR', 5)];
    await read(cells);

    expect(await prices()).toEqual(cells);
    expect(await told()).toEqual(['price-drop']);
  });
});
