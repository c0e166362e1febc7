import { type Queryable, sql } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import { matchesPathPattern } from '@mannerly/robots';
import type { Source } from '@mannerly/polling';
import { isOffLimits } from '../crawl/off-limits.ts';
import type { StoreEntry } from './entry.ts';

export interface StoreState {
  discoverAt: Date;
  problem: string | null;
  visits: number;
  msPerPage: number | null;
  lastVisitAt: Date | null;
  lastProductAt: Date | null;
  goneInARow: number;
  failuresInARow: number;
  unreadInARow: number;
  lastmodHits: number;
  lastmodMisses: number;
}

export type Store = Source<StoreEntry> & StoreState;

/** The store that is crawled at a host, paused or not. There is at most one, and none where a catalog is supplied. */
export async function crawledStoreAt(db: Queryable, host: string): Promise<Store | null> {
  const [store] = await db.query<Store>(sql`
    SELECT * FROM sources JOIN stores ON source_id = id
    WHERE host = ${host} AND config -> 'catalog' IS NULL AND NOT EXISTS (
      SELECT FROM sources WHERE host = ${host} AND config -> 'catalog' IS NOT NULL AND paused_by IS NULL)`);

  return store ?? null;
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
