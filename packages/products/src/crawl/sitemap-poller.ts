import { CONDUCT, DAY, InputError, MINUTE, after } from '@mannerly/platform';
import type { Prisma, Queryable } from '@mannerly/db';
import { InterruptedError, hostOf } from '@mannerly/fetcher';
import type { Poller } from '@mannerly/polling';
import { readSitemap } from '../sitemap/index.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { type Store, pageFilter } from '../shops/store.ts';
import { type ListedPage, dropOthers, listPages } from '../storage/listings.ts';
import { isConsentPage } from './consent.ts';
import { SITEMAP_DOWNLOAD } from './limits.ts';
import { isOffLimits, mayBeVariant } from './off-limits.ts';
import { isLastmodHonest } from './revisit.ts';

export interface SitemapState {
  /** The sitemaps that it names, if it is an index. */
  children: string[];
  /** How many pages it lists, whether or not they may be visited. */
  listed: number;
  /** A host other than the store's on which it lists pages. */
  otherHost: string | null;
  /** How many of its pages are on other hosts. */
  elsewhere?: number;
  /** Pages that are left alone as filters, though each might as well be one colour or size of a product. */
  likeFilters?: { count: number; example: string };
}

export async function storedSitemaps(db: Queryable, where: Prisma.FeedWhereInput) {
  const feeds = await db.prisma.feed.findMany({
    where: { ...where, role: 'sitemap' },
    select: {
      sourceId: true,
      url: true,
      outcome: true,
      problem: true,
      state: true,
      polledAt: true,
      dueAt: true,
      failures: true,
    },
    orderBy: { id: 'asc' },
  });

  return feeds.map((feed) => ({ ...feed, state: feed.state as SitemapState | null }));
}

export const MOST_SITEMAPS_PER_STORE = 10_000;
/** Small enough that the embedded database is never held for long. */
const PAGES_PER_WRITE = 2000;
const LONGEST_URL = 2048;
/** The rank of sitemaps of posts and categories. */
const UNLIKELY_SITEMAP = 2;

/** Shops send unknown addresses to their home page, which is no sitemap. */
export const mayBeSitemap = (to: URL) =>
  !isOffLimits(to) && !isConsentPage(to) && to.pathname + to.search !== '/';

export function sitemapPoller(store: Store): Poller<StoreEntry, SitemapState> {
  /** By feed, the sitemaps that an index has named so far in this read. */
  const named = new Map<number, string[]>();

  return {
    version: 1,
    limits: SITEMAP_DOWNLOAD,
    gapMs: MINUTE,
    everyMs: () => CONDUCT.products.sitemapsEvery,
    backOff: { first: 10 * MINUTE, longest: CONDUCT.products.sitemapsEvery },
    unconditionalEveryMs: 7 * DAY,
    mayTryEarly: true,
    optional: true,
    discovered: () => ({ typedUrl: store.config.url, follow: mayBeSitemap }),

    async read({ feed, turn, now }, { body, url, contentType }) {
      const { mayVisit } = pageFilter(store);
      const rank = feed.rank >= UNLIKELY_SITEMAP ? 1 : 0;
      const listing = {
        sourceId: store.id,
        feedId: feed.id,
        rank,
        trustsLastmod: isLastmodHonest(store),
        now,
      };
      // A lastmod that is simply the time of asking, or later, says nothing.
      const believableUntil = after(now, -MINUTE);

      const state: SitemapState = { children: [], listed: 0, otherHost: null };
      const pending = new Map<string, ListedPage>();
      const pageIds: number[] = [];
      named.set(feed.id, state.children);

      async function flush() {
        if (pending.size === 0) return;
        if (turn.interrupted.aborted) throw new InterruptedError('A sitemap was handed back half read.');

        pageIds.push(...(await turn.commit((tx) => listPages(tx, listing, [...pending.values()]))));
        pending.clear();
      }

      try {
        for await (const entry of readSitemap(body, { url: url.href, contentType })) {
          const address = new URL(entry.url);
          address.hash = address.username = address.password = '';
          if (address.href.length > LONGEST_URL) continue;

          if (entry.kind === 'sitemap') {
            if (state.children.length < MOST_SITEMAPS_PER_STORE) state.children.push(address.href);
            continue;
          }

          state.listed += 1;
          if (!mayVisit(address)) {
            if (hostOf(address) !== store.host) {
              state.otherHost ??= address.origin;
              state.elsewhere = (state.elsewhere ?? 0) + 1;
            } else if (mayBeVariant(address))
              (state.likeFilters ??= { count: 0, example: address.href }).count++;
            continue;
          }

          const lastmod =
            entry.lastmod && entry.lastmod < believableUntil && +entry.lastmod > 0 ? entry.lastmod : null;
          pending.set(address.pathname + address.search, { url: address.href, lastmod });
          if (pending.size >= PAGES_PER_WRITE) await flush();
        }
      } finally {
        // A sitemap that breaks off still listed the pages before the break.
        await flush();
      }

      const isEmpty = state.listed + state.children.length === 0;
      if (isEmpty && (feed.state?.listed || feed.state?.children.length))
        throw new InputError('it has come back empty');

      return { state, store: (tx) => dropOthers(tx, feed.id, pageIds) };
    },

    // An index that breaks off adds the sitemaps before the break, and takes none away.
    async failed({ feed }) {
      const found = named.get(feed.id);
      if (!found?.length) return {};

      const children = [...new Set([...(feed.state?.children ?? []), ...found])].slice(
        0,
        MOST_SITEMAPS_PER_STORE,
      );

      return { state: { listed: 0, otherHost: null, ...feed.state, children } };
    },
  };
}
