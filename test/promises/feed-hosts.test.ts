import { expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { forgetIdleHosts } from '@mannerly/fetcher';
import { gaps } from '@mannerly/simweb';
import { listHosts } from '@mannerly/sources';
import { paths, useWorld, visitsTo } from './world.ts';

const world = useWorld();

async function storeWithFeed(onOwnHost: boolean) {
  const [shop, bucket] = [await world.site(), await world.site()];
  const host = onOwnHost ? shop : bucket;
  host.set('/feed.csv', {
    type: 'text/csv',
    body: `id,title,price,link\n1,Kettle,10.00 EUR,${shop.url}/kettle\n`,
  });
  await world.apply({ stores: [{ id: 'shop', url: shop.url, catalog: `${host.url}/feed.csv` }] });

  return host;
}

test.each([401, 403])('a product feed on a bucket whose robots.txt answers %i is read', async (status) => {
  (await storeWithFeed(false)).fault('/robots.txt', { status });
  await world.pass(MINUTE);

  expect(await world.offers()).toMatchObject([{ name: 'Kettle' }]);
});

test.each([
  ['on the store’s own host', true, 403],
  ['on a bucket', false, 429],
])('a feed %s is not asked for when robots.txt refuses', async (_, onOwnHost, status) => {
  const host = await storeWithFeed(onOwnHost);
  host.fault('/robots.txt', { status });
  await world.pass(59 * MINUTE);

  expect(paths(host)).toEqual(['/robots.txt']);
  expect((await world.status()).state).toBe('closed');
});

test('a 403 for the feed itself backs that feed off for an hour, and longer each time', async () => {
  const bucket = await storeWithFeed(false);
  bucket.fault('/feed.csv', { status: 403 });
  await world.pass(4 * HOUR);

  expect(gaps(visitsTo(bucket, '/feed.csv'))).toEqual([HOUR, 2 * HOUR]);
});

test('stopping a feed’s host stops its store and hides its offers', async () => {
  const bucket = await storeWithFeed(false);
  await world.pass(MINUTE);
  await world.ownerAsks(bucket, { action: 'stop' });

  expect((await world.status()).state).toBe('stopped');
  expect(await world.offers()).toEqual([]);
});

test('a stopped shop is still stopped, and still listed, once the scheduler has cleared idle hosts away', async () => {
  const shop = await world.store();
  await world.pass(MINUTE);
  await world.ownerAsks(shop, { action: 'stop' });
  await world.pass(DAY);
  await forgetIdleHosts(world.platform().db, world.now());

  expect((await world.status()).state).toBe('stopped');
  expect(await listHosts(world.platform().db, { part: '', limit: 10 }, world.now())).toMatchObject([
    { host: shop.host, stopped: true },
  ]);
});
