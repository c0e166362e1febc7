import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startSite } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { DESKTOP, PHONE, scrollsSideways, seriousFaults, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const GTIN = '0036000291452';
const visit = visitors();
let store, product;

async function sells(id, rows) {
  const lines = rows.map((row, at) => [at, `${store.url}/${id}/${at}`, 'in stock', ...row].join());
  const header = 'id,link,availability,title,price,brand,product_type,gtin,shipping,condition,seller';
  product.write(`${id}.csv`, [header, ...lines].join('\n'));

  expect(await product.run('import-catalog', id, `${id}.csv`)).toMatchObject({ code: 0 });
}

const guitar = (price, shipping = '', condition = '', seller = '') => [
  'Yamaha C40 Classical Guitar',
  price,
  'Yamaha',
  'Music > Guitars',
  GTIN,
  shipping,
  condition,
  seller,
];
const other = (name, price, brand, category) => [name, price, brand, category, '', '', '', ''];

beforeAll(async () => {
  store = await startSite();
  const ids = ['north', 'south', 'market', 'abroad'];
  product = await startProduct({
    stores: ids.map((id) => ({ id, name: id, url: store.url, catalog: 'manual' })),
  });

  await sells('north', [
    guitar('4000 TRY', '300 TRY'),
    other('Concert Grand Piano', '12345678.90 TRY', 'Steinway', 'Music > Pianos'),
    ...Array.from({ length: 60 }, (_, at) =>
      other(`Cort X${100 + at} Electric Guitar`, `${5000 + at} TRY`, 'Cort', 'Music > Guitars'),
    ),
  ]);
  await sells('south', [guitar('4100 TRY', '0 TRY')]);
  await sells('market', [guitar('4050 TRY', '', '', 'Nota Müzik')]);
  await sells('abroad', [guitar('120 EUR')]);
  await waitFor(async () => (await product.api(`/products?q=${GTIN}`)).products[0]?.storeCount === 4);
});

afterAll(() => Promise.all([product?.stop(), store.close()]));

const guitarUrl = async () =>
  `${product.url}/products/${(await product.api(`/products?q=${GTIN}`)).products[0].id}`;
const storesOn = (page) => page.locator('.offer h3').allInnerTexts();

test('with JavaScript off, a shopper goes from the front page through a category and a filter to a store', async () => {
  const page = await visit(`${product.url}/?lang=tr`, { ...PHONE, javaScriptEnabled: false });

  await page.getByRole('link', { name: 'Music', exact: true }).click();
  await page.getByRole('link', { name: 'Guitars' }).click();
  await page.getByRole('heading', { name: '61 ürün' }).waitFor();

  await page.getByText('Filtreler').click();
  await page.getByLabel('En çok').fill('5004');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: '6 ürün' }).waitFor();

  await page.getByText('Filtreler').click();
  await page.getByRole('link', { name: 'Yamaha 1' }).click();
  await page.getByRole('heading', { name: '1 ürün' }).waitFor();

  await page.getByRole('link', { name: 'Yamaha C40' }).click();
  await page.getByRole('button', { name: 'Kargo dahil' }).click();
  await page.waitForURL(/order=total/);

  const link = page.locator('.offer').getByRole('link', { name: 'Mağazaya git' }).first();
  expect(await link.getAttribute('href')).toBe(`${store.url}/south/0`);
  expect(page.url()).toMatch(/\/products\/\d+\/yamaha-c40-classical-guitar\?.*lang=tr/);
});

test('offers can be listed by total, and the currency switch changes the whole page', async () => {
  const page = await visit(await guitarUrl());
  expect(await storesOn(page)).toEqual(['north', 'market', 'south']);
  expect(await page.locator('.offer').nth(0).innerText()).toMatch(
    /Delivery TRY\s300.00\s+Total TRY\s4,300.00/,
  );
  expect(await page.locator('.offer').nth(1).innerText()).toMatch(/Sold by Nota Müzik.*Delivery unknown/s);

  await page.getByRole('button', { name: 'With delivery' }).click();
  expect(await storesOn(page)).toEqual(['south', 'north', 'market']);

  await page.getByRole('button', { name: 'EUR' }).click();
  await page.reload();
  expect(await storesOn(page)).toEqual(['abroad']);
  expect(await page.locator('main').innerText()).not.toMatch(/TRY\s\d/);
});

test('a store sees our origin and no more, and the click is counted', async () => {
  const page = await visit(await guitarUrl());
  const counted = page.waitForResponse(/\/offers\/\d+\/clicks$/);

  await page.getByRole('link', { name: 'Go to store' }).first().click();

  expect((await counted).status()).toBe(204);
  const arrival = await waitFor(() => store.log.find(({ path }) => path === '/north/0'));
  expect(arrival.headers.referer).toBe(`${product.url}/`);
});

test('Back and a reload keep the place in the results, and a link keeps its language', async () => {
  const page = await visit(`${product.url}/search?q=guitar&lang=pl`, PHONE);
  await page.getByLabel('Sortuj').selectOption('-price');
  await page.getByRole('link', { name: 'Następna strona' }).click();
  const card = page.getByRole('link', { name: 'Cort X115' });
  await card.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  const isInPlace = () => page.waitForFunction((y) => Math.abs(scrollY - y) < 5, place);

  await card.click();
  await page.getByRole('heading', { name: 'Gdzie kupić' }).waitFor();
  expect([place > 1000, await page.evaluate(() => scrollY), page.url()]).toEqual([
    true,
    0,
    expect.stringContaining('lang=pl'),
  ]);

  await page.goBack();
  await isInPlace();
  await page.reload();
  await isInPlace();
});

test('suggestions appear while typing, and are reached by the arrow keys', async () => {
  const page = await visit(product.url);
  await page.getByRole('searchbox').pressSequentially('yamaha cl');
  await page.getByRole('list', { name: 'Suggestions' }).getByText('Yamaha C40').waitFor();
  expect(await seriousFaults(page)).toEqual([]);

  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Yamaha C40 Classical Guitar', level: 1 }).waitFor();
});

test('a price in the millions stays on one line inside its card on a small phone', async () => {
  const page = await visit(`${product.url}/search?q=piano`, { viewport: { width: 320, height: 640 } });
  const price = page.locator('.product-card .price');

  expect(await price.evaluate((it) => [it.scrollWidth <= it.clientWidth, it.clientHeight < 30])).toEqual([
    true,
    true,
  ]);
});

test.each([
  ['dark phone', { ...PHONE, colorScheme: 'dark' }],
  ['light desktop', DESKTOP],
])('on a %s, the shoppers’ pages fit and axe finds no serious fault', async (_, device) => {
  const [music] = (await product.api('/categories')).categories;
  const paths = [
    '/',
    '/categories',
    `/categories/${music.id}?brand=Cort&inStock=true&page=2`,
    '/search?q=nothing',
    '/brands/Yamaha',
    '/stores/north',
    new URL(await guitarUrl()).pathname,
  ];
  const page = await visit(product.url, device);

  for (const path of paths) {
    const status = (await page.goto(product.url + path)).status();
    const seen = { status, faults: await seriousFaults(page), scrollsSideways: await scrollsSideways(page) };

    expect({ path, ...seen }).toEqual({ path, status: 200, faults: [], scrollsSideways: false });
  }
});

test('the operator reads the clicks, edits a product, and renames, merges and maps categories', async () => {
  const page = await visit(`${product.url}/admin/products`, PHONE);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const heading = (name) => page.getByRole('heading', { name, exact: true }).waitFor();
  const shelves = async () =>
    (await product.api('/categories')).categories[0].children.map(({ name, count }) => `${name} ${count}`);
  const [piano] = (await product.api('/products?q=piano')).products;
  await fetch(`${product.url}/api/v1/offers/${piano.best[0].offerId}/clicks`, { method: 'POST' });
  await page.getByLabel('Admin token').fill(TOKEN);
  await page.keyboard.press('Enter');

  await page.getByRole('link', { name: 'Clicks' }).click();
  await page.getByRole('row', { name: 'Concert Grand Piano north 1' }).waitFor();
  expect([await seriousFaults(page), await scrollsSideways(page)]).toEqual([[], false]);

  await page.getByRole('link', { name: 'Concert Grand Piano' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Steinway D-274');
  await press('Save');
  await heading('Steinway D-274');

  await page.goto(`${product.url}/admin/categories`);
  await page.getByRole('link', { name: 'Music › Guitars' }).click();
  await page.getByLabel('Name').fill('Strings');
  await press('Save');
  await heading('Music › Strings');

  await page.goBack();
  await page.getByRole('link', { name: 'Music › Pianos' }).click();
  await page.getByLabel('Into').selectOption('Music › Strings');
  await press('Merge');
  await heading('Music › Strings');
  expect(await shelves()).toEqual(['Strings 62']);
  expect([await seriousFaults(page), await scrollsSideways(page)]).toEqual([[], false]);

  await page.getByLabel('Lead “music > pianos” to').selectOption('A category of its own');
  await press('Map');
  await page.getByText('Other paths').waitFor({ state: 'detached' });
  expect(await shelves()).toEqual(['Strings 61', 'Pianos 1']);
});
