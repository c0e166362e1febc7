import { describe, expect, jest, test } from '@jest/globals';
import { createLog } from '@mannerly/platform';
import { startSite } from '@mannerly/simweb';
import { testServer } from '../test/server.ts';
import { sharedWorld } from '../test/world.ts';
import { adminToken } from './admin/token.ts';
import { start } from './index.ts';
import { readServerSettings } from './settings.ts';

const world = sharedWorld();

function withSettings(env, settings = {}) {
  return { ...world.system, settings: { ...world.system.settings, env, ...settings } };
}

describe('/healthz', () => {
  test('answers anyone', async () => {
    expect(await world.anyone.get('/healthz')).toMatchObject({
      status: 200,
      body: { database: true, queue: true },
    });
  });

  test('is 503 when the database fails', async () => {
    const db = { ...world.system.db };
    const server = await testServer({ ...world.system, db });
    db.prisma = db.through(() => Promise.reject(new Error('away'))).prisma;

    expect(await server.anyone.get('/healthz')).toMatchObject({ status: 503, body: { database: false } });
    await server.close();
  });
});

test('Bull Board lists the queues', async () => {
  expect((await world.admin.get('/queues')).body).toContain('<title>Mannerly');
  expect((await world.admin.get('/queues/api/queues')).body.queues[0].name).toBe('crawl-turns');
});

test('the OpenAPI document has the schemas, and says which routes need the token', async () => {
  const { paths } = (await world.anyone.get('/api/openapi.json')).body;

  expect(paths['/api/v1/products'].get.security).toEqual([]);
  expect(paths['/api/v1/sources'].get.security).toEqual([{ adminToken: [] }]);
  expect(paths['/api/v1/sources'].get.parameters).toContainEqual(
    expect.objectContaining({ name: 'limit', schema: expect.objectContaining({ maximum: 500 }) }),
  );
});

test('pages allow no inline or outside script', async () => {
  const { headers } = await world.anyone.get('/bot');

  expect(headers['content-security-policy']).toMatch(/^default-src 'self';/);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|script-src/);
});

describe('errors', () => {
  test.each([
    ['/api/v1/sources?limit=0', 400, 'limit'],
    ['/api/v1/sources?q=%00', 400, 'NUL'],
    ['/api/v1/sources/%zz', 400, 'not a valid'],
    ['/api/v1/sources/none', 404, 'no such source'],
    ['/api/v1/nothing', 404, 'nothing at this address'],
    ['/assets/none.js', 404, 'nothing at this address'],
  ])('%s is %i, in the one shape', async (url, statusCode, words) => {
    expect((await world.admin.get(url)).body).toEqual({
      statusCode,
      message: expect.stringContaining(words),
    });
  });

  test('a body over the limit is refused', async () => {
    expect((await world.anyone.post('/api/v1/session', { token: 'x'.repeat(200_000) })).status).toBe(413);
  });

  test('the cause of a failure stays out of the answer', async () => {
    jest.spyOn(world.system.db, 'query').mockRejectedValueOnce(new Error('password authentication failed'));
    const logged = jest.spyOn(world.system.log, 'error').mockImplementationOnce(() => {});

    expect((await world.anyone.get('/api/v1/site')).body).toEqual({
      statusCode: 500,
      message: 'The server failed. Its log says why.',
    });
    expect(logged).toHaveBeenCalled();
  });
});

describe('settings', () => {
  async function statuses(env, forwardedFor) {
    const server = await testServer(withSettings({ MANNERLY_REQUESTS_PER_MINUTE: '2', ...env }));
    const seen = [];
    for (const address of forwardedFor) {
      seen.push(
        (await server.app.inject({ url: '/api/v1/site', headers: { 'x-forwarded-for': address } }))
          .statusCode,
      );
    }
    seen.push((await server.admin.get('/api/v1/site')).status);
    await server.close();

    return seen;
  }

  const VISITORS = ['192.0.2.1', '192.0.2.2', '192.0.2.3'];

  test('the rate limit ignores X-Forwarded-For, and spares the admin', async () => {
    expect(await statuses({}, VISITORS)).toEqual([200, 200, 429, 200]);
  });

  test('behind a trusted proxy, each visitor has a limit of their own', async () => {
    expect(await statuses({ MANNERLY_TRUSTED_PROXIES: '127.0.0.1' }, VISITORS)).toEqual([200, 200, 200, 200]);
  });

  test('only the listed origins may read the API from a browser', async () => {
    const server = await testServer(withSettings({ MANNERLY_CORS_ORIGINS: 'https://app.example' }));
    const allowed = async (app, origin) =>
      (await app.inject({ url: '/api/v1/site', headers: { origin } })).headers['access-control-allow-origin'];
    const preflight = { origin: 'https://app.example', 'access-control-request-method': 'POST' };

    expect(await allowed(server.app, 'https://app.example')).toBe('https://app.example');
    expect(await allowed(server.app, 'https://other.example')).toBeUndefined();
    expect(await allowed(world.app, 'https://app.example')).toBeUndefined();
    expect(
      (await server.app.inject({ method: 'OPTIONS', url: '/api/v1/subscriptions', headers: preflight }))
        .statusCode,
    ).toBe(204);
    await server.close();
  });

  test.each([
    ['MANNERLY_TRUSTED_PROXIES', 'true'],
    ['MANNERLY_TRUSTED_PROXIES', '1'],
    ['MANNERLY_CORS_ORIGINS', 'https://app.example/'],
    ['MANNERLY_TILE_URL', 'https://tiles.example/map.png'],
    ['MANNERLY_REQUESTS_PER_MINUTE', 'many'],
  ])('%s=%s is refused by name', (name, value) => {
    expect(() => readServerSettings({ [name]: value })).toThrow(`${name} must`);
  });
});

describe('starting', () => {
  test('a port that is taken gets a message that says what to set', async () => {
    const holder = await startSite();

    await expect(start(withSettings({}, { port: holder.port }))).rejects.toThrow(/already in use.*set PORT/);
    await holder.close();
  });

  test('a server of a fleet never prints the token, since its output is a log', async () => {
    await world.database.reset();
    const written = jest.spyOn(process.stderr, 'write').mockReturnValue(true);

    const server = await start(withSettings({}, { port: 0 }));
    const said = written.mock.calls.join('');
    written.mockRestore();

    const { value: token } = await adminToken(world.system);
    const url = /Mannerly is at (\S+)/.exec(said)[1];

    expect(said).not.toContain(token);
    expect((await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(
      200,
    );
    await server.stop();
  });
});

test('while the database cannot be opened, as on a full disk, a visitor gets a 503 that names no file', async () => {
  const error = Object.assign(new Error('Cannot open the embedded database in /srv/data'), {
    code: 'ECONNREFUSED',
  });
  const away = {
    get query() {
      throw error;
    },
    get prisma() {
      throw error;
    },
  };
  const db = { ...world.system.db };
  const server = await testServer({ ...world.system, db, log: createLog('silent') });
  Object.defineProperties(db, Object.getOwnPropertyDescriptors(away));

  expect((await server.anyone.get('/api/v1/products?q=kettle')).body).toEqual({
    statusCode: 503,
    message: 'The database is unavailable. Try again shortly.',
  });
  await server.close();
});
