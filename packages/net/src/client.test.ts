import type { LookupFunction } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { type Site, startSite } from '@mannerly/simweb';
import { type HttpClient, type HttpClientOptions, type HttpRequest, createHttpClient } from './client.ts';

let site: Site;
let client: HttpClient;

/** Every name leads to the test's own server. */
const lookup: LookupFunction = (_name, _options, answer) =>
  answer(null, [{ address: '127.0.0.1', family: 4 }]);

function connect(options: Partial<HttpClientOptions> = {}) {
  client?.close();
  client = createHttpClient({ allowNetworks: [], lookup, ...options });
}

function ask(url: string, request: Partial<HttpRequest> = {}) {
  const headers = { 'accept-encoding': 'gzip' };

  return client.request({
    url: new URL(url, site.url),
    method: 'GET',
    headers,
    timeoutMs: 20_000,
    ...request,
  });
}

beforeEach(async () => {
  site = await startSite({ content: () => 'hello' });
  connect();
});

afterEach(async () => {
  client.close();
  await site.close();
});

describe('the address guard', () => {
  test.each(['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'localhost', 'shop.test'])(
    'refuses %s before the server sees anything',
    async (host) => {
      await expect(ask(`http://${host}:${site.port}/`)).rejects.toMatchObject({
        code: 'blocked',
        message: expect.stringContaining('MANNERLY_ALLOW_NETWORKS'),
      });
      expect(site.log).toEqual([]);
    },
  );

  test('admits a listed range, by address and by name', async () => {
    connect({ allowNetworks: ['127.0.0.1/32'] });

    expect((await ask('/')).status).toBe(200);
    expect((await ask(`http://shop.test:${site.port}/`)).status).toBe(200);
  });

  test('admits the origin that the operator typed, and no other port or name', async () => {
    const named = `http://shop.test:${site.port}/`;

    await expect(ask('/', { typedUrl: 'http://127.0.0.1/' })).rejects.toMatchObject({ code: 'blocked' });
    await expect(ask(named, { typedUrl: named })).rejects.toMatchObject({ code: 'blocked' });
    expect((await ask('/', { typedUrl: `${site.url}/feed` })).status).toBe(200);
  });

  test('does not lend a connection opened for a typed origin to another request', async () => {
    const url = `http://localhost:${site.port}/`;
    await (await ask(url, { typedUrl: url })).discard();

    await expect(ask(url)).rejects.toMatchObject({ code: 'blocked' });
    expect(site.log).toHaveLength(1);
  });

  test('speaks only HTTP', async () => {
    await expect(ask(`ftp://${site.host}/`, { typedUrl: site.url })).rejects.toMatchObject({
      code: 'blocked',
    });
  });
});

describe('a request', () => {
  beforeEach(() => connect({ allowNetworks: ['127.0.0.1/32'] }));

  test.each([301, 429, 503])('answered %i is neither followed nor repeated', async (status) => {
    site.fault('/', { status, redirect: '/elsewhere', headers: { 'retry-after': '0' } });

    expect((await ask('/')).status).toBe(status);
    expect(site.log).toHaveLength(1);
  });

  test('hands its body over when the process is free, and that wait is no time-out', async () => {
    let isFree = false;
    async function whenFree(handOver: () => Promise<void>) {
      await delay(1500);
      isFree = true;
      await handOver();
    }
    connect({ allowNetworks: ['127.0.0.1/32'], whenFree });

    const { body } = await (await ask('/', { timeoutMs: 1000 })).read(100);

    expect([isFree, String(await body.bytes())]).toEqual([true, 'hello']);
  });

  test('carries no login from the URL and no cookie from an earlier answer', async () => {
    site.set('/', { body: 'hello', headers: { 'set-cookie': 'a=1' } });
    await (await ask('/')).discard();
    await (await ask(`http://name:secret@${site.host}/`)).discard();

    expect(Object.keys(site.log[1]!.headers).toSorted()).toEqual(
      ['accept-encoding', 'connection', 'host', 'user-agent'].toSorted(),
    );
  });

  test.each([
    ['hangs', { hang: true }, 'timeout'],
    ['drips', { dripMs: 100 }, 'timeout'],
    ['resets at once', { reset: 'at-once' }, 'broken'],
    ['resets mid-body', { reset: 'mid-body' }, 'broken'],
  ] as const)('to a site that %s fails as a whole', async (_, fault, code) => {
    site.fault('/', fault);
    const timeoutMs = code === 'timeout' ? 300 : 20_000;

    await expect(ask('/', { timeoutMs }).then((answer) => answer.read(1000))).rejects.toMatchObject({ code });
  });

  test('reads headers of up to 256 KiB, and says so of larger ones', async () => {
    const withPolicy = (kib: number) => ({ body: 'hello', headers: { 'x-policy': 'a'.repeat(kib * 1024) } });
    site.set('/large', withPolicy(250));
    site.set('/larger', withPolicy(257));

    expect((await (await ask('/large')).read(1000)).body.size).toBe(5);
    await expect(ask('/larger')).rejects.toThrow('its headers are larger than 256 KiB');
  });

  test.each(['read', 'spool'] as const)(
    'stops a %s at the limit, counted after decompression',
    async (method) => {
      const limit = 2 ** 20;
      const zeros = (size: number) => ({
        body: gzipSync(Buffer.alloc(size)),
        headers: { 'content-encoding': 'gzip' },
      });
      site.set('/fits', zeros(limit));
      site.set('/packed', zeros(limit + 1));
      site.set('/plain', { body: Buffer.alloc(limit + 1), gzip: false });

      const { body } = await (await ask('/fits'))[method](limit);
      await body.close();

      expect(body.size).toBe(limit);
      await expect((await ask('/packed'))[method](limit)).rejects.toThrow('limit of 1 MB');
      await expect((await ask('/plain'))[method](limit)).rejects.toThrow('limit of 1 MB');
    },
  );
});

describe('a request that may no longer leave', () => {
  beforeEach(() => connect({ allowNetworks: ['127.0.0.0/8'] }));

  test.each([
    ['new', 0],
    ['kept', 1],
  ])('is not written to a %s connection', async (_, earlier) => {
    if (earlier) await (await ask('/earlier')).read(1000);
    let mayLeave = true;

    const answer = ask('/late', { mayLeave: () => mayLeave });
    mayLeave = false;

    await expect(answer).rejects.toMatchObject({ code: 'withheld' });
    await (await ask('/next', { mayLeave: () => true })).read(1000);
    expect(site.log.slice(earlier).map(({ path }) => path)).toEqual(['/next']);
  });
});
