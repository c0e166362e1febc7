import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startBusOperator, startNoticeBoard, startPushService, startSite } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { PHONE, allowPush, notificationFor, visitors } from './browser.ts';
import { TOKEN, startProduct } from './product.ts';

const visit = visitors();
let board, buses, tiles, push, product;

beforeAll(async () => {
  board = await startNoticeBoard({ language: 'en' });
  buses = await startBusOperator({ lines: 2, headway: 300, publishEvery: 10, history: 3600 });
  tiles = await startSite();
  push = await startPushService();

  board.publish({
    headline: 'Line 1 is diverted',
    lines: ['1'],
    body: '<p><s>Until noon.</s> All day. <a href="javascript:void 0">Map</a></p>',
  });
  board.publish({ headline: 'Line 2 turns back early', lines: ['2'] });

  const notices = [
    { id: 'city', operator: 'City Transit', feed: board.feedUrl, body: 'div.impediment-content' },
    { id: 'rail', operator: 'Regional Rail', feed: `${tiles.url}/no-feed` },
  ];
  const transit = {
    id: 'buses',
    operator: 'City Transit',
    schedule: `${buses.url}/gtfs.zip`,
    licence: 'CC-BY-4.0',
  };
  const settings = {
    ...push.env,
    MANNERLY_TILE_URL: `${tiles.url}/{z}/{x}/{y}.png`,
    MANNERLY_TILE_ATTRIBUTION: '© Tile Makers',
  };

  product = await startProduct({ notices, transit: [transit] }, settings);
  await waitFor(async () => (await product.api('/notices')).notices.length === 2);
  await waitFor(async () => (await product.api('/lines')).lines.length === 2);

  // Alerts become news only after a first read that had the schedule, so the realtime feeds come second.
  const realtime = ['vehicles', 'updates', 'alerts'].map((feed) => `${buses.url}/${feed}.pb`);
  product.write('sources.yaml', JSON.stringify({ notices, transit: [{ ...transit, realtime }] }));
  await product.run('apply', 'sources.yaml');
  await waitFor(async () => (await product.api('/sources/buses')).feeds.every((feed) => feed.succeededAt));
});

afterAll(() => Promise.all([product?.stop(), ...[board, buses, tiles, push].map((site) => site.close())]));

test('a rider filters notices by line, follows it, and gets its next notice as a notification', async () => {
  const page = await visit(product.url, PHONE);
  await allowPush(page, push.subscribe());

  await page.getByRole('link', { name: 'Line 1', exact: true }).tap();
  await page.getByText('Line 2 turns back early').waitFor({ state: 'detached' });

  const notice = page.locator('.notice');
  expect(await notice.innerText()).toMatch(/City Transit.*Line 1 is diverted/s);
  expect(await notice.locator('s').innerText()).toBe('Until noon.');
  expect(await notice.locator('.prose a').count()).toBe(0);
  expect(await notice.getByRole('link', { name: 'Read the original' }).getAttribute('href')).toContain(
    `${board.url}/notices/`,
  );

  await page.getByRole('button', { name: 'Follow Line 1' }).tap();
  await page.getByRole('button', { name: 'Following Line 1' }).waitFor();

  const headerText = { translation: [{ text: 'A stop has moved' }] };
  buses.feeds.alerts.push({ id: 'stop', alert: { informedEntity: [{ routeId: 'R1' }], headerText } });
  const { message } = await waitFor(() => push.received.find((each) => each.message.type === 'notice'));

  const shown = await notificationFor(page, message);
  expect(`${shown.Title} ${shown.Body}`).toMatch(/A stop has moved.*City Transit · CC-BY-4.0/s);
});

test('a device that the server has forgotten follows its lines again at its next visit', async () => {
  const page = await visit(`${product.url}/lines`, PHONE);
  await allowPush(page, push.subscribe());
  await page.getByRole('button', { name: 'Follow Line 2' }).tap();
  await page.getByRole('button', { name: 'Following Line 2' }).waitFor();

  const followers = async () =>
    (await product.api('/subscriptions')).subscriptions.filter(({ topics }) =>
      topics[0].topic.endsWith(':2'),
    );
  const [{ id }] = await followers();
  await page.request.delete(`${product.url}/api/v1/subscriptions/${id}`, {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  expect(await followers()).toEqual([]);

  await page.reload();
  expect(await waitFor(async () => (await followers()).length)).toBe(1);
});

test('a rider who has blocked notifications is told what to do', async () => {
  const page = await visit(`${product.url}/lines`, { ...PHONE, permissions: [] });
  await page.getByRole('button', { name: 'Follow Line 2' }).tap();

  expect(await page.getByRole('alert').innerText()).toContain('Notifications are blocked');
});

test('a source that cannot be read is named as quiet', async () => {
  const page = await visit(`${product.url}/notices`);

  expect(await page.locator('.warning').innerText()).toContain('Regional Rail has gone quiet');
});

test('a line’s page shows a strike and planned works with their dates, and an ended card says when it ended', async () => {
  const start = Math.round(Date.now() / 1000) + 14 * 86_400;
  const alert = (text, more) => ({ id: text, alert: { headerText: { translation: [{ text }] }, ...more } });
  buses.feeds.alerts.push(
    alert('Nothing runs', { informedEntity: [{ routeType: 3 }] }),
    alert('Track works', {
      informedEntity: [{ routeId: 'R2' }],
      impactPeriod: [{ start, end: start + 86_400 }],
    }),
    alert('Resolved: Power cut', { informedEntity: [{ routeId: 'R2' }] }),
  );
  await waitFor(async () => (await product.api('/notices?status=planned')).notices.length === 1);

  const page = await visit(`${product.url}/lines/buses?id=R2`, PHONE);
  const card = (text) => page.locator('.notice', { hasText: text }).innerText();
  expect(await card('Nothing runs')).toContain('All buses');
  expect(await card('Track works')).toMatch(/Planned.*\d{4}.* – .*\d{4}/s);

  await page.goto(`${product.url}/notices?status=ended&line=linia 2`);
  expect(await card('Power cut')).toMatch(/Ended.*\d{4}/s);
  await page.getByRole('button', { name: 'Follow Line 2' }).waitFor();
});

test('silence is not shown as good news while a source is paused or a request fails', async () => {
  const page = await visit(`${product.url}/notices?status=expired`);
  expect(await page.locator('.empty').innerText()).toContain('We cannot tell');

  const tell = (action) =>
    page.request.post(`${product.url}/api/v1/sources/city/${action}`, {
      headers: { authorization: `Bearer ${TOKEN}` },
    });
  await tell('pause');
  await page.goto(`${product.url}/lines/buses?id=R1`);
  expect(await page.locator('.warning').innerText()).toMatch(/not reading City Transit.*Its data is from/);
  await tell('resume');

  await page.route(/\/api\/v1\/(notices|operators)/, (route) => route.abort());
  await page.reload();
  await page.getByText('We could not check whether our sources').waitFor();
  expect(await page.getByText('The connection is lost').first().innerText()).toContain('may be out of date');
});

test("the map shows a line's vehicles over the given tiles, with the credits", async () => {
  const page = await visit(`${product.url}/map`);
  await page.getByLabel('Lines', { exact: true }).selectOption('2');
  await waitFor(async () => new Set(await page.locator('.vehicle').allInnerTexts()).size === 1);

  await page.locator('.delayed button').first().click();
  expect(await page.locator('.leaflet-popup').innerText()).toContain('Line 2 →');
  expect(await page.locator('main').innerText()).toMatch(/© Tile Makers.*CC-BY-4.0/s);
  expect(
    await waitFor(() => tiles.log.find(({ path }) => /^\/\d+\/\d+\/\d+\.png$/.test(path))),
  ).toBeDefined();
});

test('the app can be installed, and opens without a connection', async () => {
  const page = await visit(`${product.url}/lines`, PHONE);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');

  // A test's visitor is in a private window, which is its only obstacle.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.reload();
  await page.getByRole('link', { name: 'Notices' }).waitFor();
  await product.stop();
  product = null;
  await page.reload();

  expect(await page.getByText('The connection is lost').first().innerText()).toContain('may be out of date');
});
