import { sql } from '@mannerly/db';
import { createTicker } from '@mannerly/polling';
import { inSlices } from './in-slices.ts';
import { type Template, addShops, crawled, realTemplates, repeating, startShops } from './real-shops.ts';
import { type Rig, withRig } from './rig.ts';
import { type Section, figure, note } from './row.ts';

const URLS_EACH = 1000;
const LIVE = { stores: 20, pagesEach: 200 };

/** Stores that have been crawled before. They are never asked anything. */
async function fill({ platform: { db } }: Rig, stores: number): Promise<void> {
  const later = sql`now() + interval '1 day'`;

  await db.query(sql`
    WITH filler AS (SELECT 'filler-' || n AS id, 'filler-' || n || '.invalid' AS host FROM generate_series(1, ${stores}) AS n),
    sources AS (
      INSERT INTO sources (id, kind, name, host, config, origin)
      SELECT id, 'store', id, host, jsonb_build_object('id', id, 'url', 'https://' || host), 'api' FROM filler),
    stores AS (INSERT INTO stores (source_id, discover_at) SELECT id, ${later} FROM filler),
    feeds AS (
      INSERT INTO feeds (source_id, role, url, host, kind, due_at)
      SELECT id, 'sitemap', 'https://' || host || '/sitemap.xml', host, 'crawl', ${later} FROM filler)
    INSERT INTO lanes (host, kind, due_at) SELECT host, 'crawl', now() FROM filler`);

  await inSlices(stores, 100, (from, size) =>
    db.transaction(async (tx) => {
      // The same rows, without a look-up for each one's foreign keys.
      await tx.query(sql`SET LOCAL session_replication_role = replica`);
      await tx.query(sql`
        WITH pages AS (
          INSERT INTO pages (source_id, url, due_at, visited_at, interval_s, outcome, etag, body_hash)
          SELECT source_id, 'https://' || host || '/products/item-' || n, ${later}, now(), 21600, 'product', md5(n::text), md5(host)
          FROM feeds, generate_series(1, ${URLS_EACH}) AS n WHERE id > ${from} AND id <= ${from + size}
          RETURNING id, source_id)
        INSERT INTO listings (feed_id, page_id) SELECT feeds.id, pages.id FROM pages JOIN feeds USING (source_id)`);
    }),
  );

  await db.query(sql`VACUUM ANALYZE`);
  await db.query(sql`CHECKPOINT`);
}

async function atSize(templates: Template[], stores: number) {
  note(`filling ${stores * URLS_EACH} URLs`);
  const shops = await startShops({ ...LIVE, page: repeating(templates) });

  return withRig(async (rig) => {
    const { db, queues } = rig.platform;
    await fill(rig, stores);

    // Every store is due and no worker runs: the worst case for a tick and for Redis. A new ticker remembers nothing.
    const emptyBytes = rig.redisBytes();
    let slowestTickMs = 0;
    for (let n = 0; n < 20; n++) {
      const startedAt = performance.now();
      await createTicker(rig.platform)();
      slowestTickMs = Math.max(slowestTickMs, performance.now() - startedAt);
    }
    const redisKb = (rig.redisBytes() - emptyBytes) / 1024;

    await db.query(sql`UPDATE lanes SET due_at = now() + interval '1 day'`);
    await queues.queue('crawl-turns').obliterate({ force: true });
    await rig.run('scheduler');
    await rig.run('product-worker');

    const { cpuMs } = await rig.measure(() =>
      addShops(rig, shops).then(() => crawled(rig, shops, shops.urls.length)),
    );

    return { slowestTickMs, redisKb, msPerPage: cpuMs / shops.urls.length };
  }).finally(() => shops.close());
}

/** Ten million URLs over 10,000 stores, beside a tenth of that. */
export const manyUrls: Section = async (folder) => {
  const templates = realTemplates(folder);
  const [small, large] = [await atSize(templates, 1000), await atSize(templates, 10_000)];

  return [
    {
      work: '10 million URLs: the slowest of 20 ticks, all stores due',
      ours: figure(large.slowestTickMs, 'ms'),
      beside: `1 million: ${figure(small.slowestTickMs, 'ms')}`,
      target: 'Under 100 ms',
      met: large.slowestTickMs < 100,
    },
    {
      work: '10 million URLs: CPU for a first visit',
      ours: figure(large.msPerPage, 'ms'),
      beside: `1 million: ${figure(small.msPerPage, 'ms')}`,
      target: 'Within 20%',
      met: large.msPerPage <= 1.2 * small.msPerPage,
    },
    {
      work: '10 million URLs: Redis memory, all stores due',
      ours: figure(large.redisKb, 'KB'),
      beside: `1 million: ${figure(small.redisKb, 'KB')}`,
      target: 'Follows stores, not URLs',
      met: large.redisKb <= 10 * small.redisKb,
    },
  ];
};
