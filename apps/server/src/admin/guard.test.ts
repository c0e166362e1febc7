import { subscribe } from 'node:diagnostics_channel';
import { describe, expect, test } from '@jest/globals';
import { DAY } from '@mannerly/platform';
import { testServer } from '../../test/server.ts';
import { sharedWorld } from '../../test/world.ts';

const world = sharedWorld();

/** All that is meant to be public. A route that is not here must refuse, however it was added. */
const PUBLIC = [
  /^GET \/(\*|bot|healthz|api\/openapi\.json|assets\/:file|:file\(.*|manifest\.webmanifest|robots\.txt|sitemap\.xml|sitemap-.*)$/,
  /^GET \/(merchants|\.well-known\/http-message-signatures-directory|gtfs-rt\/.*)$/,
  /^POST \/merchants\/(links|report)$/,
  // The secret is checked against the shop's robots.txt.
  /^(GET|POST) \/merchants\/shop\/:secret$/,
  /^GET \/api\/v1\/(site|operators|channels|vehicles|shapes|disruptions|stores\/:id|categories(\/:id)?)$/,
  /^GET \/api\/v1\/(products|notices|lines|stops)(\/|$)/,
  /^POST \/api\/v1\/(session|subscriptions|topics\/current|offers\/:id\/clicks)$/,
  // These check the subscription's own token.
  /^(GET|PATCH|DELETE|POST) \/api\/v1\/subscriptions\/:id(\/test)?$/,
];

const routes = new Set<string>();

// Fastify announces each new server here, before any route is added, so none is missed: not even a plugin's.
subscribe('fastify.initialization', ({ fastify }) =>
  fastify.addHook('onRoute', ({ method, url }) =>
    [method].flat().forEach((each) => routes.add(`${each} ${url}`)),
  ),
);

function closedRoutes() {
  return [...routes].filter((route) => !PUBLIC.some((open) => open.test(route.replace('HEAD', 'GET'))));
}

async function signIn(token = world.token, headers = {}) {
  const answer = await world.app.inject({
    method: 'POST',
    url: '/api/v1/session',
    payload: { token },
    headers,
  });
  const [cookie] = answer.cookies;

  return { status: answer.statusCode, cookie, headers: { cookie: `${cookie?.name}=${cookie?.value}` } };
}

async function statusWith(headers, options = {}) {
  return (await world.app.inject({ url: '/api/v1/sources', headers, ...options })).statusCode;
}

describe('every route that is not meant to be public', () => {
  async function answeredOtherwise(status, headers) {
    const answers = closedRoutes().map(async (route, index) => {
      const [method, path] = route.split(' ');
      const url = path.replace(/:\w+|\*/g, '1');
      const { statusCode } = await world.app.inject({
        method,
        url,
        headers,
        remoteAddress: `192.0.2.${index}`,
      });

      return statusCode === status ? [] : [`${route}: ${statusCode}`];
    });

    return (await Promise.all(answers)).flat();
  }

  test('is found by this test', () => {
    expect(closedRoutes()).toEqual(
      expect.arrayContaining([
        'GET /metrics',
        'GET /queues/static/*',
        'GET /queues/api/queues',
        'GET /api/v1/events',
        'POST /api/v1/products/:id/merge',
      ]),
    );
  });

  test('refuses a caller with no token', async () => {
    expect(await answeredOtherwise(401, {})).toEqual([]);
  });

  test('refuses a wrong token', async () => {
    expect(await answeredOtherwise(401, { authorization: 'Bearer wrong' })).toEqual([]);
  });

  test("refuses a request that another site makes in the admin's browser", async () => {
    const { headers } = await signIn();

    expect(await answeredOtherwise(403, { ...headers, 'sec-fetch-site': 'same-site' })).toEqual([]);
    expect(await answeredOtherwise(403, { ...headers, origin: 'https://other.example' })).toEqual([]);
  });
});

describe('signing in', () => {
  test('gives a cookie that scripts and other sites cannot use, and that does not hold the token', async () => {
    const { cookie, headers } = await signIn(world.token, {
      origin: 'https://localhost:80',
      host: 'localhost:80',
    });

    expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict', secure: true });
    expect(cookie.value).not.toContain(world.token);
    expect(await statusWith({ ...headers, 'sec-fetch-site': 'same-origin' })).toBe(200);
  });

  test('is refused with a wrong token, or from another site', async () => {
    expect(await signIn('wrong')).toMatchObject({ status: 401, cookie: undefined });
    expect(await signIn(world.token, { origin: 'https://other.example' })).toMatchObject({
      status: 403,
      cookie: undefined,
    });
  });

  test('ends at sign-out, also for a copy of its cookie, and leaves other browsers signed in', async () => {
    const [leaving, staying] = [await signIn(), await signIn()];

    expect(await statusWith(leaving.headers, { method: 'DELETE', url: '/api/v1/session' })).toBe(204);
    expect([await statusWith(leaving.headers), await statusWith(staying.headers)]).toEqual([401, 200]);
  });

  test('lasts a week, and its cookie cannot be edited to last longer', async () => {
    const { headers } = await signIn();
    world.system.clock.advance(8 * DAY);

    expect(await statusWith(headers)).toBe(401);
    expect(await statusWith({ cookie: headers.cookie.replace('=', '=9') })).toBe(401);
  });

  test('holds on every server of a fleet, until the token is changed', async () => {
    const { headers } = await signIn();
    const second = await testServer(world.system);
    const changed = await testServer({
      ...world.system,
      settings: { ...world.system.settings, adminToken: 'new' },
    });

    expect((await second.app.inject({ url: '/metrics', headers })).statusCode).toBe(200);
    expect((await changed.app.inject({ url: '/metrics', headers })).statusCode).toBe(401);
    await Promise.all([second.close(), changed.close()]);
  });

  test('is where a browser that opens Bull Board is sent', async () => {
    const answer = await world.app.inject({ url: '/queues', headers: { accept: 'text/html' } });

    expect(answer.headers.location).toBe('/admin?then=queues');
  });
});

test('after a hundred wrong tokens from an address, even the right one is refused there', async () => {
  const guesser = { remoteAddress: '198.51.100.1' };
  for (let guess = 0; guess < 100; guess++) await statusWith({ authorization: `Bearer ${guess}` }, guesser);

  expect(await statusWith({ authorization: `Bearer ${world.token}` }, guesser)).toBe(429);
  expect(await statusWith({ authorization: `Bearer ${world.token}` })).toBe(200);
});
