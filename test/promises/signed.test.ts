import { expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, SECOND, after } from '@mannerly/platform';
import { readValue } from '@mannerly/db';
import { DIRECTORY_PATH, keyDirectory, keyStatuses, rotateKeys } from '@mannerly/fetcher';
import {
  ALLOW_LOOPBACK,
  brokenCrawlerPromises,
  brokenPromises,
  realtimeFeed,
  signatureGate,
  simulatedCity,
  startSignedShop,
  zipFiles,
} from '@mannerly/simweb';
import { verify } from 'http-message-sig';
import { verifierFromJWK } from 'web-bot-auth/crypto';
import { testServer } from '../../apps/server/test/server.ts';
import { paths, useWorld } from './world.ts';

const world = useWorld({ allBots: true });

const ORIGIN = 'https://compare.example';
const SIGNING = { ...ALLOW_LOOPBACK, MANNERLY_PUBLIC_URL: `${ORIGIN}/` };

const directoryAt = async (now: Date) =>
  JSON.parse(String((await keyDirectory(world.platform().db, ORIGIN, now)).body));
const readDirectory = async (origin: string) => (origin === ORIGIN ? directoryAt(new Date()) : { keys: [] });
const keyIdOf = ({ headers }) => /keyid="(.*?)"/.exec(headers['signature-input'])![1];

async function signedStore(env: object = SIGNING) {
  await world.restart(env);
  const shop = await world.opened(startSignedShop({ now: world.now, products: 3, readDirectory }));
  await world.apply({ stores: [{ id: 'shop', url: shop.url }] });

  return shop;
}

test("Cloudflare's verifier accepts every request of all three bots, HEADs and redirects to another host included", async () => {
  const shop = await signedStore();
  const gate = signatureGate(readDirectory);
  const mirror = await world.site({ admits: gate.admits });
  const item = `<item><title>Works</title><link>${shop.url}/notices/1</link></item>`;

  shop.set('/feed.xml', `<rss version="2.0"><channel><title>Notices</title>${item}</channel></rss>`);
  shop.set('/notices/1', '<article>Line 1 is diverted.</article>');
  shop.set('/list', {
    body: '<article><h2><a href="/notices/1">Works on line 1</a></h2></article>',
    headers: { 'last-modified': world.now().toUTCString() },
  });
  shop.set('/vehicles.pb', () => ({ body: realtimeFeed(Math.floor(+world.now() / SECOND), []) }));
  shop.fault('/gtfs.zip', { redirect: `${mirror.url}/gtfs.zip` });
  mirror.set('/gtfs.zip', {
    body: zipFiles(simulatedCity({ lines: 1, stopsPerLine: 3, headway: 7200 }).files),
  });

  await world.apply({
    stores: [{ id: 'shop', url: shop.url }],
    notices: [
      { id: 'feed', operator: 'City', feed: `${shop.url}/feed.xml`, body: 'article' },
      { id: 'list', operator: 'Rail', page: `${shop.url}/list`, item: 'article' },
    ],
    transit: [
      {
        id: 'bus',
        operator: 'City',
        schedule: `${shop.url}/gtfs.zip`,
        realtime: [`${shop.url}/vehicles.pb`],
      },
    ],
  });
  await world.pass(2 * MINUTE);

  expect([...shop.turnedAway, ...gate.turnedAway]).toEqual([]);
  expect(new Set(shop.log.map(({ bot }) => bot)).size).toBe(3);
  expect(shop.log.map(({ method }) => method)).toContain('HEAD');
  expect(paths(shop)).toEqual(
    expect.arrayContaining(['/robots.txt', '/sitemap.xml', '/notices/1', '/vehicles.pb']),
  );
  expect(paths(mirror)).toEqual(['/robots.txt', '/gtfs.zip']);
  expect(await world.offers()).toHaveLength(3);
  expect(brokenPromises(shop.log)).toEqual([]);

  const [first] = shop.log;
  const expires = Number(/expires=(\d+)/.exec(String(first.headers['signature-input']))![1]);
  expect(expires * SECOND).toBeLessThan(Date.now() + 2 * MINUTE);
  expect(await gate.admits({ ...first, headers: { ...first.headers, host: mirror.host } })).toBe(false);
});

test('without an HTTPS address nothing is signed, and that shop lets nothing in', async () => {
  const shop = await signedStore({ MANNERLY_PUBLIC_URL: 'http://compare.example' });
  await world.pass(MINUTE);

  expect(shop.log).toMatchObject([{ path: '/robots.txt', status: 403 }]);
  expect(shop.log[0].headers).not.toHaveProperty('signature');
});

test('a signed request that is refused is a refusal like any other', async () => {
  const shop = await signedStore();
  shop.fault('/sitemap.xml', { status: 403, headers: { 'accept-signature': 'sig1=("@authority")' } });
  await world.pass(HOUR - MINUTE);

  expect(paths(shop)).toEqual(['/robots.txt', '/sitemap.xml']);
  expect(brokenCrawlerPromises(shop)).toEqual([]);
});

test('a new key is published before it signs, and the old one for a week after', async () => {
  const { db } = world.platform();
  const start = new Date();
  const statesAfter = async (ms: number) =>
    (await keyStatuses(db, after(start, ms))).map(({ state }) => state);

  expect(await statesAfter(0)).toEqual(['signing']);
  await rotateKeys(db, start);

  expect(await statesAfter(MINUTE)).toEqual(['next', 'signing']);
  expect(await statesAfter(6 * MINUTE)).toEqual(['signing', 'retired']);
  expect((await directoryAt(after(start, 7 * DAY))).keys).toHaveLength(2);
  expect(await statesAfter(8 * DAY)).toEqual(['signing']);
});

test('the key outlives a restart, and running workers take up one that replaces it', async () => {
  const shop = await signedStore();
  await world.pass(0);
  await world.restart(SIGNING);
  await world.pass(DAY + HOUR);
  expect(new Set(shop.log.map(keyIdOf)).size).toBe(1);

  await rotateKeys(world.platform().db, new Date(), { revoke: true });
  await world.pass(DAY);

  expect(new Set(shop.log.map(keyIdOf)).size).toBe(2);
  expect((await directoryAt(new Date())).keys).toMatchObject([{ kid: keyIdOf(shop.log.at(-1)) }]);
  expect(shop.turnedAway).toEqual([]);
});

test('the server publishes the public halves, each signing the answer for our own authority alone', async () => {
  await world.restart(SIGNING);
  const { db } = world.platform();
  await rotateKeys(db, new Date());
  await rotateKeys(db, new Date());

  const server = await testServer(world.platform());
  const answer = await server.app.inject({ url: DIRECTORY_PATH, headers: { host: 'impostor.example' } });
  const botPage = await server.anyone.get('/bot');
  await server.close();

  const { keys } = answer.json();
  expect(answer.headers['content-type']).toBe('application/http-message-signatures-directory+json');
  expect(keys).toHaveLength(2);
  expect(botPage.body).toContain(ORIGIN + DIRECTORY_PATH);

  for (const [index, key] of keys.entries()) {
    // The library verifies one signature at a time.
    const member = (name: string) => [name, String(answer.headers[name]).split(', ')[index]];
    const response = {
      status: 200,
      headers: Object.fromEntries(['signature', 'signature-input'].map(member)),
    };
    const verifyFor = async (url: string) =>
      verify({ response, request: { method: 'GET', url, headers: {} } }, await verifierFromJWK(key));

    expect(response.headers['signature-input']).toMatch(/tag="http-message-signatures-directory"/);
    await verifyFor(ORIGIN);
    await expect(verifyFor('https://impostor.example')).rejects.toThrow('invalid signature');
  }

  const shown = JSON.stringify([answer.body, answer.headers, await keyStatuses(db, new Date())]);
  for (const { d } of await readValue(db, 'signing-keys')) expect(shown).not.toContain(d);
});
