import { once } from 'node:events';
import { get } from 'node:http';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { waitFor } from '@mannerly/testing';
import { install } from '@sinonjs/fake-timers';
import fastify from 'fastify';
import { limitWork } from './work-limit.ts';

let app, clock;
beforeEach(() => void (clock = install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })));
afterEach(() => {
  clock.uninstall();

  return app.close();
});

/** A server whose `/slow` answers only once `finish` is called. */
function serve(secondsPerMinute) {
  const running = [];
  app = fastify();
  limitWork(app, secondsPerMinute, (request) => request.headers.exempt === 'yes');
  app.get('/slow', () => new Promise((done) => running.push(() => done('done'))));
  app.get('/quick', async () => 'done');
  app.get('/missing', (_, reply) => reply.callNotFound());
  app.get('/broken', async () => Promise.reject(new Error('broken')));

  return { running, ask: (url, remoteAddress, headers) => app.inject({ url, remoteAddress, headers }) };
}

test('a client’s requests run two at a time, and those that hang hold its turns for a second', async () => {
  const { running, ask } = serve(60);
  const answers = Promise.all([1, 2, 3].map((host) => ask('/slow', `2001:db8::${host}`)));
  await waitFor(() => running.length >= 2);

  expect((await ask('/quick', '192.0.2.2')).statusCode).toBe(200);
  expect(running).toHaveLength(2);

  clock.tick(1000);
  await waitFor(() => running.length === 3);
  for (const finish of running) finish();
  expect((await answers).map((answer) => answer.statusCode)).toEqual([200, 200, 200]);
});

test('a client that has used its share waits for more, and nobody else does', async () => {
  const { running, ask } = serve(0.98);

  // One second, which is a fiftieth over the allowance.
  const costly = Promise.resolve(ask('/slow', '192.0.2.1'));
  await waitFor(() => running.length === 1);
  clock.tick(1000);
  running[0]();
  await costly;

  const answered = [];
  await Promise.all(
    [['192.0.2.1'], ['192.0.2.2'], ['192.0.2.1', { exempt: 'yes' }]].map(async (client, at) => {
      expect((await ask('/quick', ...client)).statusCode).toBe(200);
      answered.push(at);
    }),
  );
  expect(answered.at(-1)).toBe(0);
});

test('a client that has caused much work goes one request at a time, after other clients’', async () => {
  const { running, ask } = serve(6);
  const costly = Promise.resolve(ask('/slow', '192.0.2.1'));
  await waitFor(() => running.length === 1);
  clock.tick(900);
  running.pop()();
  await costly;

  const light = Promise.resolve(ask('/slow', '192.0.2.2'));
  await waitFor(() => running.length === 1);
  const heavy = Promise.all([ask('/slow', '192.0.2.1'), ask('/slow', '192.0.2.1')]);

  for (const answer of ['the light one', 'the first heavy one', 'the second']) {
    await waitFor(() => running.length > 0);
    expect((await ask('/quick', '192.0.2.3')).statusCode).toBe(200);
    expect([answer, running.length]).toEqual([answer, 1]);
    running.pop()();
  }
  await Promise.all([light, heavy]);
});

test('only a client with hundreds of requests waiting is refused', async () => {
  const { ask } = serve(60);
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  app.get('/held', () => opened);
  const answers = Array.from({ length: 250 }, () => Promise.resolve(ask('/held', '192.0.2.1')));

  const refused = await Promise.race(answers);
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([429, '10']);

  open('done');
  const served = (await Promise.all(answers)).filter((answer) => answer.statusCode === 200);
  expect(served.length).toBe(202);
});

test('requests that fail, find nothing or are abandoned give their turn back', async () => {
  const { running, ask } = serve(60);
  const url = await app.listen({ host: '127.0.0.1', port: 0 });

  for (const at of [0, 1, 2]) {
    const request = get(`${url}/slow`).on('error', () => {});
    await waitFor(() => running[at]);
    await once(request.destroy(), 'error');
    running[at]();

    expect((await ask('/missing', '127.0.0.1')).statusCode).toBe(404);
    expect((await ask('/broken', '127.0.0.1')).statusCode).toBe(500);
  }
});
