import { gzipSync } from 'node:zlib';
import { sql } from '@mannerly/db';
import { runPeer, runScrapy } from './peer.ts';
import {
  addShops,
  crawled,
  etagOf,
  makeDue,
  pageOf,
  priceOf,
  realTemplates,
  startShops,
} from './real-shops.ts';
import { type Rig, withRig } from './rig.ts';
import { type Row, type Section, figure, note } from './row.ts';

const STORES = 20;
const PAGES_EACH = Number(process.env.BENCH_PAGES_EACH ?? 200);
const PAGES = STORES * PAGES_EACH;

interface PeerCrawl {
  pages: number;
  cpuMs: number;
  peakMb: number;
}

type Usage = Awaited<ReturnType<Rig['measure']>>;

function perPage({ cpuMs, parts }: Usage): string {
  const shares = Object.entries(parts).map(([name, ms]) => `${name} ${(ms / PAGES).toFixed(2)}`);

  return `${figure(cpuMs / PAGES, 'ms')} CPU a page (${shares.join(', ')})`;
}

function against(
  work: string,
  ours: Usage,
  peer: { name: string; cpuMs: number },
  goal: { times: number; words: string },
): Row {
  const times = ours.cpuMs / peer.cpuMs;

  return {
    work,
    ours: perPage(ours),
    beside: `${peer.name}: ${figure(peer.cpuMs / PAGES, 'ms')}`,
    target: `${goal.words} (it is ${times < 1 ? `1/${figure(1 / times)}` : `${figure(times)} times`})`,
    met: times <= goal.times,
  };
}

function besideScrapy(ours: Usage, scrapy: (PeerCrawl & { version: string }) | null): Row {
  const row = { work: 'The same, beside Scrapy', ours: `${figure(ours.cpuMs / PAGES, 'ms')} CPU a page` };
  if (!scrapy) return { ...row, beside: 'Not measured: there is no `scrapy` on the PATH' };

  const cpuMs = scrapy.cpuMs / scrapy.pages;
  const times = figure(cpuMs / (ours.cpuMs / PAGES));

  return {
    ...row,
    beside: `Scrapy ${scrapy.version}: ${figure(cpuMs, 'ms')} (${times} times ours), ${figure(scrapy.peakMb, 'MB')}`,
  };
}

/** First visits, revisits of changed bytes and revisits answered 304, beside Crawlee, Scrapy and got on the same URLs. */
export const crawl: Section = async (folder) => {
  const templates = realTemplates(folder);
  const indexes = Array.from({ length: PAGES }, (_, index) => index);
  const templateOf = (index: number) => templates[index % templates.length]!;
  const nOf = (index: number) => Math.floor(index / templates.length);

  const meanKb = templates.reduce((sum, { text }) => sum + text.length, 0) / templates.length / 1024;
  note(`${PAGES} URLs from ${templates.length} real pages of ${figure(meanKb, 'KB')} on average`);

  let load = 0;
  let bodies: Buffer[] = [];
  const render = (next: number) => {
    load = next;
    bodies = indexes.map((index) => gzipSync(pageOf(templateOf(index), nOf(index), load), { level: 4 }));
  };

  const shops = await startShops({
    stores: STORES,
    pagesEach: PAGES_EACH,
    page: (store, item) => ({ gzipped: bodies[item * STORES + store]!, etag: etagOf(load) }),
  });
  const urls = indexes.map(
    (index) => `${shops.sites[index % STORES]!.url}/item/${Math.floor(index / STORES)}`,
  );

  const ours = await withRig(async (rig) => {
    await rig.run('scheduler');
    const worker = await rig.run('product-worker');

    async function round(begin: () => Promise<unknown>) {
      const served = shops.served();

      return rig.measure(() => begin().then(() => crawled(rig, shops, served + PAGES)));
    }

    render(1);
    const first = await round(() => addShops(rig, shops));
    render(2);
    const revisit = await round(await makeDue(rig, shops));
    const notModified = await round(await makeDue(rig, shops));

    const stored = await rig.platform.db.query<{ url: string; prices: string[] }>(sql`
      SELECT pages.url, array_agg(price::text) AS prices FROM pages JOIN offers ON page_id = pages.id GROUP BY 1`);
    const pricesAt = new Map(stored.map(({ url, prices }) => [url, prices.map(Number)]));
    const right = indexes.filter((index) =>
      pricesAt.get(urls[index]!)?.includes(priceOf(templateOf(index), nOf(index))),
    );

    return { first, revisit, notModified, right: right.length, peakMb: worker.peakMb() };
  });

  const concurrency = 2 * STORES;
  const crawlee = await runPeer<PeerCrawl>('crawlee', 'crawl.js', { urls, concurrency });
  const scrapy = await runScrapy<PeerCrawl & { version: string }>({ urls, concurrency });
  const got = await runPeer<{ cpuMs: number }>('got', 'revalidate.js', {
    urls,
    concurrency,
    etag: etagOf(load),
  });
  await shops.close();

  const peer = { name: 'Crawlee', cpuMs: (crawlee.cpuMs / crawlee.pages) * PAGES };

  return [
    against('First visit, read and stored', ours.first, peer, { times: 1 / 6, words: 'A sixth' }),
    besideScrapy(ours.first, scrapy),
    against('Revisit: other bytes, same product', ours.revisit, peer, {
      times: 1 / 15,
      words: 'A fifteenth',
    }),
    against(
      'Revisit answered 304',
      ours.notModified,
      { name: 'got alone', ...got },
      { times: 3, words: 'Within 3 times' },
    ),
    {
      work: 'A worker’s peak memory',
      ours: figure(ours.peakMb, 'MB'),
      beside: `Crawlee: ${figure(crawlee.peakMb, 'MB')}`,
      target: 'Under 300 MB',
      met: ours.peakMb < 300,
    },
    { work: 'URLs stored with their own price', ours: `${ours.right} of ${PAGES}` },
  ];
};
