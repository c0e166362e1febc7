import { SECOND, after, latest } from '@mannerly/platform';
import type { Prisma, Queryable } from '@mannerly/db';
import type { Closure, Turn } from '@mannerly/fetcher';
import { type Platform, type Work, noteHealth, pollDueFeeds } from '@mannerly/polling';
import { pollCatalogs } from '../catalog/poller.ts';
import { type Store, crawledStoreAmong, storesAt } from '../shops/store.ts';
import { forgetUnlisted } from '../storage/listings.ts';
import { type DuePage, duePages, nextDueAt } from '../storage/pages.ts';
import { REST, concurrencyOf, crawlBatch, isSiteFailing } from './batch.ts';
import { discoverSitemaps } from './discovery.ts';
import { weighDroppedPages } from './dropped-pages.ts';
import { isOffLimits } from './off-limits.ts';
import { sitemapPoller } from './sitemap-poller.ts';

/** The most that a crash can repeat. */
export const PAGES_PER_BATCH = 32;

const RESTS_BEFORE_BLIND = 3;

/**
 * When a turn that starts now gives its worker to the next store. Turns of one length would stay in step, and leave
 * the worker idle while they all wait for the database or for robots.txt.
 */
const turnDeadline = () => performance.now() + (2 + 3 * Math.random()) * SECOND;

async function reportIfBlind({ clock }: Platform, turn: Turn, store: Store, closure: Closure): Promise<void> {
  if (closure.strikes >= RESTS_BEFORE_BLIND)
    await turn.commit((tx) => noteHealth(tx, store.id, closure.reason, clock.now()));
}

async function hasSitemap(db: Queryable, { id }: Store, where: Prisma.FeedWhereInput): Promise<boolean> {
  const sitemaps = { ...where, sourceId: id, role: 'sitemap', active: true };

  return (await db.prisma.feed.findFirst({ where: sitemaps, select: { id: true } })) !== null;
}

/** While sitemaps are still to be read, a page may be between two of them, and likelier pages may be to come. */
const needsNoSitemap = (page: DuePage) => page.listed && page.rank < 1;

/**
 * Sitemaps and pages take turns, or under a long Crawl-delay the sitemaps would use up every day.
 * A sitemap that was refused also lets the pages go first that were waiting before it.
 */
async function havePagesNext({ db, clock }: Platform, store: Store): Promise<boolean> {
  const [first] = (await duePages(db, store.id, clock.now(), 1)).filter(needsNoSitemap);
  if (!first) return false;

  return hasSitemap(db, store, {
    OR: [
      { polledAt: { gt: store.lastVisitAt ?? new Date(0) } },
      { outcome: 'refused', dueAt: { gt: first.dueAt!, lte: clock.now() } },
    ],
  });
}

async function readSitemaps(
  platform: Platform,
  turn: Turn,
  store: Store,
): Promise<{ unread: boolean; notBefore?: Date }> {
  const { db, clock } = platform;
  const isAnyDue = () => hasSitemap(db, store, { dueAt: { lte: clock.now() } });
  if (store.discoverAt > clock.now() && !(await isAnyDue())) return { unread: false };
  if (await havePagesNext(platform, store)) return { unread: true };

  const obstacle = await discoverSitemaps(platform, turn, store);
  if (obstacle) {
    if (isSiteFailing(obstacle)) await turn.backOff(obstacle.problem, REST);

    // Sitemaps that are due would otherwise bring the next turn at once, to meet the same obstacle.
    const until = 'until' in obstacle ? obstacle.until : null;
    return { unread: true, notBefore: until ?? after(clock.now(), REST.first) };
  }

  // Left due, so that the children of an index are found even if this worker dies just after reading it.
  await db.prisma.store.updateMany({ where: { sourceId: store.id }, data: { discoverAt: clock.now() } });
  await pollDueFeeds(platform, turn, { sitemap: sitemapPoller(store) }, concurrencyOf(store));
  await discoverSitemaps(platform, turn, store);

  const unread = await isAnyDue();
  // Under the lease, so that no sitemap can be listing a page while it is forgotten.
  if (!unread) {
    await turn.commit(async (tx) => {
      await weighDroppedPages(tx, store, clock.now());
      await forgetUnlisted(tx, store.id, clock.now());
    });
  }

  return { unread };
}

/**
 * A lost worker may have been refused. Its batch goes before any sitemap, and the fetcher sends the first page alone,
 * so a store that is refusing sees nothing but that one repeat.
 */
async function lostBatch(
  { db, clock }: Platform,
  turn: Turn,
  store: Store,
  limit: number,
): Promise<DuePage[]> {
  const lostAt = turn.lostAt();

  // Pages that have come due since would stand ahead of it, unless it began after that worker's last sign of life.
  for (const time of lostAt && limit > 0 ? [lostAt, clock.now()] : []) {
    const pages = (await duePages(db, store.id, time, limit)).filter(({ listed }) => listed);
    if (pages.length > 0) return pages;
  }

  return [];
}

async function crawlStore(platform: Platform, turn: Turn, first: Store, lastVisit: number): Promise<Date> {
  const { db, clock } = platform;
  let store = first;
  let notBefore: Date | undefined;
  const batchSize = () => Math.min(PAGES_PER_BATCH, lastVisit - store.visits);

  const lost = await lostBatch(platform, turn, store, batchSize());
  if (lost.length > 0) ({ store, notBefore } = await crawlBatch(platform, turn, store, lost, turnDeadline()));

  const sitemaps = notBefore ? { unread: true, notBefore } : await readSitemaps(platform, turn, store);
  const deadline = turnDeadline();
  notBefore = sitemaps.notBefore;

  while (!notBefore && store.visits < lastVisit && performance.now() < deadline && !(await turn.obstacle())) {
    const due = await duePages(db, store.id, clock.now(), batchSize());
    const pages = sitemaps.unread ? due.filter(needsNoSitemap) : due;
    if (pages.length === 0) break;

    const batch = await crawlBatch(platform, turn, store, pages, deadline);
    ({ store, notBefore } = batch);
    if (due.length < PAGES_PER_BATCH && batch.visited === due.length) break;
  }

  const closure = turn.closure();
  if (closure) await reportIfBlind(platform, turn, store, closure);

  return latest(await nextDueAt(db, store.id), notBefore);
}

/** A crawl lane's turn. `lastVisit` stops a store once its count of visits has reached a figure. */
export function crawlWork(platform: Platform, lastVisit: (store: Store) => number = () => Infinity): Work {
  return async (turn) => {
    const nextCatalog = await pollCatalogs(platform, turn);
    const store = crawledStoreAmong(await storesAt(platform.db, [turn.host]));
    if (!store || store.pausedBy) return nextCatalog;

    turn.keepOutOf(isOffLimits);
    const nextPage = await crawlStore(platform, turn, store, lastVisit(store));

    return nextCatalog && nextCatalog < nextPage ? nextCatalog : nextPage;
  };
}
