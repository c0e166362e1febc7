import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { CONDUCT } from '@mannerly/platform';
import {
  ALLOW_LOOPBACK,
  type Shop,
  brokenCatalogPromises,
  brokenCrawlerPromises,
  catalogOf,
  startShop,
} from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import type { Page } from 'playwright-core';
import { PHONE, scrollsSideways, seriousFaults, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const visit = visitors();
let shop: Shop, product;

afterEach(() => product.stop().then(() => shop.close()));

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const visitAsMerchant = (path: string) => visit(product.url + path, { ...PHONE, javaScriptEnabled: false });

async function proveOwnership(page: Page, robots: string) {
  await page.getByLabel('Your shop’s address').fill(shop.url);
  await press(page, 'Get my code');

  const line = await page.locator('pre').innerText();
  shop.set('/robots.txt', { type: 'text/plain', body: `${robots}\n${line}\n` });
  await press(page, 'Check robots.txt');
  await page.getByText('Our visits in the last 7 days').waitFor();
}

async function signedInOperator() {
  const page = await visit(`${product.url}/admin/merchants`);
  await page.getByLabel('Admin token').fill(TOKEN);
  await page.keyboard.press('Enter');

  return page;
}

test('a shop goes from unknown to listed by its feed, through /merchants and the operator’s approval', async () => {
  [shop, product] = await Promise.all([startShop({ products: 5 }), startProduct({}, ALLOW_LOOPBACK)]);
  const feed = catalogOf(shop);
  shop.set('/feed.xml', feed);

  const page = await visitAsMerchant('/bot');
  await page.getByRole('link', { name: 'For shops' }).click();
  await page
    .getByLabel('Feed file')
    .setInputFiles({ name: 'feed.xml', mimeType: 'text/xml', buffer: Buffer.from(feed.body) });
  await press(page, 'Check it');
  expect(await page.locator('dl').innerText()).toMatch(/Offers read\s+5\s+Rows left out\s+0/);

  await page.getByRole('link', { name: 'Back to the page for shops' }).click();
  await proveOwnership(page, 'User-agent: *\nDisallow: /private/');
  await page.getByLabel('Feed address').fill(`${shop.url}/feed.xml`);
  await press(page, 'Send the feed');
  await page.getByText('Waiting for approval').waitFor();
  expect(shop.log.map(({ path }) => path)).toEqual(['/robots.txt']);

  const operator = await signedInOperator();
  await operator.getByText(`${shop.url}/feed.xml`).waitFor();
  await press(operator, 'Approve');
  await operator.getByText('No request is waiting').waitFor();

  const { name } = shop.products[0];
  await waitFor(
    async () => (await product.api(`/products?q=${encodeURIComponent(name)}`)).products.length > 0,
    45_000,
  );
  await page.reload();
  await page.getByText('Approved', { exact: true }).waitFor();
  expect(await page.locator('#offers tbody tr').count()).toBe(5);
  expect(await scrollsSideways(page)).toBe(false);
  // axe is a script, so it needs a visitor who runs them.
  expect(await seriousFaults(await visit(page.url(), { ...PHONE, colorScheme: 'dark' }))).toEqual([]);

  // Before the product's page is opened, since the browser then asks the shop for its picture.
  expect(brokenCatalogPromises(shop.log, { path: '/feed.xml' })).toEqual([]);

  const leaving = page.waitForRequest(/\/products\//);
  await page.getByRole('link', { name }).click();
  expect(await (await leaving).allHeaders()).not.toHaveProperty('referer');
});

test('a merchant stops a crawl that is under way, and their offers go', async () => {
  [shop, product] = await Promise.all([
    startShop({ products: 300, otherPages: false }),
    startProduct({}, ALLOW_LOOPBACK),
  ]);
  const page = await visitAsMerchant('/merchants');
  await proveOwnership(
    page,
    `User-agent: *\nDisallow: /private/\nCrawl-delay: 0.5\nSitemap: ${shop.url}/sitemap.xml`,
  );

  product.write('sources.yaml', JSON.stringify({ stores: [{ id: 'shop', url: shop.url }] }));
  expect((await product.run('apply', 'sources.yaml')).code).toBe(0);
  await waitFor(async () => (await product.run('export', 'offers')).records.length > 0, 60_000);

  await page.reload();
  expect(await page.locator('#offers tbody tr').count()).toBeGreaterThan(0);
  await press(page, 'Stop all visits');
  await page.getByText('Stopped.').waitFor();
  const obeyedBy = Date.now() + CONDUCT.ownerRequestsWithin;

  await delay(CONDUCT.ownerRequestsWithin + 2000);
  await page.reload();
  await page.getByText('Stopped.').waitFor();

  expect(shop.log.filter(({ at }) => at > obeyedBy)).toEqual([]);
  expect(shop.log.length).toBeLessThan(shop.products.length);
  expect((await product.run('export', 'offers')).records).toEqual([]);
  expect(brokenCrawlerPromises(shop, { crawlDelayMs: 500 })).toEqual([]);
});
