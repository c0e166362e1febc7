// A preview is a visit like any other. This file keeps the crawler's gaps around it, and stores what it read.
import { CONDUCT, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { type Turn, hostOf } from '@mannerly/fetcher';
import {
  type Copies,
  type Feed,
  type Platform,
  type Source,
  gapEnd,
  noteSingleRead,
  pollFeed,
  revealSecrets,
  waitForLane,
} from '@mannerly/polling';
import { catalogPoller } from '../catalog/poller.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { type Store, crawledStoreAmong, pageFilter, storesAt } from '../shops/store.ts';
import { pageWithOffer } from '../storage/pages.ts';
import { crawlBatch } from './batch.ts';
import { readerOf } from './visit.ts';

const GAP_MS = CONDUCT.products.revisit.soonest;

/** The stored pages at this address or leading to it, with or without `www.` and over HTTP or HTTPS. */
async function pagesAt(db: Queryable, sourceId: string | undefined, address: string) {
  const rest = address.replace(/^https?:\/\/(www\.)?/, '');
  const url = { in: ['https://', 'https://www.', 'http://', 'http://www.'].map((start) => start + rest) };
  if (!sourceId) return [];

  const leading = await db.prisma.redirect.findMany({ where: { sourceId, url }, select: { pageId: true } });

  return db.prisma.page.findMany({
    where: { OR: [{ sourceId, url }, { id: { in: leading.map(({ pageId }) => pageId) } }] },
    select: { id: true, url: true, visitedAt: true },
  });
}

/** Whether the crawler or a preview has been to this page too lately for another visit. */
export async function isResting(db: Queryable, sourceId: string | undefined, url: string, now: Date) {
  const pages = await pagesAt(db, sourceId, url);

  return (
    pages.some(({ visitedAt }) => visitedAt && after(visitedAt, GAP_MS) > now) ||
    (await gapEnd(db, url, now)) !== null
  );
}

/** Call it before the request leaves. */
export async function notePreviewVisit(db: Queryable, sourceId: string | undefined, url: string, now: Date) {
  const until = after(now, GAP_MS);
  const pages = await pagesAt(db, sourceId, url);

  for (const address of new Set([url, ...pages.map((page) => page.url)]))
    await noteSingleRead(db, address, until);
  await db.prisma.page.updateMany({
    where: { id: { in: pages.map(({ id }) => id) }, dueAt: { lt: until } },
    data: { dueAt: until },
  });
}

async function storePages(
  platform: Platform,
  turn: Turn,
  store: Store,
  urls: string[],
  copies: Copies,
): Promise<void> {
  const { db, clock } = platform;
  const sourceId = store.id;
  const pages = [];

  for (const url of urls) {
    const dueAt = await gapEnd(db, url, clock.now());
    const copy = copies.find(url);
    if (!dueAt || !copy) continue;

    if ((await pagesAt(db, sourceId, url)).length === 0)
      await db.prisma.page.create({ data: { sourceId, url, dueAt } });

    // The same bytes must not count as a second read that agrees with the first.
    const page = await pageWithOffer(db, sourceId, url);
    if (page && (page.readWith !== readerOf(store) || page.visitedAt! < copy.askedAt)) pages.push(page);
  }

  if (pages.length > 0) await crawlBatch(platform, turn, store, pages, Infinity);
}

async function inTurn(platform: Platform, host: string, copies: Copies, work: (turn: Turn) => Promise<void>) {
  const turn = await waitForLane(platform, host, 'crawl');

  await work(copies.replaying(turn)).finally(() => turn.end());
}

async function keepPages(platform: Platform, source: Source<StoreEntry>, copies: Copies): Promise<void> {
  const { mayVisit } = pageFilter(source);
  // Where a page redirects, the crawler must see that for itself.
  const urls = copies.urls().filter((url) => mayVisit(new URL(url)) && copies.find(url)?.url.href === url);
  if (urls.length === 0) return;

  await inTurn(platform, source.host, copies, async (turn) => {
    const store = crawledStoreAmong(await storesAt(platform.db, [source.host]));
    if (store?.id === source.id) await storePages(platform, turn, store, urls, copies);
  });
}

async function keepCatalog(platform: Platform, source: Source<StoreEntry>, copies: Copies): Promise<void> {
  const find = () =>
    platform.db.prisma.feed.findFirst({ where: { sourceId: source.id, role: 'catalog', active: true } });
  const written = (await find())?.url;
  const url = written && revealSecrets(written, {}, platform.settings.env).url;
  if (!url || !copies.find(url.href)) return;

  await inTurn(platform, hostOf(url), copies, async (turn) => {
    const feed = (await find()) as Feed | null;
    if (feed && feed.bodyHash === null) await pollFeed(platform, turn, catalogPoller, feed, source);
  });
}

/** Stores what previews have read of a store that has just been added or changed. It asks the site nothing. */
export function keepPreviewed(platform: Platform, source: Source<StoreEntry>, copies: Copies): Promise<void> {
  return (source.config.catalog ? keepCatalog : keepPages)(platform, source, copies);
}
