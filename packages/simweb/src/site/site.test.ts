import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { type Site, startSite } from './site.ts';

let site: Site;
let time: number;

beforeEach(async () => {
  time = Date.UTC(2027, 0, 1);
  site = await startSite({ now: () => new Date(time) });
  site.set('/page', { body: 'hello', modifiedAt: new Date(time) });
});
afterEach(() => site.close());

const get = (path: string, init: RequestInit = {}) => fetch(site.url + path, { redirect: 'manual', ...init });

test('logs each request on its own clock, with how many were in flight', async () => {
  site.fault('/page', { delayMs: 300 });
  await Promise.all([get('/page', { headers: { 'user-agent': 'One/1' } }), get('/page')]);
  time += 1000;
  await get('/missing?a=1');

  expect(site.log.map(({ inFlight, botInFlight }) => [inFlight, botInFlight])).toEqual([
    [1, 1],
    [2, 1],
    [1, 1],
  ]);
  expect(site.log[2]).toMatchObject({ at: time, endedAt: time, path: '/missing?a=1', status: 404 });
});

test('compresses, and answers 304 to either validator until the content changes', async () => {
  const first = await get('/page');
  const byTag = { headers: { 'if-none-match': first.headers.get('etag')! } };
  const byDate = { headers: { 'if-modified-since': first.headers.get('last-modified')! } };

  expect([first.headers.get('content-encoding'), await first.text()]).toEqual(['gzip', 'hello']);
  expect([(await get('/page', byTag)).status, (await get('/page', byDate)).status]).toEqual([304, 304]);

  site.set('/page', { body: 'changed', modifiedAt: new Date(time + 5000) });
  expect([(await get('/page', byTag)).status, (await get('/page', byDate)).status]).toEqual([200, 200]);
});

test('a fault hits as many requests as planned', async () => {
  site.fault(/^\/pa/, { status: 429, headers: { 'retry-after': '7' }, times: 1 });
  site.fault('/old', { redirect: '/page' });

  expect((await get('/page')).headers.get('retry-after')).toBe('7');
  expect((await get('/page')).status).toBe(200);
  expect((await get('/old')).headers.get('location')).toBe('/page');
});

test('drips, hangs and resets', async () => {
  const read = (init?: RequestInit) => get('/page', init).then((answer) => answer.text());

  site.fault('/page', { dripMs: 1 });
  expect(await read()).toBe('hello');

  site.fault('/page', { hang: true });
  await expect(read({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: 'TimeoutError' });

  for (const reset of ['at-once', 'mid-body'] as const) {
    site.fault('/page', { reset });
    await expect(read()).rejects.toMatchObject({ name: 'TypeError' });
  }
});
