import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import {
  startBusOperator,
  startNoticeBoard,
  startPushService,
  startShop,
  startWebhookReceiver,
} from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { PHONE, allowPush, scrollsSideways, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const visit = visitors();
const SAVES = '**/api/v1/subscriptions{,/*}';
let buses, board, shop, push, hook, product;

function admin(method, path, body?) {
  const headers = { authorization: `Bearer ${TOKEN}`, ...(body && { 'content-type': 'application/json' }) };

  return fetch(`${product.url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
}

const devices = async () => (await product.api('/subscriptions?channel=web-push')).subscriptions;
const followed = async () => (await devices()).flatMap(({ topics }) => topics.map(({ topic }) => topic));
const button = (page, name) => page.getByRole('button', { name });

beforeAll(async () => {
  [buses, board, shop, push, hook] = await Promise.all([
    startBusOperator({ lines: 2 }),
    startNoticeBoard({ language: 'en' }),
    startShop({ products: 2 }),
    startPushService(),
    startWebhookReceiver(),
  ]);
  const sources = {
    stores: [{ id: 'north', name: 'North Market', url: shop.url }],
    notices: [{ id: 'board', operator: 'City Transit', feed: board.feedUrl }],
    transit: [{ id: 'buses', operator: 'City Transit', schedule: `${buses.url}/gtfs.zip` }],
    webhooks: [{ url: hook.url, name: 'Our app', events: ['disruption'] }],
  };

  product = await startProduct(sources, push.env);
  await waitFor(async () => (await product.api('/lines')).lines.length === 2);
  await waitFor(async () => (await product.api('/products')).products.length === 2);
});
afterEach(async () => {
  for (const { id } of await devices()) await admin('DELETE', `/subscriptions/${id}`);
});
afterAll(() =>
  Promise.all([product?.stop(), ...[buses, board, shop, push, hook].map((site) => site.close())]),
);

async function openLines(query = '') {
  const page = await visit(`${product.url}/lines${query}`, PHONE);
  await allowPush(page, push.subscribe());

  return page;
}

async function followLine(page, name) {
  await button(page, `Follow Line ${name}`).tap();
  await button(page, `Following Line ${name}`).waitFor();
}

/** The server gets each request, and the page never hears its answer. */
function loseAnswers(page, options = {}) {
  return page.route(SAVES, (route) => route.fetch().then(() => route.abort()), options);
}

function editDevice(page, change) {
  return page.evaluate(
    ([from, to]) =>
      localStorage.setItem('alerts', localStorage.getItem('alerts').replace(new RegExp(from), to)),
    change,
  );
}

test('one lost answer to a save goes unnoticed', async () => {
  const page = await openLines();
  await loseAnswers(page, { times: 1 });
  await followLine(page, 1);

  expect(await followed()).toHaveLength(1);
});

test('after a save whose answers were all lost, the page says so, and Remove really removes', async () => {
  const page = await openLines();
  await followLine(page, 1);
  await loseAnswers(page);
  await button(page, 'Follow Line 2').tap();
  await page.getByText('could not be confirmed').waitFor();
  expect([await button(page, 'Following Line 2').count(), (await followed()).length]).toEqual([0, 2]);

  await page.getByRole('link', { name: 'Alerts' }).tap();
  await button(page, 'Remove Line 1').tap();
  await page.getByRole('alert').waitFor();
  expect(await page.getByText('You follow nothing yet').count()).toBe(0);

  await page.unroute(SAVES);
  await editDevice(page, ['holder_', 'holder_outdated']);
  await button(page, 'Remove Line 1').tap();
  await page.getByText('You follow nothing yet').waitFor();
  expect([await devices(), await page.locator('.warning').count()]).toEqual([[], 0]);
});

test('a first follow that was never confirmed is taken back at the next visit', async () => {
  const page = await openLines();
  await loseAnswers(page);
  await button(page, 'Follow Line 1').tap();
  await page.getByText('could not be confirmed').waitFor();
  expect(await followed()).toHaveLength(1);

  await page.unroute(SAVES);
  await page.goto(`${product.url}/alerts`);
  await page.getByText('You follow nothing yet').waitFor();
  expect(await devices()).toEqual([]);
});

test("a follow stored under another of the operator's sources keeps its button, and can be undone", async () => {
  const page = await openLines();
  await followLine(page, 1);
  const [topic] = await followed();
  await editDevice(page, [topic, topic.includes('board') ? 'line:buses:1' : 'line:board:1']);
  await page.reload();

  await button(page, 'Following Line 1').tap();
  await button(page, 'Follow Line 1').waitFor();
  expect(await devices()).toEqual([]);
});

test('a watch stays on show when its product is merged into another', async () => {
  const [first, second] = (await product.api('/products')).products;
  const page = await visit(`${product.url}/products/${first.id}`);
  await allowPush(page, push.subscribe());
  await page.locator('.watch button').click();
  await page.locator('.watch .chosen').waitFor();

  await admin('POST', `/products/${first.id}/merge`, { into: second.id });
  await page.goto(`${product.url}/products/${second.id}`);
  await page.locator('.watch .chosen').waitFor();
  expect(await followed()).toEqual([`product:${second.id}`]);
});

test('a follow of something that the site no longer has is marked, and does not block others', async () => {
  const page = await openLines();
  await followLine(page, 1);
  await editDevice(page, ['line:\\w+:1', 'line:closed:1']);
  await page.goto(`${product.url}/alerts`);
  await page.getByText('no longer has this').waitFor();

  await page.getByRole('link', { name: 'Lines' }).tap();
  await followLine(page, 2);
  expect(await followed()).toEqual([expect.stringMatching(/:2$/)]);
});

test('withdrawn permission is mentioned, and unfollowing still works', async () => {
  const page = await openLines();
  await followLine(page, 1);
  await page.context().clearPermissions();
  await page.reload();
  await page.getByText('switched off in your browser').waitFor();
  expect(await scrollsSideways(page)).toBe(false);

  await button(page, 'Following Line 1').tap();
  await page.getByText('switched off in your browser').waitFor({ state: 'detached' });
  expect(await devices()).toEqual([]);
});

test('a new push address takes the place of the old one with no tap, as Safari needs', async () => {
  const page = await openLines();
  await followLine(page, 1);
  const [{ id }] = await devices();
  const moved = push.subscribe();
  await page.addInitScript(() => Object.assign(Notification, { requestPermission: async () => 'denied' }));
  const saved = page.waitForResponse((answer) => answer.request().postData()?.includes(moved.endpoint));
  await allowPush(page, moved);
  await saved;

  await admin('POST', `/subscriptions/${id}/test`);
  await waitFor(() => push.received.some(({ endpoint }) => endpoint === moved.endpoint));
  expect(await devices()).toMatchObject([{ id }]);
});

test('the service worker subscribes a changed push address while no page asks it to', async () => {
  const page = await openLines();
  await followLine(page, 1);
  const [before] = await devices();
  await admin('DELETE', `/subscriptions/${before.id}`);
  await waitFor(() => page.evaluate(() => caches.match('/wishes').then(Boolean)));

  await page
    .context()
    .serviceWorkers()[0]
    .evaluate((given) => {
      Object.assign(PushManager.prototype, { subscribe: async () => given });
      dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), { waitUntil() {} }));
    }, push.subscribe());

  expect((await waitFor(async () => (await devices())[0])).topics).toEqual(before.topics);
});

test("a link's language lasts, reaches the pushes, and a second test says only that it is too soon", async () => {
  const page = await openLines('?lang=tr');
  await button(page, /^Takip et/)
    .first()
    .tap();
  await button(page, /^Takipte/).waitFor();
  await page.getByRole('link', { name: 'Bildirim' }).tap();
  await page.reload();

  await button(page, 'Deneme bildirimi gönder').tap();
  await page.getByText('Gönderildi.').waitFor();
  await button(page, 'Deneme bildirimi gönder').tap();
  expect(await page.getByRole('alert').innerText()).toContain('Az önce bir deneme gönderildi');
  expect(await page.getByText('Birkaç saniye içinde').count()).toBe(0);
  await waitFor(() => push.received.some(({ message }) => message.title === 'Deneme'));

  await page.getByRole('combobox').selectOption('pl');
  await waitFor(async () => (await devices())[0].language === 'pl');
});

test('the operator sees a webhook by name, reads its secret and sends a retry now', async () => {
  const [{ id }] = (await product.api('/subscriptions?channel=webhook')).subscriptions;
  hook.fault({ status: 503, headers: { 'retry-after': '3600' } });
  await admin('POST', `/subscriptions/${id}/test`);

  const page = await visit(product.url);
  await page.request.post(`${product.url}/api/v1/session`, { data: { token: TOKEN } });
  await page.goto(`${product.url}/admin/deliveries`);
  await button(page, 'Show secret').click();
  await page.getByText('whsec_').waitFor();
  await page.getByText('Retrying').last().click();
  await button(page, 'Send now').click();
  await page.getByText('Still waiting, because the receiver asked for a pause: 1.').waitFor();

  const shown = await page.locator('main').innerText();
  expect(shown).toContain(`webhook ${hook.origin} (Our app)`);
  expect(shown).not.toMatch(/\dT\d\d:/);
});
