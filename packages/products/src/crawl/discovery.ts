import { CONDUCT, MINUTE, after } from '@mannerly/platform';
import type { NotRead, Turn } from '@mannerly/fetcher';
import { type Feed, type Platform, setFeeds } from '@mannerly/polling';
import { sitemapRank } from '../sitemap/index.ts';
import type { StoreEntry } from '../shops/entry.ts';
import type { Store } from '../shops/store.ts';
import { dropUnnamedSitemaps } from '../storage/listings.ts';
import { isOffLimits } from './off-limits.ts';
import { MOST_SITEMAPS_PER_STORE, type SitemapState, storedSitemaps } from './sitemap-poller.ts';

/** Tried one after another, and only when no sitemap that is named works. */
const AT_THE_ROOT = [
  '/sitemap.xml',
  '/sitemap_index.xml',
  '/wp-sitemap.xml',
  '/sitemap.xml.gz',
  '/sitemap.txt',
];
const DEEPEST_INDEX = 5;

type Known = Pick<Feed<SitemapState>, 'url' | 'state' | 'polledAt' | 'failures'>;

/** Those in the store's settings, or else those in its robots.txt. */
export function namedSitemaps(entry: StoreEntry, inRobots: string[]): string[] {
  return (entry.sitemaps?.length ? entry.sitemaps : inRobots).flatMap((written) => {
    const url = URL.parse(written, new URL(entry.url).origin);

    return url && /^https?:$/.test(url.protocol) && url.href.length <= 2048
      ? url.origin + url.pathname + url.search
      : [];
  });
}

/** A store whose settings name its sitemaps is searched for no others. */
export function usualSitemaps({ url, sitemaps }: StoreEntry): string[] {
  return sitemaps?.length ? [] : AT_THE_ROOT.map((path) => new URL(url).origin + path);
}

/** The sitemaps to keep polling, each with its rank, given what those already polled turned out to be. */
function reachableSitemaps(named: string[], usual: string[], known: Map<string, Known>): Map<string, number> {
  const isDead = (url: string) => (known.get(url)?.failures ?? 0) > 0 && !known.get(url)?.state;
  const roots = [...named];

  for (const url of usual) {
    if (roots.every(isDead)) roots.push(url);
  }

  const ranks = new Map<string, number>();
  let level = roots.map((url) => ({ url, parentRank: 1 }));

  for (let depth = 0; depth <= DEEPEST_INDEX; depth++) {
    level = level.flatMap(({ url, parentRank }) => {
      if (ranks.has(url) || ranks.size >= MOST_SITEMAPS_PER_STORE || isOffLimits(new URL(url))) return [];

      const own = sitemapRank(url);
      const rank = own === 1 ? parentRank : own;
      ranks.set(url, rank);

      return (known.get(url)?.state?.children ?? []).map((child) => ({ url: child, parentRank: rank }));
    });
  }

  return ranks;
}

/** Brings the store's list of sitemaps up to date. Answers with the obstacle if robots.txt could not be had. */
export async function discoverSitemaps(
  { db, clock }: Platform,
  turn: Turn,
  store: Store,
): Promise<NotRead | null> {
  const where = { sourceId: store.id };
  const { origin } = new URL(store.config.url);
  const robots = await turn.robots(origin, store.config.url);

  if (robots.kind !== 'robots') {
    const problem = robots.kind === 'deferred' ? store.problem : robots.problem;
    const retryAt = after(clock.now(), robots.kind === 'deferred' ? MINUTE / 6 : MINUTE);
    await db.prisma.store.updateMany({ where, data: { problem, discoverAt: retryAt } });

    return robots;
  }

  const named = namedSitemaps(store.config, robots.rules.sitemaps);
  const rows = await storedSitemaps(db, where);
  const known = new Map(rows.map((row) => [row.url, row]));
  const wanted = [...reachableSitemaps(named, usualSitemaps(store.config), known)];

  const feeds = wanted.map(([url, rank]) => ({
    role: 'sitemap',
    url,
    kind: 'crawl' as const,
    host: store.host,
    rank,
  }));
  const isSettled =
    wanted.every(([url]) => known.get(url)?.polledAt) &&
    wanted.some(([url]) => known.get(url)?.state?.listed);

  await turn.commit(async (tx) => {
    const now = clock.now();

    await setFeeds(tx, [{ sourceId: store.id, roles: ['sitemap'], feeds }], now);
    if (isSettled) await dropUnnamedSitemaps(tx, store.id);
    await tx.prisma.store.updateMany({
      where,
      data: { problem: null, discoverAt: after(now, CONDUCT.products.sitemapsEvery) },
    });
  });

  return null;
}
