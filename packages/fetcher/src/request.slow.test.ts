import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { startSite } from '@mannerly/simweb';
import { testDatabase, testPlatform } from '@mannerly/testing';

test('restraint that was written long before its request could leave is written again', async () => {
  const [database, site] = await Promise.all([testDatabase(), startSite({ content: () => 'hello' })]);
  const platform = await testPlatform(database);
  const turn = await platform.fetcher.beginTurn(site.host, 'notices');
  const claims = [];

  async function beforeSend() {
    if (claims.push(site.log.length) === 1) await delay(1100);
  }

  const options = { maxBytes: 100, timeoutMs: 20_000, typedUrl: site.url, beforeSend };
  await turn.get(new URL('/feed', site.url), options);
  await turn.end();
  await Promise.all([platform.close(), site.close()]);
  await database.close();

  expect(claims.slice(0, 2)).toEqual([1, 1]);
  expect(site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/feed']);
});
