import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startPushService } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { DESKTOP, PHONE, allowPush, scrollsSideways, visitors } from './browser.ts';
import { TOKEN, startServing } from './product.ts';

const visit = visitors();
let demo, push;

beforeAll(async () => {
  push = await startPushService();
  demo = await startServing(['start', '--demo'], push.env);

  // Punctuality is summed a few seconds after the first poll, and its page loads it only once.
  await waitFor(async () => /"onTimeShare":\d/.test(JSON.stringify(await demo.api('/lines'))));
});

afterAll(() => Promise.all([demo?.stop(), push.close()]));

/** Each page, and what shows that it has something to look at. */
async function pages() {
  const [{ id }] = (await demo.api('/products')).products;
  const [{ host }] = (await demo.api('/hosts')).hosts;

  return Object.entries({
    '/': '.product-card img',
    [`/products/${id}`]: '.chart .series',
    '/categories': 'main a[href*="/categories/"]',
    '/notices': '.notice',
    '/map': '.vehicle',
    '/lines': '.meter',
    '/lines/buses?id=R1': '.chart rect',
    '/alerts': '.empty',
    '/admin': '.figures',
    '/admin/operator': 'form',
    '/admin/sources': 'tbody tr',
    '/admin/add': 'form',
    '/admin/sources/buses': 'tbody tr',
    '/admin/sources/buses/edit': 'form',
    '/admin/hosts': 'tbody tr',
    [`/admin/hosts/${host}`]: '.chart rect',
    '/admin/deliveries': 'tbody tr',
    '/admin/products': '.list li',
    [`/admin/products/${id}`]: '[type=checkbox]',
  });
}

test.each([
  ['phone, in Polish', { ...PHONE, locale: 'pl', colorScheme: 'dark' }],
  ['desktop, in Turkish', { ...DESKTOP, locale: 'tr' }],
])('on a %s, every page of the demo shows something, says it is simulated and fits', async (_, device) => {
  const page = await visit(demo.url, device);
  await page.request.post(`${demo.url}/api/v1/session`, { data: { token: TOKEN } });

  for (const [path, content] of await pages()) {
    await page.goto(demo.url + path);
    await page.locator(content).first().waitFor({ state: 'attached' });
    await page.locator('.simulated').waitFor();

    expect({ path, scrollsSideways: await scrollsSideways(page) }).toEqual({ path, scrollsSideways: false });
  }
});

test('a shopper who follows a product that is on sale gets an alert', async () => {
  const [{ id }] = (await demo.api('/products?q=alder kettle')).products;
  const page = await visit(`${demo.url}/products/${id}`, PHONE);
  await allowPush(page, push.subscribe());
  await page.getByRole('button', { name: 'Tell me when it drops' }).tap();

  await waitFor(() => push.received.length > 0, 100_000);
  expect(push.received[0].message.title + push.received[0].message.body).toContain('Alder Electric Kettle');
});

test('the operator sends a failed delivery again', async () => {
  const page = await visit(demo.url);
  await page.request.post(`${demo.url}/api/v1/session`, { data: { token: TOKEN } });
  await page.goto(`${demo.url}/admin/deliveries`);
  // The table of webhooks may be drawn before the one of failed deliveries above it.
  await page.locator('tbody').nth(1).waitFor();
  expect(await page.locator('tbody').first().innerText()).toContain('410');

  await page.getByRole('button', { name: 'Send all failed again' }).click();
  await page.getByText('No delivery has failed').waitFor();
});

test("a disruption that we measured stands apart from the operators' notices, and says whose word it is", async () => {
  const page = await visit(`${demo.url}/notices`);
  const measured = page.locator('.measured');
  await measured.waitFor({ timeout: 100_000 });

  expect(await measured.innerText()).toMatch(
    /Measured by us.*not an announcement by the operator.*Trips cancelled/s,
  );
  expect(await measured.locator('.notice').count()).toBe(0);
});
