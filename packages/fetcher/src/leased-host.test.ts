import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createHttpClient } from '@mannerly/net';
import { systemClock } from '@mannerly/platform';
import { testDatabase } from '@mannerly/testing';
import { createLeasedHost } from './leased-host.ts';

let database;

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());

/** What comes of a request whose lease ends just after the site has done this. */
async function endingLeaseAfter(respond) {
  const ended = new AbortController();
  const site = createServer((_, response) => {
    respond(response);
    ended.abort();
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');

  const worker = {
    db: database.db,
    clock: systemClock,
    kind: 'crawl',
    stopping: new AbortController().signal,
  };
  const { cancelled } = createLeasedHost(worker, { host: 'shop.example', ended: ended.signal });
  const http = createHttpClient({ allowNetworks: ['127.0.0.0/8'] });
  const url = new URL(`http://127.0.0.1:${site.address().port}`);

  return http
    .request({ url, method: 'GET', headers: {}, timeoutMs: 20_000, signal: cancelled })
    .then(({ status }) => status)
    .catch(({ code }) => code)
    .finally(() => {
      http.close();
      site.close().closeAllConnections();
    });
}

test('a refusal that has arrived unread when the lease ends is still heard', async () => {
  expect(await endingLeaseAfter((response) => response.writeHead(429).end())).toBe(429);
});

test('a request that has no answer by then is cut off', async () => {
  expect(await endingLeaseAfter(() => {})).toBe('cancelled');
});
