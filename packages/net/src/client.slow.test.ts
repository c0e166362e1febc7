import { once } from 'node:events';
import { connect } from 'node:net';
import { Worker } from 'node:worker_threads';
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

/** Accepts nothing at first. Once its backlog is full, a connection waits a second for its first packet to be sent again. */
const SLOW_TO_ACCEPT = `
  const server = require('node:http').createServer((_, response) => response.end('hello'));
  server.listen({ host: '127.0.0.1', port: 0, backlog: 1 }, () => {
    require('node:worker_threads').parentPort.postMessage(server.address().port);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
  });`;

test('a site that is slow to connect is reached, though its other address is dead', async () => {
  const server = new Worker(SLOW_TO_ACCEPT, { eval: true });
  const [port] = await once(server, 'message');
  const backlog = [1, 2].map(() => connect(port, '127.0.0.1').on('error', () => {}));
  await Promise.all(backlog.map((socket) => once(socket, 'connect')));

  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  client = createHttpClient({
    allowNetworks: ['127.0.0.1/32', '::1/128'],
    lookup: (_name, _options, answer) => answer(null, addresses),
  });

  const answer = ask(`http://slow.example:${port}/`, { timeoutMs: 9000 });

  expect((await answer.finally(() => server.terminate())).status).toBe(200);
});
