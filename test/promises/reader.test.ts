import { describe, expect, test } from '@jest/globals';
import { MINUTE, SECOND } from '@mannerly/platform';
import { brokenPromises, peak } from '@mannerly/simweb';
import { useWorld } from './world.ts';

const world = useWorld({ allBots: true });

const FEEDS = ['trams', 'buses'];
const ENTRIES = [1, 2, 3, 4];

/** One slow host with two feeds, each of which is a source of its own and has several new entries. */
async function twoFeeds() {
  const site = await world.site({ latencyMs: 50 });

  for (const feed of FEEDS) {
    const items = ENTRIES.map(
      (n) =>
        `<item><title>Works ${n} for ${feed}</title><link>${site.url}/notices/${feed}-${n}</link></item>`,
    );

    site.set(`/${feed}.xml`, `<rss version="2.0"><channel><title>T</title>${items.join('')}</channel></rss>`);
    for (const n of ENTRIES) site.set(`/notices/${feed}-${n}`, `<article>Line ${n} is diverted.</article>`);
  }
  await world.apply({
    notices: FEEDS.map((id) => ({ id, operator: id, feed: `${site.url}/${id}.xml`, body: 'article' })),
  });

  return site;
}

describe('two feeds on one host', () => {
  test('18. are read one request at a time, with their entries’ pages', async () => {
    const site = await twoFeeds();

    await world.pass(MINUTE);

    expect(site.log.filter(({ path }) => path.startsWith('/notices/'))).toHaveLength(8);
    expect(peak(site.log)).toBe(1);
  });

  test.each(FEEDS)('are both left alone after a 429 on that of the %s', async (feed) => {
    const site = await twoFeeds();
    await world.pass(0);
    site.fault(`/${feed}.xml`, { status: 429, times: 1 });

    await world.pass(3 * MINUTE - SECOND);
    const before = site.log.length;
    expect(site.log.at(-1)!.status).toBe(429);

    await world.pass(2 * MINUTE);
    expect(new Set(site.log.slice(before).map(({ path }) => path))).toEqual(
      new Set(['/trams.xml', '/buses.xml']),
    );
    expect(brokenPromises(site.log, { backOffMs: 2 * MINUTE })).toEqual([]);
  });
});
