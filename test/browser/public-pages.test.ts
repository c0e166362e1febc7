import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { waitFor } from '@mannerly/testing';
import { PHONE, seriousFaults, visitors } from './browser.ts';
import { startServing } from './product.ts';

const visit = visitors();
let demo;

beforeAll(async () => {
  demo = await startServing(['start', '--demo'], {});
  await waitFor(async () => /"onTimeShare":\d/.test(JSON.stringify(await demo.api('/lines'))));
});

afterAll(() => demo?.stop());

/** Each public page, and what shows that it has its content. */
async function pages() {
  const [product] = (await demo.api('/products')).products;
  const [category] = (await demo.api('/categories')).categories;
  const [stop] = (await demo.api('/stops')).stops;

  return {
    '/': '.product-card',
    '/search?sort=price': '.product-card',
    [`/products/${product.id}`]: '.chart .series',
    '/categories': 'main a[href*="/categories/"]',
    [`/categories/${category.id}`]: '.product-card',
    '/brands/Alder': '.product-card',
    '/stores/shop-1': '.product-card',
    '/notices': '.notice',
    '/lines': '.meter',
    '/lines/buses?id=R1': '.chart rect',
    '/stops': 'h1',
    [`/stops/${stop.source}?id=${stop.id}`]: 'h1',
    '/bot': 'h1',
    '/merchants': 'h1',
    '/nothing': '.empty',
  };
}

const NEED_A_SCRIPT = { '/map': '.vehicle', '/alerts': '.empty' };

test.each(['light', 'dark'])(
  'axe finds no serious fault on any public page in %s colours',
  async (colorScheme) => {
    const page = await visit(demo.url, { ...PHONE, colorScheme });
    const faults = [];

    for (const [path, content] of Object.entries({ ...(await pages()), ...NEED_A_SCRIPT })) {
      await page.goto(demo.url + path);
      await page.locator(content).first().waitFor({ state: 'attached' });
      faults.push(...(await seriousFaults(page)).map((fault) => `${path} ${fault}`));
    }

    expect(faults).toEqual([]);
  },
);

test('with JavaScript off, every page but the map and a device’s alerts has its content, and a line keeps its colour', async () => {
  const page = await visit(demo.url, { ...PHONE, javaScriptEnabled: false });

  for (const [path, content] of Object.entries(await pages())) {
    await page.goto(demo.url + path);
    expect({ path, isThere: (await page.locator(content).count()) > 0 }).toEqual({ path, isThere: true });
  }

  const colourOn = (each) =>
    each
      .locator('.line-badge')
      .first()
      .evaluate((badge) => getComputedStyle(badge).backgroundColor);
  await page.goto(`${demo.url}/lines`);
  expect(await colourOn(page)).toBe(await colourOn(await visit(`${demo.url}/lines`)));
});
