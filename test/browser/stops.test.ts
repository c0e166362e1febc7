import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startBusOperator, startNoticeBoard, startPushService } from '@mannerly/simweb';
import { waitFor } from '@mannerly/testing';
import { PHONE, allowPush, scrollsSideways, visitors } from './browser.ts';
import { startProduct } from './product.ts';

const visit = visitors();
let board, buses, push, product, stop;

const stopUrl = () => `${product.url}/stops/buses?id=${stop.id}`;
const device = async () => (await product.api('/subscriptions')).subscriptions[0];

beforeAll(async () => {
  board = await startNoticeBoard({ language: 'en' });
  buses = await startBusOperator({ lines: 4, headway: 300, publishEvery: 10 });
  push = await startPushService();
  board.publish({ headline: 'Line 1 is diverted', lines: ['1'] });

  const operator = 'City Transit';
  const feeds = { schedule: `${buses.url}/gtfs.zip`, realtime: `${buses.url}/vehicles.pb` };
  product = await startProduct(
    {
      notices: [{ id: 'city', operator, feed: board.feedUrl, modes: { metro: 'M\\d' } }],
      transit: [{ id: 'buses', operator, licence: 'CC-BY-4.0', ...feeds }],
    },
    push.env,
  );

  await waitFor(async () => {
    const answer = await product.api('/stops/buses/1-6/departures');
    stop = answer.stop;

    return answer.notices?.length > 0 && answer.departures.some(({ status }) => status === 'predicted');
  }, 90_000);
});

afterAll(() => Promise.all([product?.stop(), ...[board, buses, push].map((site) => site.close())]));

test('a rider finds a stop by name, reads its live board and keeps it as a favourite', async () => {
  const page = await visit(`${product.url}/stops`, PHONE);

  await page.getByRole('searchbox').fill(stop.name.toUpperCase().replace(/[AEO]/, '$&\u0301'));
  await page.getByRole('button', { name: 'Near me' }).waitFor({ state: 'detached' });
  await page.locator(`a[href="/stops/buses?id=${stop.id}"]`).tap();

  expect(await page.locator('.departure.predicted').first().innerText()).toMatch(
    /Live.*(\d+ min|Now).*Line 1 is diverted/s,
  );
  expect(await page.locator('.departure.scheduled').last().innerText()).toMatch(/Timetable.*\d\d:\d\d/s);
  expect(await page.locator('.credits').innerText()).toContain('CC-BY-4.0');
  expect(await scrollsSideways(page)).toBe(false);

  await page.getByRole('button', { name: 'Favourite' }).tap();
  await page.goto(`${product.url}/stops`);
  await page.getByRole('list', { name: 'Favourites' }).getByRole('link', { name: stop.name }).waitFor();
});

test('the board is whole without JavaScript, and an unknown stop is a 404', async () => {
  const page = await visit(stopUrl(), { javaScriptEnabled: false });

  expect(await page.locator('.departure').count()).toBe(12);
  expect((await page.goto(`${product.url}/stops/buses?id=nowhere`)).status()).toBe(404);
});

test('the nearest stop is found with no request that depends on the position', async () => {
  const geolocation = { latitude: stop.lat + 0.0001, longitude: stop.lon };
  const page = await visit(`${product.url}/stops`, { ...PHONE, geolocation, permissions: ['geolocation'] });
  await page.waitForLoadState('networkidle');

  const asked = [];
  page.on('request', (request) => asked.push(request.url().replace(product.url, '')));
  await page.getByRole('button', { name: 'Near me' }).tap();
  const nearest = page.getByRole('list', { name: 'Nearest to you' }).getByRole('listitem').first();

  expect(await nearest.innerText()).toMatch(new RegExp(`${stop.name}\\s+11 m`));
  expect(asked.filter((path) => path.startsWith('/api/') && !path.includes('limit=30'))).toEqual([
    '/api/v1/stops?limit=2000',
  ]);
});

test('a line’s page has its stops in order each way, with vehicles among them', async () => {
  const { line } = await product.api('/lines/buses/R1');
  const page = await visit(`${product.url}/lines/buses?id=R1`, PHONE);
  await page.locator('.route .coming').first().waitFor();

  for (const { headsign, stops } of line.directions)
    expect(
      await page
        .getByRole('list', { name: `Towards ${headsign}` })
        .getByRole('link')
        .allInnerTexts(),
    ).toEqual(stops.map(({ name }) => name));
});

test('a rider follows a stop, a direction and a mode, and gives the hours of a commute', async () => {
  const page = await visit(stopUrl(), { ...PHONE, timezoneId: 'Europe/Warsaw' });
  await allowPush(page, push.subscribe());

  for (const [path, name] of [
    [`/stops/buses?id=${stop.id}`, stop.name],
    ['/lines/buses?id=R1', 'Line 1 →'],
    ['/alerts', 'Whole metro'],
  ]) {
    await page.goto(product.url + path);
    await page
      .getByRole('button', { name: `Follow ${name}` })
      .first()
      .tap();
    await page.getByRole('button', { name: `Following ${name}` }).waitFor();
  }

  await page.getByRole('button', { name: 'Add hours' }).tap();
  await page.getByRole('button', { name: 'Fri' }).tap();
  await page.getByLabel('To', { exact: true }).fill('09:30');
  await page.getByRole('button', { name: 'Save' }).tap();
  await page.getByText('only in these hours').waitFor();

  expect(await device()).toMatchObject({
    topics: [/^direction:buses:1:0$/, /^mode:\w+:metro$/, /^stop:buses:1-6$/].map((topic) => ({
      topic: expect.stringMatching(topic),
    })),
    hours: {
      timeZone: 'Europe/Warsaw',
      windows: [{ days: ['mon', 'tue', 'wed', 'thu'], from: '07:00', to: '09:30' }],
    },
  });
});

test('the map’s labels are whole and apart, and a stop’s leads to its page', async () => {
  const page = await visit(`${product.url}/map`, PHONE);
  await page.locator('.stop-name').first().waitFor();
  await page.locator('.vehicle').first().waitFor();

  const faults = await page.evaluate(() => {
    const map = document.querySelector('#map').getBoundingClientRect();
    const labels = [...document.querySelectorAll('.stop-name, .vehicle:not(:empty)')].map((label) => {
      const text = document.createRange();
      text.selectNodeContents(label);

      return { name: label.textContent, box: text.getBoundingClientRect() };
    });
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isCut = ({ left, right, top, bottom }) =>
      left < map.left || right > map.right || top < map.top || bottom > map.bottom;

    return labels
      .filter(
        (label) =>
          isCut(label.box) || labels.some((other) => other !== label && overlap(label.box, other.box)),
      )
      .map(({ name }) => name);
  });
  expect(faults).toEqual([]);

  await page.locator('.stop-name').first().tap();
  await page.getByRole('list', { name: 'Departures' }).waitFor();
});

test('when the map cannot be loaded, the rest of the app still works', async () => {
  const page = await visit(`${product.url}/stops`, { ...PHONE, serviceWorkers: 'block' });
  await page.route('**/assets/map-page*', (route) => route.abort());

  await page.getByRole('link', { name: 'Map' }).tap();
  await page.getByText('This could not be loaded').waitFor();
  await page.getByRole('link', { name: 'Lines' }).tap();
  await page.locator('.line-row').first().waitFor();

  expect(await page.locator('.line-row').count()).toBe(4);
});
