import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startPushService, startShop } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { PHONE, allowPush, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const MARKUP_NAME = 'Toaster <img src=x onerror=document.write(1)>';
const visit = visitors();
let shop, push, product;

async function outletSellsKettleAt(price) {
  const { name, gtin } = shop.products[0];
  product.write(
    'outlet.csv',
    `id,title,price,link,gtin,availability\n1,${name},${price} EUR,https://outlet.example/1,${gtin},in stock\n`,
  );

  expect(await product.run('import-catalog', 'outlet', 'outlet.csv')).toMatchObject({ code: 0 });
}

beforeAll(async () => {
  [shop, push] = await Promise.all([startShop({ products: 3 }), startPushService()]);
  shop.change(0, { price: '1299.90' });

  const stores = [
    { id: 'north', name: 'North Market', url: shop.url, licence: 'CC-BY-4.0' },
    { id: 'outlet', name: MARKUP_NAME, url: 'https://outlet.example', catalog: 'manual' },
  ];
  product = await startProduct({ stores }, push.env);
  await outletSellsKettleAt('1350.00');
  await waitFor(async () => (await product.api('/products?q=kettle')).products[0]?.storeCount === 2);
});

afterAll(() => Promise.all([product?.stop(), shop.close(), push.close()]));

test('a shopper finds a product by keyboard, compares stores, and is told when it drops to their price', async () => {
  const page = await visit(product.url);
  await allowPush(page, push.subscribe());

  await page.getByRole('searchbox').pressSequentially('kettle');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Results for “kettle”' }).waitFor();
  await waitFor(async () => (await page.locator('.product-card').count()) === 1);
  await page.locator('.product-card h3 a').press('Enter');

  const cheapest = page.locator('.offer').first();
  expect(await cheapest.innerText()).toMatch(/North Market.*CC-BY-4.0.*In stock.*€1,299.90/s);
  expect(await cheapest.getByRole('link', { name: 'Go to store' }).getAttribute('href')).toBe(
    shop.url + shop.products[0].path,
  );
  expect(await page.locator('.prices').innerText()).toMatch(/Lowest in 30 days\s+€1,299.90/);

  await page.getByRole('img', { name: 'Price history' }).press('ArrowLeft');
  expect(await page.locator('.legend').innerText()).toContain('North Market €1,299.90');

  await page.getByLabel('Only at or below').fill('1,300');
  await page.keyboard.press('Enter');
  await page.getByText('It already costs €1,299.90').waitFor();

  await page.getByLabel('Only at or below').fill('1200');
  await page.keyboard.press('Enter');
  await page.getByText('At or below €1,200.00').waitFor();
  await page.getByRole('button', { name: 'Watching', exact: true }).click();

  await outletSellsKettleAt('1250.00');
  await outletSellsKettleAt('1150.00');
  await outletSellsKettleAt('1149.00');
  await waitFor(() => push.received.length > 0);
  expect(push.received.map(({ message }) => message.title + message.body)).toEqual([
    expect.stringMatching(/1,?150/),
  ]);

  await page.getByRole('link', { name: 'Alerts' }).click();
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByText('You follow nothing yet').waitFor();
  expect((await product.api('/subscriptions')).subscriptions).toEqual([]);
});

test("prices are written in the visitor's language, which they can change, and a store's markup stays text", async () => {
  const [{ id }] = (await product.api('/products?q=kettle')).products;
  const page = await visit(`${product.url}/products/${id}`, { ...PHONE, locale: 'pl-PL' });
  const north = page.locator('.offer', { hasText: 'North Market' });

  expect(await north.innerText()).toMatch(/Dostępny.*1299,90\s€/s);
  expect(await page.getByRole('heading', { name: MARKUP_NAME }).count()).toBe(1);

  await page.getByLabel('Język').selectOption('tr');
  await page.goto(`${product.url}/products/${id}`);
  expect(await north.innerText()).toMatch(/Stokta.*€1\.299,90/s);
  expect(await page.locator('html').getAttribute('lang')).toBe('tr');
});

test('a Turkish target is read as the page prints it, and its watch still shows after a merge', async () => {
  const [old, kept] = (await product.api('/products')).products.filter(({ storeCount }) => storeCount === 1);
  const page = await visit(`${product.url}/products/${old.id}`, { ...PHONE, locale: 'tr-TR' });
  await allowPush(page, push.subscribe());

  await page.getByLabel('Hedef fiyat').fill('11 bin');
  await page.keyboard.press('Enter');
  await page.getByText('Fiyatı rakamla yazın').waitFor();
  await page.getByLabel('Hedef fiyat').fill('11.000');
  await page.keyboard.press('Enter');
  await page.getByText('€11.000,00 veya altı').waitFor();

  await page.request.post(`${product.url}/api/v1/products/${old.id}/merge`, {
    data: { into: kept.id },
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  await page.goto(`${product.url}/products/${kept.id}`);
  await page.getByText('€11.000,00 veya altı').waitFor();
  await page.getByRole('button', { name: 'Takibi bırak' }).click();
  await page.getByRole('button', { name: 'Fiyatı düşünce haber ver' }).waitFor();
  expect((await product.api('/subscriptions')).subscriptions).toEqual([]);
});

test('a slow search, and then a failed one, never shows the last query’s products', async () => {
  const page = await visit(`${product.url}/?q=kettle`, { serviceWorkers: 'block' });
  await page.locator('.product-card').waitFor();
  const asked = new Promise((resolve) => void page.route('**/api/v1/products?*', resolve));

  await page.getByRole('searchbox').fill('toaster');
  await page.keyboard.press('Enter');
  const slow = await asked;
  await page.getByRole('status', { name: 'Loading' }).waitFor();
  expect(await page.locator('.product-card').count()).toBe(0);

  await slow.abort();
  await page.getByText('This could not be loaded').waitFor();
  expect(await page.locator('.product-card').count()).toBe(0);
});

test('a product that does not exist, and a server that does not answer, are each explained', async () => {
  const page = await visit(`${product.url}/products/987654`, { serviceWorkers: 'block' });
  expect(await page.locator('.empty').innerText()).toContain('There is nothing at this address');

  await page.route('**/api/v1/products?*', (route) => route.abort());
  await page.getByRole('link', { name: 'Go to the front page' }).click();
  await page.getByText('This could not be loaded').waitFor();
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.locator('.product-card').first().waitFor();
});
