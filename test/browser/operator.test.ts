import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startShop } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { PHONE, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const visit = visitors();
let shop, product;

beforeAll(async () => {
  shop = await startShop({ products: 4 });
  product = await startProduct({ operator: { name: 'Örnek Ltd.', email: 'shops@compare.example' } });
});

afterAll(() => Promise.all([product?.stop(), shop.close()]));

async function signedIn(path) {
  const page = await visit(product.url + path);
  await page.getByLabel('Admin token').fill(TOKEN);
  await page.keyboard.press('Enter');

  return page;
}

test('an empty install leads the operator from the front page to a first source', async () => {
  const page = await visit(product.url);
  await page.getByRole('link', { name: 'Open the console' }).click();

  await page.getByLabel('Admin token').fill('a guess');
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').innerText()).toBe('That is not the admin token.');
  await page.getByLabel('Admin token').fill(TOKEN);
  await page.keyboard.press('Enter');

  await page.getByRole('link', { name: 'Add your first source' }).click();
  await page.getByLabel('Address', { exact: true }).fill(shop.url);
  await page.keyboard.press('Enter');
  expect(await page.getByRole('table').innerText()).toContain(shop.products[3].name);

  await page.getByLabel('Store’s name').fill('North Market');
  await page.getByRole('button', { name: 'Add this source' }).click();
  await page.getByText('4 offers from 4 product pages').waitFor();

  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByText('paused by the operator').waitFor();
  await page.getByRole('button', { name: 'Resume' }).click();
  await page.getByText('Healthy').waitFor();
});

test('the operator merges two products and splits them again', async () => {
  const count = async () => (await product.api('/products')).products.length;
  await waitFor(async () => (await count()) === 4);
  const page = await signedIn('/admin/products');
  page.on('dialog', (dialog) => void dialog.accept());

  await page.getByRole('link', { name: 'Kettle' }).click();
  await page.getByRole('button', { name: /Merge into .*Lamp/ }).click();
  await waitFor(async () => (await page.getByRole('checkbox').count()) === 2);
  await waitFor(async () => (await count()) === 3);

  await page.getByRole('checkbox', { name: 'Kettle' }).check();
  await page.getByRole('button', { name: 'Split off' }).click();
  await waitFor(async () => (await page.getByRole('checkbox').count()) === 1);
  expect(await waitFor(async () => (await count()) === 4)).toBe(true);
});

test("a site's owner, with no JavaScript, finds the bot from their log, whom to write to and how to block it", async () => {
  const page = await visit(`${product.url}/bot`, { ...PHONE, javaScriptEnabled: false });

  expect(await page.locator('#products pre').innerText()).toBe(shop.log[0].headers['user-agent']);
  expect(await page.getByRole('link', { name: 'shops@compare.example' }).getAttribute('href')).toBe(
    'mailto:shops@compare.example',
  );
  expect(await page.locator('#robots pre').last().innerText()).toMatch(
    /^User-agent: MannerlyPriceBot\n.*Disallow: \/$/s,
  );

  await page.getByRole('link', { name: 'Türkçe' }).click();
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('Botlarımız hakkında');
});

test("the operator answers that owner's complaint: sees the record, slows, excludes and stops", async () => {
  const botRequests = shop.log.filter(({ headers }) => headers['user-agent'].startsWith('Mannerly'));
  const page = await signedIn('/admin/hosts');
  await page.getByRole('searchbox').fill(`${shop.url}/some/page`);
  await page.getByRole('link', { name: shop.host }).click();
  await page.locator('.figures').getByText(String(botRequests.length), { exact: true }).waitFor();

  await page.getByLabel('Path to leave alone').fill(`outlet/sale, ${shop.host}/promo/`);
  await page.getByRole('button', { name: 'Exclude' }).click();
  await page.getByText('Excluded.').waitFor();

  // The request to slow down is still on its way when Stop is pressed.
  const slowing = new Promise((resolve) => void page.route('**/requests', resolve, { times: 1 }));
  await page.getByLabel('Seconds between requests').fill('10');
  await page.getByRole('button', { name: 'Slow' }).click();
  const stuck = await slowing;
  await page.getByRole('button', { name: 'Stop all visits' }).click();
  await page.getByText('This host is stopped').waitFor();
  await stuck.continue();
  await page.getByText('Slowed.').waitFor();

  expect(await product.api(`/hosts/${shop.host}`)).toMatchObject({
    delayMs: 10_000,
    excluded: ['/outlet/sale', '/promo/'],
    stopped: true,
  });
  expect((await product.api('/products')).products).toEqual([]);
});

test('Bull Board asks for the token, shows what each host’s jobs did, and is closed again after signing out', async () => {
  const page = await signedIn('/queues');
  // Once in its menu, and once as a card with its counts.
  await page.getByText('crawl-turns').nth(1).waitFor();
  expect(await page.getByText('No workers').count()).toBe(0);

  await page.goto(`${product.url}/queues/queue/crawl-turns?status=completed`);
  await page.getByText(shop.host).first().waitFor();
  const { queues } = await (
    await page.request.get(`${product.url}/queues/api/queues?activeQueue=crawl-turns&status=completed`)
  ).json();
  expect(queues[0].jobs.map((job) => job.returnValue)).toContainEqual(
    expect.objectContaining({
      outcomes: expect.objectContaining({ changed: expect.any(Number) }),
      next: expect.any(String),
    }),
  );

  await page.goto(`${product.url}/admin`);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Admin token').waitFor();

  expect((await page.request.get(`${product.url}/queues/api/queues`)).status()).toBe(401);
});

test("a form on another site cannot act in the admin's name", async () => {
  const page = await signedIn('/admin/sources');
  await page.getByRole('link', { name: 'North Market' }).waitFor();
  shop.set(
    '/form',
    `<form method="post" action="${product.url}/api/v1/sources/north-market/pause"><button>Go</button></form>`,
  );

  await page.goto(`${shop.url}/form`);
  const [answer] = await Promise.all([page.waitForResponse(/pause/), page.getByRole('button').click()]);

  expect(answer.status()).toBe(403);
});

test('the operator renames a source, keeps it from the public, and removes it', async () => {
  const page = await signedIn('/admin/sources/north-market');
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Store’s name').fill('South Market');
  await page.getByText('Licence', { exact: true }).click();
  await page.getByLabel('Licence’s name').fill('Partner data');
  await page.getByLabel('Its data may be passed on').selectOption('No');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Shown only to the admin').waitFor();
  expect(await product.api('/sources/north-market')).toMatchObject({
    name: 'South Market',
    restricted: true,
  });

  await page.getByRole('link', { name: 'Edit' }).click();
  expect(await page.getByLabel('Its data may be passed on').inputValue()).toBe('false');

  page.once('dialog', (dialog) => void dialog.dismiss());
  await page.getByRole('button', { name: 'Remove this source' }).click();
  expect((await product.api('/sources')).sources).toHaveLength(1);

  page.once('dialog', (dialog) => void dialog.accept());
  await page.getByRole('button', { name: 'Remove this source' }).click();
  await page.getByRole('link', { name: 'Add your first source' }).waitFor();
  expect((await product.api('/sources')).sources).toEqual([]);
});
