import { MINUTE, SECOND, after, systemClock } from '@mannerly/platform';
import { type CrawlProgress, crawlProgress, crawlWork } from '@mannerly/products';
import { type Platform, createTicker, startTurns } from '@mannerly/polling';
import { MultiBar, Presets } from 'cli-progress';
import { openOwnQueue } from './own-queue.ts';

const GLANCE_MS = 100;
/** A longer Crawl-delay is left to `start`, which can wait. */
const LONGEST_WAIT_MS = MINUTE + SECOND;

/**
 * Crawls these stores until nothing is due or each has had its share of visits, and answers with the visits
 * made. It has a queue of its own, so that it takes no other store's turn; leases keep it in step with any
 * fleet that is running.
 */
export async function crawlWhatIsDue(
  platform: Platform,
  ids: string[],
  { limit, stopping }: { limit: number; stopping: AbortSignal },
): Promise<Map<string, number>> {
  const { clock } = platform;
  const atStart = new Map((await crawlProgress(platform, ids, limit)).map((store) => [store.id, store]));
  const visitsOf = (store: CrawlProgress) => store.visits - atStart.get(store.id)!.visits;
  const unfinished = new Set([...atStart.values()].map((store) => store.host));

  function isFinished(store: CrawlProgress): boolean {
    if (store.closed || visitsOf(store) >= limit) return true;

    const worthWaitingMs = store.workDue ? LONGEST_WAIT_MS : 0;
    return store.idleUntil !== null && store.idleUntil > after(clock.now(), worthWaitingMs);
  }

  const { name: queue, remove: removeQueue } = await openOwnQueue(platform);
  const work = crawlWork(platform, (store) => (atStart.get(store.id)?.visits ?? 0) + limit);
  const worker = startTurns(platform, 'crawl', work, { queue, wanted: (host) => unfinished.has(host) });
  const tick = createTicker(platform, { kind: 'crawl', queue, hosts: () => [...unfinished] });

  const display = new MultiBar(
    { format: '{bar} {value}/{total} pages  {id}', barsize: 30, clearOnComplete: true },
    Presets.shades_classic,
  );
  const bar = display.create(1, 0, { id: 'reading sitemaps' });

  try {
    while (unfinished.size > 0 && !stopping.aborted) {
      await tick();
      await systemClock.sleep(GLANCE_MS, stopping);

      const stores = await crawlProgress(platform, ids, limit);
      for (const store of stores.filter(isFinished)) unfinished.delete(store.host);

      const sum = (count: (store: CrawlProgress) => number) =>
        stores.reduce((total, store) => total + count(store), 0);
      const total = sum((store) => Math.min(limit, visitsOf(store) + store.pagesDue));
      if (total === 0) continue;

      bar.setTotal(total);
      bar.update(sum(visitsOf), {
        id: unfinished.size === 1 ? [...unfinished][0] : `${unfinished.size} stores`,
      });
    }
  } finally {
    display.stop();
    await worker.stop();
    await removeQueue();
  }

  return new Map((await crawlProgress(platform, ids, limit)).map((store) => [store.id, visitsOf(store)]));
}
