import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { testDatabase, testPlatform } from '@mannerly/testing';
import { testServer } from '../test/server.ts';

let database, platform, server;

beforeAll(async () => {
  database = await testDatabase();
  platform = await testPlatform(database);
  server = await testServer(platform);
});

afterAll(async () => {
  await server.close();
  await platform.close();
  await database.close();
});

test('/healthz answers anyone', async () => {
  expect(await server.anyone.get('/healthz')).toMatchObject({
    status: 200,
    body: { database: true, queue: true },
  });
});

test('Bull Board lists the queues for the admin alone', async () => {
  expect((await server.anyone.get('/queues')).status).toBe(401);
  expect((await server.admin.get('/queues')).body).toContain('<title>Mannerly');
  expect((await server.admin.get('/queues/api/queues')).body.queues[0].name).toBe('crawl-turns');
});

test('the OpenAPI document says which routes need the token', async () => {
  const { paths } = (await server.anyone.get('/api/openapi.json')).body;

  expect(paths['/healthz'].get.security).toEqual([]);
  expect(paths['/api/v1/session'].delete.security).toEqual([{ adminToken: [] }]);
});
