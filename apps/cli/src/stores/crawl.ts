import { InputError } from '@mannerly/platform';
import { counted } from '@mannerly/text';
import { hostOf } from '@mannerly/fetcher';
import { finishMatching, storeKind, storeToCrawl, storedOffers } from '@mannerly/products';
import { type SourceStatus, sourceStatuses } from '@mannerly/sources';
import { isUrl } from '../input.ts';
import { print, say } from '../output.ts';
import { shutdownSignal } from '../running/shutdown.ts';
import { withPlatform } from '../with-platform.ts';
import { crawlWhatIsDue } from './crawl-run.ts';

export interface CrawlOptions {
  concurrency?: number;
  limit: number;
  contact?: string;
}

function storeAddress(typed: string): URL {
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:\d+)?(\/|$)/.test(typed);
  const url = URL.parse(typed.includes('://') ? typed : `${isLocal ? 'http' : 'https'}://${typed}`);
  if (!url || !isUrl(url.href))
    throw new InputError(`"${typed}" is not a shop’s address. Write it like https://www.shop.example.`);

  return url;
}

function summary({ id, stuck, details, nextVisitAt }: SourceStatus, visits: number, offers: number): string {
  const done = `${id}: ${counted(visits, 'page')} visited, ${counted(offers, 'offer')} stored`;

  if (stuck) return `${done}; ${stuck}`;
  if (details.due)
    return `${done}; ${counted(Number(details.due), 'page')} still due, for another run or \`mannerly start\``;

  return visits === 0 && nextVisitAt ? `${done}; nothing is due before ${nextVisitAt.toISOString()}` : done;
}

export async function crawl(typed: string[], { concurrency, limit, contact }: CrawlOptions): Promise<void> {
  const stopping = shutdownSignal();
  const urls = new Map(typed.map(storeAddress).map((url) => [hostOf(url), url]));

  await withPlatform(
    async (platform) => {
      const { db, clock } = platform;
      const stores = [];
      for (const url of urls.values()) stores.push(await storeToCrawl(platform, url, concurrency));

      const ids = stores.map((store) => store.id);
      const visits = await crawlWhatIsDue(platform, ids, { limit, stopping });
      await finishMatching(db, clock.now(), stopping);
      const offers = new Map<string, number>();

      async function* allOffers() {
        for (const source of ids) {
          for await (const batch of storedOffers(db, { source })) {
            offers.set(source, (offers.get(source) ?? 0) + batch.length);
            yield batch;
          }
        }
      }
      if (!stopping.aborted)
        await print(allOffers(), { columns: ['source', 'name', 'price', 'currency', 'availability', 'url'] });

      const statuses = await sourceStatuses(db, { kinds: [storeKind], ids, now: clock.now() });
      const offersOf = (status: SourceStatus) => offers.get(status.id) ?? Number(status.details.offers ?? 0);
      for (const status of statuses) say(summary(status, visits.get(status.id) ?? 0, offersOf(status)));

      const wasRead = (status: SourceStatus) =>
        offersOf(status) > 0 && (!status.stuck || visits.get(status.id));
      if (stopping.aborted) process.exitCode = 130;
      else if (!statuses.some(wasRead)) process.exitCode = 1;
    },
    {
      MANNERLY_LOG_LEVEL: process.env.MANNERLY_LOG_LEVEL || 'error',
      ...(contact && { MANNERLY_CONTACT: contact }),
    },
  );
}
