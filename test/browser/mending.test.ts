import { describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '@mannerly/platform';
import { finishMatching } from '@mannerly/products';
import {
  brokenCrawlerPromises,
  catalogOf,
  startBusOperator,
  startNoticeBoard,
  startShop,
  urlset,
  zipFiles,
} from '@mannerly/simweb';
import { PHONE, scrollsSideways, seriousFaults } from './browser.ts';
import { consoleWorld } from './console-world.ts';

const { world, now, started, add, open, press, save, pass, status } = consoleWorld();

/** A shop whose pages give their price to the eye alone, beside other figures. */
async function shopWithoutMarkup() {
  const shop = await started(startShop({ products: 2, now, otherPages: false }));
  for (const { path, name, price } of shop.products)
    shop.set(path, `<!doctype html><title>Shop</title><h1>${name}</h1><p>Room <i class="k">${price}</i></p>`);

  return shop;
}

describe('a store from sources.yaml', () => {
  test('that has moved is found on the overview and followed, and the file does not move it back', async () => {
    const [old, moved] = [
      await started(startShop({ products: 0, now })),
      await started(startShop({ products: 2, now })),
    ];
    old.set('/sitemap.xml', urlset(moved.products.map(({ path }) => moved.url + path)));
    const file = { stores: [{ id: 'shop', name: 'North Market', url: old.url }] };
    await world.system.apply(file);
    await world.system.pass(MINUTE);

    const page = await open('/admin');
    await page.getByText('1 source needs attention').waitFor();
    await page.getByRole('link', { name: 'North Market' }).click();
    expect(await page.getByRole('alert').innerText()).not.toMatch(/sources\.yaml|mannerly/);
    await press(page, `Move it to ${moved.url}`, '/shop?override');
    await world.system.apply(file);
    await pass(page, MINUTE);
    await page.getByText('2 offers from 2 product pages').waitFor();

    await page.getByRole('link', { name: 'Overview' }).click();
    await page.getByText('Nothing needs attention').waitFor();
  });

  test('whose patterns leave no page has them cleared, and can go back to the file', async () => {
    const shop = await started(startShop({ products: 1, now }));
    await world.system.apply({ stores: [{ id: 'shop', url: shop.url, include: ['/urun/'] }] });
    await world.system.pass(MINUTE);

    const page = await open('/admin/sources/shop');
    await page.getByText('check include and exclude').waitFor();
    await page.getByRole('link', { name: 'Edit' }).click();
    expect(await page.getByLabel('Include').inputValue()).toBe('/urun/');
    await page.getByLabel('Include').clear();
    await page.getByLabel('Concurrency').fill('nine');
    await page.getByRole('button', { name: 'Save' }).click();
    expect(await page.getByRole('alert').innerText()).toBe(
      '“Concurrency” must be a whole number from 2 to 5',
    );
    await page.getByLabel('Concurrency').clear();
    await save(page);
    await pass(page, 20 * MINUTE);
    await page.getByText('1 offer from 1 product page').waitFor();

    await page.getByRole('link', { name: 'Edit' }).click();
    await page.getByText('Changed here: Include.').waitFor();
    await press(page, 'Go back to the file', '/override');
    await page.getByText('Changed here').waitFor({ state: 'detached' });
    expect(await page.getByLabel('Include').inputValue()).toBe('/urun/');
  });

  test('stays removed, until it is brought back', async () => {
    const file = { stores: [{ id: 'shop', url: 'https://shop.example', catalog: 'manual' }] };
    await world.system.apply(file);

    const page = await open('/admin/sources/shop/edit');
    page.once('dialog', (dialog) => void dialog.accept());
    await press(page, 'Remove this source', '/shop?override');
    await world.system.apply(file);
    expect((await status('shop')).statusCode).toBe(404);

    await press(page, 'Bring it back', '/override');
    expect((await status('shop')).origin).toBe('file');
  });
});

describe('a store', () => {
  test('with no product data gets selectors and a currency, tried in the preview beside them', async () => {
    const shop = await shopWithoutMarkup();
    const page = await open('/admin/add');
    await page.getByLabel('Address', { exact: true }).fill(shop.url);
    await press(page, 'Preview', '/previews');
    await page.getByText('No product was found').waitFor();
    await page.getByLabel('Id', { exact: true }).fill('shop');
    await press(page, 'Add this source', '/sources');
    await pass(page, MINUTE, '/admin/sources/shop');
    await page.getByText('no product data on the 2 pages read').waitFor();

    await page.getByRole('link', { name: 'Edit' }).click();
    await page.getByLabel('Currency', { exact: true }).first().fill('pln');
    await page.getByText('Selectors', { exact: true }).click();
    await page.getByLabel('Price', { exact: true }).fill('i.k');
    await press(page, 'Preview', '/previews');
    expect(
      await page.getByRole('region', { name: 'Preview' }).getByRole('table').first().innerText(),
    ).toContain(' PLN');
    expect(await seriousFaults(page)).toEqual([]);
    await save(page);

    await page.getByText('2 offers from 2 product pages').waitFor();
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('that is added again says what it waits for, and how long', async () => {
    const shop = await started(startShop({ products: 2, now }));
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(MINUTE);
    await world.admin.delete('/api/v1/sources/shop');
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(20 * MINUTE);

    const page = await open('/admin/sources/shop');
    await page.getByText('no page is visited twice in 3 hours').waitFor();
    expect(await page.locator('main').innerText()).not.toMatch(/Healthy|Try now|\dT\d\d:/);

    await pass(page, 3 * HOUR);
    await page.getByText('Healthy').waitFor();
  });

  test('whose sitemap was down is tried again now', async () => {
    const shop = await started(startShop({ products: 1, now }));
    shop.set('/sitemap.xml', null);
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(HOUR);
    shop.unset('/sitemap.xml');

    const page = await open('/admin/sources/shop');
    await page.getByText('no sitemap could be read').waitFor();
    await press(page, 'Try now', '/try');
    await page.getByText('A visit is on its way').waitFor();
    await pass(page, MINUTE);
    await page.getByText('1 offer from 1 product page').waitFor();
    expect(brokenCrawlerPromises(shop)).toEqual([]);
  });

  test('that has turned us away is not tried before its time', async () => {
    const shop = await started(startShop({ products: 1, now }));
    shop.fault(/./, { status: 429, times: 1 });
    await add('store', { id: 'shop', url: shop.url });
    await world.system.pass(MINUTE);

    const page = await open('/admin/sources/shop');
    await press(page, 'Try now', '/try');
    await page.getByText('Our promises to the site allow no visit before').waitFor();
    expect(await page.locator('main').innerText()).not.toMatch(/\dT\d\d:/);
    await world.system.pass(MINUTE);
    expect(shop.log).toHaveLength(1);
  });

  test('whose feed has columns of its own is told which is which', async () => {
    const shop = await started(startShop({ products: 0, now }));
    shop.set('/all.csv', {
      type: 'text/csv',
      body: `id,title,link,zz\n1,Arvo Kettle,${shop.url}/kettle,129.90 EUR\n`,
    });
    await add('store', { id: 'shop', url: shop.url, catalog: `${shop.url}/all.csv` });
    await world.system.pass(MINUTE);
    expect((await status('shop')).state).toBe('failing');

    const page = await open('/admin/sources/shop/edit');
    await page.getByText('Fields', { exact: true }).click();
    await page.getByRole('button', { name: 'Add to Fields' }).click();
    await page.getByLabel('Fields: name 1').selectOption('price');
    await page.getByLabel('Fields: value 1').fill('zz');
    await save(page);
    await pass(page, 16 * MINUTE);
    await page.getByText('1 offer from its catalog').waitFor();
  });

  test('whose feed has no address takes a file, and links to its offers', async () => {
    const shop = await started(startShop({ products: 2, now }));
    await add('store', { id: 'shop', url: shop.url, catalog: 'manual' });

    const page = await open('/admin/sources/shop');
    const file = { name: 'feed.xml', mimeType: 'text/xml', buffer: Buffer.from(catalogOf(shop).body) };
    await page.getByLabel('Import a product feed').setInputFiles(file);
    await page.getByText('Imported 2 offers').waitFor();
    await finishMatching(world.database.db, now());

    await page.getByRole('link', { name: 'Its offers' }).click();
    await page.waitForURL('**/stores/shop');
    await page.getByRole('heading', { name: shop.host, level: 1 }).waitFor();
    expect(await page.locator('.product-card', { hasText: 'Kettle' }).innerText()).toContain(
      shop.products[0].price,
    );
  });
});

describe('a notice source', () => {
  async function boardWithFeedAt(path) {
    const board = await started(startNoticeBoard({ now }));
    board.publish({ headline: 'Trams are diverted', lines: ['4'] });
    board.set(path, { type: 'application/rss+xml', body: await (await fetch(board.feedUrl)).text() });

    return board;
  }

  test('that was stored as a page is read as the feed that it is, and links to its notices', async () => {
    const [board, other] = [
      await boardWithFeedAt('/news?format=2'),
      await started(startNoticeBoard({ now })),
    ];
    other.publish({ headline: 'Ferries are late', lines: ['9'] });
    await add('notices', { id: 'city', operator: 'City', page: `${board.url}/news?format=2` });
    await add('notices', { id: 'port', operator: 'Port', feed: other.feedUrl });
    await world.system.pass(MINUTE);

    const page = await open('/admin/sources/city');
    await press(page, 'Read it as a feed', '/city?override');
    await pass(page, 2 * MINUTE);
    await page.getByRole('link', { name: 'Its notices' }).click();
    await page.getByText('Trams are diverted').first().waitFor();
    expect(await page.getByText('Ferries are late').count()).toBe(0);
  });

  test('shows a slip in its address, which is corrected on a phone around a hidden key', async () => {
    const board = await boardWithFeedAt('/utrudnienia?key=sesame');
    await add('notices', { id: 'city', operator: 'City', feed: `${board.url}/utrudneinia?key=sesame` });
    await world.system.pass(MINUTE);

    const page = await open('/admin/sources/city', PHONE);
    await page.getByText('/utrudneinia?key=[hidden-1]').waitFor();
    await page.getByRole('link', { name: 'Edit' }).click();
    await page.getByLabel('Feed', { exact: true }).fill(`${board.url}/utrudnienia?key=[hidden-1]`);
    await press(page, 'Preview', '/previews');
    await page.getByText('Trams are diverted').first().waitFor();
    expect([await scrollsSideways(page), (await page.content()).includes('sesame')]).toEqual([false, false]);
    await save(page);
    await pass(page, 2 * MINUTE);
    await page.getByText('Healthy').waitFor();
  });

  test('is added as what the operator says it is, under an id that is free', async () => {
    const board = await boardWithFeedAt('/news?format=2');
    await add('store', { id: 'city', name: 'City Shop', url: 'https://shop.example', catalog: 'manual' });

    const page = await open('/admin/add');
    await page.getByLabel('Address', { exact: true }).fill(`${board.url}/news?format=2`);
    await page.getByRole('button', { name: 'Notice feed' }).click();
    await page.getByLabel('Id', { exact: true }).fill('city');
    await press(page, 'Add this source', '/sources');
    expect(await page.getByRole('alert').innerText()).toBe(
      'The id "city" is taken by City Shop. Choose another id.',
    );

    await page.getByLabel('Id', { exact: true }).fill('city-news');
    await press(page, 'Add this source', '/sources');
    await world.system.pass(MINUTE);
    expect(await status('city-news')).toMatchObject({ state: 'ok', details: { activeNotices: 1 } });
  });
});

test('a realtime feed that was stored as the schedule is polled within a minute of its correction', async () => {
  const buses = await started(startBusOperator({ now }));
  const snapshot = Buffer.from(await (await fetch(`${buses.url}/vehicles.pb`)).arrayBuffer());
  buses.set('/live', { body: snapshot, type: 'application/x-protobuf' });
  await add('transit', { id: 'bus', operator: 'Buses', schedule: `${buses.url}/live` });
  await world.system.pass(0);

  const page = await open('/admin/sources/bus');
  await press(page, 'Read it as a realtime feed', '/bus?override');
  await pass(page, MINUTE);
  expect((await status('bus')).feeds).toMatchObject([{ role: 'realtime', succeededAt: expect.any(String) }]);

  await page.getByText('it has no schedule').waitFor();
  const file = {
    name: 'gtfs.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from(zipFiles(buses.city.files)),
  };
  await page.getByLabel('Import a GTFS schedule').setInputFiles(file);
  await page.getByText(/Imported \S+ trips/).waitFor();
  await page.getByText('it has no schedule').waitFor({ state: 'detached' });
});
