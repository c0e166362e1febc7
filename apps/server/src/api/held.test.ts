import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { testDatabase, testPlatform } from '@mannerly/testing';
import { emptyNoticeBoard } from '../../test/emptied-board.ts';
import { testServer } from '../../test/server.ts';

let database, platform, server;

beforeAll(async () => {
  await emptyNoticeBoard((database = await testDatabase()));
  server = await testServer((platform = await testPlatform(database)));
});
afterAll(() => Promise.all([server.close(), platform.close()]).then(() => database.close()));

test('the admin sees a held change, refuses it, and then accepts it', async () => {
  const { admin, anyone } = server;
  const decide = (decision, id = 'city') => admin.post(`/api/v1/sources/${id}/held`, { decision });
  const active = async () => (await anyone.get('/api/v1/notices?status=active')).body.notices.length;

  expect((await admin.get('/api/v1/sources')).body.sources).toMatchObject([
    { state: 'held', held: [{ reason: expect.stringContaining('8'), refused: false }] },
  ]);
  expect((await decide('refuse')).body).toMatchObject({ state: 'held', held: [{ refused: true }] });
  expect(await active()).toBe(8);

  expect((await decide('accept')).body).toMatchObject({ state: 'ok', held: [] });
  expect(await active()).toBe(0);
  expect([(await decide('accept')).status, (await decide('accept', 'nobody')).status]).toEqual([400, 404]);
});
