import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { startSite } from '@mannerly/simweb';
import { createHttpClient } from './client.ts';

let site, client;

const ask = (path, request) =>
  client.request({ url: new URL(path, site.url), method: 'GET', headers: {}, ...request });

beforeEach(async () => {
  site = await startSite({ content: () => 'hello' });
  client = createHttpClient({ allowNetworks: [] });
});

afterEach(async () => {
  client.close();
  await site.close();
});

test('an answer that came in time is read, though this process stood still until after the time-out', async () => {
  const body = 'x'.repeat(500_000);
  site.set('/page', () => {
    queueMicrotask(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1300));

    return { body, gzip: false };
  });

  const response = await ask('/page', { typedUrl: site.url, timeoutMs: 1000 });

  expect((await response.read(body.length)).body.size).toBe(body.length);
});

test('time for which this process stood still does not count against the site', async () => {
  site.fault('/', { delayMs: 400 });

  const answer = ask('/', { typedUrl: site.url, timeoutMs: 1000 });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);

  expect((await answer).status).toBe(200);
});
