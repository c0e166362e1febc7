import type { Queryable } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import type { StoreHabits } from '@mannerly/page-reader';
import { matchesPathPattern } from '@mannerly/robots';
import type { Source } from '@mannerly/polling';
import { isOffLimits } from '../crawl/off-limits.ts';
import type { Tallies } from '../crawl/tallies.ts';
import type { StoreEntry } from './entry.ts';

export interface StoreState {
  discoverAt: Date;
  problem: string | null;
  visits: number;
  msPerPage: number | null;
  lastVisitAt: Date | null;
  lastProductAt: Date | null;
  failuresInARow: number;
  unreadInARow: number;
  lastmodHits: number;
  lastmodMisses: number;
  habits: StoreHabits;
  tallies: Tallies;
}

export type Store = Source<StoreEntry> & StoreState;

/** The stores at these hosts, whether crawled or read from a catalog. */
export async function storesAt(db: Queryable, hosts: string[]): Promise<Store[]> {
  const sources = await db.prisma.source.findMany({
    where: { host: { in: hosts }, kind: 'store' },
    include: { store: true },
    orderBy: { id: 'asc' },
  });

  return sources.map(
    ({ store, ...source }) => ({ ...source, ...store, visits: Number(store?.visits) }) as unknown as Store,
  );
}

/** Of the stores at one host, that whose catalog stands in for crawling it. */
export const fedStoreAmong = (stores: Store[]) =>
  stores.find(({ config, pausedBy }) => config.catalog && !pausedBy);

/** Of the stores at one host, that which is crawled, paused or not. There is none where a catalog is supplied. */
export function crawledStoreAmong(stores: Store[]): Store | undefined {
  return fedStoreAmong(stores) ? undefined : stores.find(({ config }) => !config.catalog);
}

const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|pdf|zip|gz|mp[34]|webm|css|js|json|xml|txt|docx?|xlsx?)$/i;

/** Whether a URL could be one of this store's own product pages. A redirect is not held to `include`. */
export function pageFilter({ host, config }: Pick<Source<StoreEntry>, 'host' | 'config'>) {
  const isIncluded = config.include?.length ? matchesPathPattern(config.include) : () => true;
  const isExcluded = config.exclude?.length ? matchesPathPattern(config.exclude) : () => false;

  function mayEnter(url: URL): boolean {
    const isHome = url.pathname === '/' && !url.search;

    return (
      hostOf(url) === host &&
      !isHome &&
      !NOT_A_PAGE.test(url.pathname) &&
      !isOffLimits(url) &&
      !isExcluded(url)
    );
  }

  return { mayEnter, mayVisit: (url: URL) => mayEnter(url) && isIncluded(url) };
}
