import { afterAll, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { adminToken } from '@mannerly/server/token';
import { testDatabase, testPlatform } from '@mannerly/testing';
import { showNewToken } from './token.ts';

let database;

beforeAll(async () => (database = await testDatabase()));
beforeEach(() => database.reset());
afterAll(() => database.close());

test.each([
  ['development', false, 1],
  ['production', true, 1],
  ['production', false, 0],
])('in %s, with a terminal: %s, two starts show the token %i time(s)', async (NODE_ENV, isTTY, times) => {
  const platform = await testPlatform(database, { NODE_ENV });
  const wasTTY = process.stderr.isTTY;
  const written = jest.spyOn(process.stderr, 'write').mockReturnValue(true);

  process.stderr.isTTY = isTTY;
  await showNewToken(platform);
  await showNewToken(platform);
  const said = written.mock.calls.join('');
  written.mockRestore();
  process.stderr.isTTY = wasTTY;

  expect(said.split((await adminToken(platform)).value).length - 1).toBe(times);
  await platform.close();
});
