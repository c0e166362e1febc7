// What one greedy client, or one large import, does to everyone else under `mannerly start` on the embedded database.
import { createWriteStream, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { type Env, SECOND } from '@mannerly/platform';
import { startSite } from '@mannerly/simweb';
import { TEST_CONTACT, endProcess, freePort, runCli, startCli, waitFor } from '@mannerly/testing';
import got from 'got';
import { LARGE } from './installation/size.ts';
import { scheduleOf } from './installation/transit.ts';
import { catalogOf, chance, good } from './made-up-goods.ts';
import { runPeer } from './peer.ts';
import { realTemplates, repeating, startShops } from './real-shops.ts';
import { type Row, type Section, figure, note, percentile } from './row.ts';

const IMPORTED = Number(process.env.BENCH_OFFERS ?? 1_000_000) / 2;
const SEARCHED = Math.min(20_000, IMPORTED / 5);
const MEASURED_MS = Number(process.env.BENCH_SECONDS ?? 40) * SECOND;
const SEARCH_EVERY_MS = 200;
const AT_A_TIME = 50;

/** The values of `limit` that each flood goes through. */
const FLOODS: Record<string, number[]> = {
  '`/stops?limit=2000`': [2000],
  'the same with another `limit` each time': Array.from({ length: 500 }, (_, n) => 2000 - n),
};

const manualStore = (id: string) => ({ id, url: `https://${id}.example`, catalog: 'manual' });

async function mannerly(env: Env, ...args: string[]): Promise<void> {
  const { code, stderr } = await runCli(args, env);
  if (code !== 0) throw new Error(stderr);
}

/** Default settings, with these sources and one more store whose offers are there to be searched. */
async function whileRunning<T>(
  sources: { stores: object[]; transit?: object[] },
  use: (api: string, env: Env) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const env = {
    MANNERLY_DATA_DIR: folder,
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_WORK_SECONDS_PER_MINUTE: undefined,
    PORT: String(await freePort()),
  };
  const stores = [manualStore('shop-0'), ...sources.stores];

  writeFileSync(join(folder, 'sources.yaml'), JSON.stringify({ ...sources, stores }));
  await pipeline(catalogOf(0, SEARCHED), createWriteStream(join(folder, 'searched.xml')));
  await mannerly(env, 'apply', 'sources.yaml');
  await mannerly(env, 'import-catalog', 'shop-0', 'searched.xml');
  const { child, output } = startCli(['start'], env);

  try {
    await waitFor(() => output.stderr.includes('"running"'));

    return await use(`http://127.0.0.1:${env.PORT}/api/v1`, env);
  } finally {
    await endProcess(child, 'SIGTERM');
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Visitors with addresses of their own arrive on time until `work` ends, however long the one before has to wait. */
async function searchesDuring(api: string, work: Promise<unknown>): Promise<number[]> {
  const ended = work.then(() => true);
  const times: Promise<number>[] = [];

  async function search(n: number): Promise<number> {
    const { brand, words } = good(Math.floor(chance(n, 50) * SEARCHED));
    const startedAt = performance.now();
    const { body } = await got(`${api}/products`, {
      searchParams: { q: `${brand} ${words[0]} ${words[1]}` },
      localAddress: `127.0.0.${2 + (n % 200)}`,
      retry: { limit: 0 },
    });
    if (!body.includes('"id":')) throw new Error(`A search found nothing: ${body}`);

    return performance.now() - startedAt;
  }

  do {
    times.push(search(times.length));
    // A failure is thrown below.
    times.at(-1)!.catch(() => {});
  } while (!(await Promise.race([ended, delay(SEARCH_EVERY_MS, false)])));

  return Promise.all(times);
}

const spread = (times: number[]) =>
  `${figure(percentile(times, 0.95), 'ms')} (median ${figure(percentile(times, 0.5))}, slowest ${figure(percentile(times, 1))})`;

function searchRow(work: string, times: number[], quiet: number[]): Row {
  return {
    work: `${work}, 95th percentile`,
    ours: spread(times),
    beside: `Without it: ${spread(quiet)}`,
    target: 'Under 100 ms',
    met: percentile(times, 0.95) < 100,
  };
}

/** Gives the answers that the greedy client gets a second. */
async function flood(api: string, limits: number[]): Promise<number> {
  const urls = limits.map((limit) => `${api}/stops?limit=${limit}`);
  const input = { urls, atATime: AT_A_TIME, forMs: MEASURED_MS };

  return (await runPeer<{ perSecond: number }>('greedy-client', 'flood.js', input)).perSecond;
}

export const greedyClient: Section = async (folder) => {
  const page = repeating(realTemplates(folder));
  const shops = await startShops({ stores: 10, pagesEach: 3000, latencyMs: 300, page });
  const archive = scheduleOf({ ...LARGE, tripsPerLine: 2 });
  const buses = await startSite({
    content: ({ pathname }) => (pathname === '/gtfs.zip' ? { body: archive, type: 'application/zip' } : null),
  });
  const sources = {
    stores: shops.sites.map(({ url, port }) => ({ id: `shop-${port}`, url })),
    transit: [{ id: 'buses', operator: 'Buses', schedule: `${buses.url}/gtfs.zip` }],
  };

  return whileRunning(sources, async (api) => {
    async function during<T>(work: Promise<T>) {
      const [served, startedAt] = [shops.served(), performance.now()];
      const times = await searchesDuring(api, work);

      return { times, pages: ((shops.served() - served) / (performance.now() - startedAt)) * SECOND };
    }

    await waitFor(async () => (await got(`${api}/stops?limit=1`).text()).includes('"id":'));
    await during(delay(MEASURED_MS / 2));
    let before = await during(delay(MEASURED_MS));
    const rows: Row[] = [];

    for (const [name, limits] of Object.entries(FLOODS)) {
      const flooding = flood(api, limits);
      const { times, pages } = await during(flooding);

      // The crawl slows as its few products gather offers, so a flood is compared with the time on both sides of it.
      const after = await during(delay(MEASURED_MS));
      const quiet = { pages: (before.pages + after.pages) / 2, times: [...before.times, ...after.times] };

      rows.push(
        {
          work: `The crawl while one client asks for ${name}, ${AT_A_TIME} at a time`,
          ours: `${figure(pages)} pages a second; the client gets ${figure(await flooding)} answers a second`,
          beside: `Without it: ${figure(before.pages)} before, ${figure(after.pages)} after`,
          target: 'Keeps 80%',
          met: pages >= 0.8 * quiet.pages,
        },
        searchRow('… others’ searches meanwhile', times, quiet.times),
      );
      before = after;
    }

    return rows;
  }).finally(() => Promise.all([shops.close(), buses.close()]));
};

export const searchDuringImport: Section = () =>
  whileRunning({ stores: [manualStore('shop-1')] }, async (api, env) => {
    await pipeline(catalogOf(1, IMPORTED), createWriteStream(join(env.MANNERLY_DATA_DIR!, 'large.xml')));
    await searchesDuring(api, delay(MEASURED_MS / 8));
    const quiet = await searchesDuring(api, delay(MEASURED_MS / 4));

    note(`importing ${IMPORTED} offers`);
    const startedAt = performance.now();
    const times = await searchesDuring(api, mannerly(env, 'import-catalog', 'shop-1', 'large.xml'));
    const took = figure((performance.now() - startedAt) / SECOND, 's');

    return [
      searchRow(`Search during an embedded import of ${figure(IMPORTED)} offers (${took})`, times, quiet),
    ];
  });
