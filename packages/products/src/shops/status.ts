import { CONDUCT, HOUR, groupBy, latest } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import type { Source } from '@mannerly/polling';
import type { StatusDetails } from '@mannerly/sources';
import { counted } from '@mannerly/text';
import { NOT_STORED } from '../crawl/batch.ts';
import { storedSitemaps } from '../crawl/sitemap-poller.ts';
import { hasStoppedReading, whyUnread } from '../crawl/unreadable.ts';
import { type PageCount, countOffers, countPages } from '../storage/store-rows.ts';
import type { StoreEntry } from './entry.ts';
import { type Store, fedStoreAmong, storesAt } from './store.ts';

type Sitemap = Awaited<ReturnType<typeof storedSitemaps>>[number];

type Facts = Store & { offers: number; unsure: number; fedAs: string | undefined };

function filterWarning(sitemaps: Sitemap[]): string | null {
  const found = sitemaps.flatMap((sitemap) => sitemap.state?.likeFilters ?? []);
  const count = found.reduce((sum, each) => sum + each.count, 0);
  if (count === 0) return null;

  return `it skips ${counted(count, 'listed page')} that cannot be told from filter pages, such as ${found[0]!.example}; if they are products, ask the shop to list them without the query, or for a feed`;
}

function whyNoPages(store: Facts, sitemaps: Sitemap[]): string | null {
  if (store.problem) return store.problem;
  if (sitemaps.length === 0 || sitemaps.some((sitemap) => !sitemap.polledAt)) return null;

  const listing = sitemaps.filter((sitemap) => sitemap.state?.listed);
  const elsewhere = listing.find((sitemap) => sitemap.state?.otherHost)?.state?.otherHost;
  const failed = sitemaps.filter((sitemap) => sitemap.problem);

  if (elsewhere)
    return `its sitemaps list pages on ${elsewhere}, not on this host; make that the store’s address`;
  if (listing.length > 0)
    return (
      filterWarning(sitemaps) ??
      'its sitemaps list no page that the crawler may visit; check include and exclude'
    );
  if (failed.length === 0) return 'its sitemaps list no pages';
  if (failed.every((sitemap) => sitemap.outcome === 'disallowed'))
    return `${failed[0]!.problem}: ${failed[0]!.url}`;

  const telling = failed.find((sitemap) => sitemap.outcome !== 'gone') ?? failed[0]!;

  return `no sitemap could be read (${telling.url}: ${telling.problem})`;
}

function whyNoOffers(counts: PageCount[]): string | null {
  const [commonest] = counts.filter((count) => count.outcome).toSorted((a, b) => b.pages - a.pages);
  if (!commonest) return null;

  const pages = counted(commonest.pages, 'page');

  return commonest.outcome === 'not-product'
    ? `no product data on the ${pages} read`
    : `${commonest.problem ?? commonest.outcome} (${pages})`;
}

/** Where the shop seems to be now: its sitemaps list pages only there, or its product pages lead there. */
function newAddress(store: Facts, counts: PageCount[], sitemaps: Sitemap[]): string | null {
  const listing = sitemaps.flatMap(({ state }) => (state?.listed ? state : []));
  if (listing.length > 0 && listing.every(({ listed, elsewhere }) => elsewhere === listed))
    return listing[0]!.otherHost;

  const [gone, products] = ['gone', 'product'].map((kind) => counts.find(({ outcome }) => outcome === kind));
  const isMost = store.tallies.gone?.state === 'held' || (gone?.pages ?? 0) > (products?.pages ?? 0);
  const target = /^redirected to (https?:\/\/[^/]+)/.exec(gone?.problem ?? '')?.[1];

  return isMost && target && hostOf(target) !== store.host ? target : null;
}

function howToMove({ id, origin }: Facts, address: string): string {
  const step = origin === 'file' ? 'make that its url in sources.yaml' : `\`mannerly move ${id} ${address}\``;

  return `it seems to have moved to ${address}; follow it there to keep its history (${step})`;
}

function isUnread({ outcome, outdated }: PageCount): boolean {
  return !outcome || (outcome === 'not-product' && outdated > 0);
}

/** Pages that may yet give an offer, and that promise 12 keeps us from for now. */
function whyWaiting(counts: PageCount[]): string | null {
  const unread = counts.filter(isUnread);
  if (unread.length === 0 || unread.some(({ overdue }) => overdue > 0)) return null;

  const pages = unread.reduce((sum, count) => sum + count.outdated, 0);
  const from = new Date(Math.min(...unread.map(({ dueAt }) => +dueAt)));

  return `no page is visited twice in ${CONDUCT.products.revisit.soonest / HOUR} hours, so ${counted(pages, 'page')} will be read from ${from.toISOString()}`;
}

function statusOf(store: Facts, counts: PageCount[], sitemaps: Sitemap[]): StatusDetails {
  const total = (pick: (count: PageCount) => number) => counts.reduce((sum, count) => sum + pick(count), 0);
  const pages = total((count) => count.pages);
  const visited = total((count) => (count.outcome ? count.pages : 0));
  const products = total((count) => (count.outcome === 'product' ? count.pages : 0));

  const consents = total((count) => (count.outcome === 'consent' ? count.pages : 0));
  const unstored = total((count) => count.unstored);

  const cycleMs = store.msPerPage === null ? null : store.msPerPage * (products + pages - visited);
  const isBehind = cycleMs !== null && cycleMs > CONDUCT.products.revisit.latest;
  const unread = sitemaps.find((sitemap) => sitemap.problem && sitemap.outcome !== 'gone');

  const [lastSitemapAt] = sitemaps.flatMap((sitemap) => sitemap.polledAt ?? []).toSorted((a, b) => +b - +a);
  const dueTimes = [
    store.discoverAt,
    ...[...counts.filter((count) => count.outcome !== 'disallowed'), ...sitemaps].map((row) => row.dueAt),
  ];

  const warnings = [
    isBehind &&
      `within its limits a full cycle takes ${Math.round(cycleMs / HOUR)} hours, so prices are older than a day`,
    unread && pages > 0 && `${unread.url}: ${unread.problem}`,
    consents > 0 && products > 0 && `${counted(consents, 'page')}: ${whyUnread(true)}`,
    unstored > 0 && `${counted(unstored, 'page')}: ${NOT_STORED}`,
    store.unsure > 0 &&
      `the price of ${counted(store.unsure, 'offer')} is unsure and not shown; preview the store to see why (\`mannerly inspect page URL --explain\`)`,
    pages > 0 && filterWarning(sitemaps),
  ];

  const movedTo = newAddress(store, counts, sitemaps);

  const waitsFor = products === 0 ? whyWaiting(counts) : null;
  // While half of its pages have yet to be read under these settings, the rest say little of the store.
  const isTooEarly = total((count) => (isUnread(count) ? count.outdated : 0)) * 2 >= pages;

  function stuck() {
    if (store.fedAs) return `it is not crawled while "${store.fedAs}" reads its catalog`;
    if (movedTo) return howToMove(store, movedTo);
    if (store.tallies.gone?.state === 'held')
      return 'most of its product pages are gone at once, which looks like an outage; its offers are kept';
    if (hasStoppedReading(store.unreadInARow)) return whyUnread(consents > 0);
    if (pages === 0) return whyNoPages(store, sitemaps);

    return products === 0 && !isTooEarly ? whyNoOffers(counts) : null;
  }

  return {
    lastResult:
      visited > 0 ? `${counted(store.offers, 'offer')} from ${counted(products, 'product page')}` : null,
    lastVisitAt: lastSitemapAt ? latest(lastSitemapAt, store.lastVisitAt) : store.lastVisitAt,
    nextVisitAt: dueTimes.reduce((first, time) => (time < first ? time : first)),
    coverage: pages > 0 ? visited / pages : null,
    cycleSeconds: cycleMs === null ? null : Math.ceil(cycleMs / 1000),
    stuck: stuck(),
    waitsFor,
    warning: warnings.filter(Boolean).join('; ') || null,
    details: {
      ...(movedTo && { movedTo }),
      offers: store.offers,
      unsure: store.unsure,
      pages,
      visited,
      due: total((count) => count.overdue),
      sitemaps: sitemaps.filter((sitemap) => sitemap.state).length,
      outcomes: Object.fromEntries(
        counts.flatMap((count) => (count.outcome ? [[count.outcome, count.pages]] : [])),
      ),
    },
  };
}

export async function storeStatuses(
  db: Queryable,
  sources: Source<StoreEntry>[],
  now: Date,
): Promise<Map<string, StatusDetails>> {
  const crawled = sources.filter((source) => !source.config.catalog);
  const ids = crawled.map((source) => source.id);
  const hosts = crawled.map((source) => source.host);

  const storesOf = groupBy(await storesAt(db, hosts), (store) => store.host);
  const offersOf = await countOffers(db, ids);
  const countsOf = groupBy(await countPages(db, ids, NOT_STORED, now), (row) => row.sourceId);
  const sitemapsOf = groupBy(
    await storedSitemaps(db, { sourceId: { in: ids }, active: true }),
    (row) => row.sourceId,
  );

  return new Map(
    crawled.flatMap(({ id, host }) => {
      const stores = storesOf.get(host) ?? [];
      const store = stores.find((each) => each.id === id);
      if (!store) return [];

      const facts = { ...store, offers: 0, unsure: 0, ...offersOf.get(id), fedAs: fedStoreAmong(stores)?.id };

      return [[id, statusOf(facts, countsOf.get(id) ?? [], sitemapsOf.get(id) ?? [])]];
    }),
  );
}
