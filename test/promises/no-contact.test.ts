import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import ipaddr from 'ipaddr.js';
import { useWorld } from './world.ts';

// No test may contact a public host, so here the test's own loopback shop passes for one.
beforeAll(() => jest.spyOn(ipaddr.IPv4.prototype, 'range').mockReturnValue('unicast'));
afterAll(() => jest.restoreAllMocks());

const world = useWorld({ allBots: true });

test.each(['127.0.0.1', 'shop.test'])(
  '1. with no contact set, a public host such as %s is asked nothing until one is',
  async (name) => {
    const shop = await world.shop();
    await world.restart({ MANNERLY_CONTACT: '' });
    await world.apply({ stores: [{ id: 'shop', url: `http://${name}:${shop.port}` }] });
    await world.pass(60_000);

    expect(shop.log).toEqual([]);
    expect((await world.status()).stuck).toContain('set MANNERLY_CONTACT');

    await world.restart();
    await world.pass(60_000);
    expect(await world.offers()).toHaveLength(3);
  },
);

test.each([
  ['notices', 'feed', '/feed.xml'],
  ['transit', 'schedule', '/gtfs.zip'],
  ['transit', 'realtime', '/vehicles.pb'],
])('1. the same holds under %s, for a %s address', async (section, key, path) => {
  const site = await world.site();
  await world.restart({ MANNERLY_CONTACT: '' });
  await world.apply({ [section]: [{ id: 'city', operator: 'City', [key]: site.url + path }] });
  await world.pass(60_000);

  expect(site.log).toEqual([]);
  expect((await world.status()).stuck).toContain('set MANNERLY_CONTACT');

  await world.restart();
  await world.pass(60_000);
  expect(site.log.map((request) => request.path)).toContain(path);
});
