import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import type { Site } from '@mannerly/simweb';
import { useWorld } from '../promises/world.ts';

// The crawler's side of this is in ../promises/bad-sites.test.ts, and the push worker's in its channels' tests.
const world = useWorld({ allBots: true });

const feedLinking = (link: string) => ({
  type: 'application/rss+xml',
  body: `<rss version="2.0"><channel><title>T</title><item><title>Detour</title><link>${link}</link></item></channel></rss>`,
});

function notices(site: Site, link: string) {
  site.set('/source', feedLinking(link));

  return { operator: 'City', feed: `${site.url}/source`, body: 'main' };
}

function redirecting(site: Site, to: string, path = '/source'): string {
  site.fault(path, { redirect: to });

  return site.url + path;
}

test.each<[string, string, (site: Site, url: string) => object]>([
  ["a notice's link", 'notices', notices],
  [
    "a redirect from a notice's page",
    'notices',
    (site, url) => notices(site, redirecting(site, url, '/entry')),
  ],
  [
    'a redirect from a notice feed',
    'notices',
    (site, url) => ({ operator: 'City', feed: redirecting(site, url) }),
  ],
  ['a redirect from a list', 'notices', (site, url) => ({ operator: 'City', page: redirecting(site, url) })],
  [
    'a redirect from a catalog',
    'stores',
    (site, url) => ({ url: site.url, catalog: redirecting(site, url) }),
  ],
  [
    'a redirect from a schedule',
    'transit',
    (site, url) => ({ operator: 'City', schedule: redirecting(site, url) }),
  ],
  [
    'a redirect from a realtime feed',
    'transit',
    (site, url) => ({ operator: 'City', realtime: redirecting(site, url) }),
  ],
])('%s does not reach a private address, however it is spelt', async (_, section, lead) => {
  const inner = await world.site({ content: () => 'private' });

  for (const host of ['127.0.0.1', 'localhost', 'inner.test', '2130706433', '[::ffff:127.0.0.1]']) {
    const site = await world.site();
    const id = `site-${site.port}`;

    await world.apply({ [section]: [{ id, ...lead(site, `http://${host}:${inner.port}/inside`) }] });
    await world.pass(MINUTE / 2);

    const [{ problem }] = await world
      .platform()
      .db.query(sql`SELECT problem FROM feeds WHERE source_id = ${id}`);
    expect(problem).toMatch(/private address/);
  }

  expect(inner.log).toEqual([]);
});

test.each([
  [5, 'changed'],
  [6, 'failed'],
])('a feed behind %i redirects is %s', async (hops, outcome) => {
  const site = await world.site();
  for (let hop = 0; hop < hops; hop++) site.fault(`/${hop}`, { redirect: `/${hop + 1}` });
  site.set(`/${hops}`, feedLinking('/entry'));

  await world.apply({ notices: [{ id: 'city', operator: 'City', feed: `${site.url}/0` }] });
  await world.pass(0);

  expect((await world.status()).feeds).toMatchObject([{ outcome }]);
});
