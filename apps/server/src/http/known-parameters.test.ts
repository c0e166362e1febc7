import { expect, test } from '@jest/globals';
import { sharedWorld } from '../../test/world.ts';

const world = sharedWorld();

test('every API route refuses a parameter that it does not take, by name', async () => {
  const { paths } = (await world.anyone.get('/api/openapi.json')).body;
  const routes = Object.entries(paths).filter(([path]) => path.startsWith('/api/'));
  expect(routes.length).toBeGreaterThan(30);

  for (const [path, methods] of routes) {
    for (const method of Object.keys(methods)) {
      const { status, body } = await world.admin[method](`${path.replaceAll(/\{.*?\}/g, '1')}?colour=red`);

      expect([method, path, status, body.message]).toEqual([
        method,
        path,
        400,
        expect.stringContaining('"colour"'),
      ]);
    }
  }
});

test('a page takes any parameter', async () => {
  expect((await world.anyone.get('/?utm_source=mail')).status).toBe(200);
});
