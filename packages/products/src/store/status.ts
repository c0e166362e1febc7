import { CONDUCT, HOUR, groupBy, latest } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { Feed, Source } from '@mannerly/polling';
import type { StatusDetails } from '@mannerly/sources';
import { STOPPED_READING, hasStoppedReading } from '../crawl/unreadable.ts';
import { isOutage } from '../crawl/withdrawal.ts';
import type { SitemapState } from '../crawl/sitemap-poller.ts';
import type { StoreEntry } from './entry.ts';
import type { StoreState } from './store.ts';

interface PageCount {
  outcome: string | null;
  pages: number;
  overdue: number;
  problem: string | null;
  dueAt: Date;
}

type Sitemap = Pick<Feed<SitemapState>, 'url' | 'outcome' | 'problem' | 'state' | 'polledAt' | 'dueAt'>;

type Facts = StoreState & { sourceId: string; offers: number; fedAs: string | null };

function whyNoPages(store: Facts, sitemaps: Sitemap[]): string | null {
  if (store.problem) return store.problem;
  if (sitemaps.length === 0 || sitemaps.some((sitemap) => !sitemap.polledAt)) return null;

  const listing = sitemaps.filter((sitemap) => sitemap.state?.listed);
  const elsewhere = listing.find((sitemap) => sitemap.state?.otherHost)?.state?.otherHost;
  const failed = sitemaps.filter((sitemap) => sitemap.problem);

  if (elsewhere)
    return `its sitemaps list pages on ${elsewhere}, not on this host; use that address for the store`;
  if (listing.length > 0)
    return 'its sitemaps list no page that the crawler may visit; check include and exclude';
  if (failed.length === 0) return 'its sitemaps list no pages';
  if (failed.every((sitemap) => sitemap.outcome === 'disallowed'))
    return `${failed[0]!.problem}: ${failed[0]!.url}`;

  const telling = failed.find((sitemap) => sitemap.outcome !== 'gone') ?? failed[0]!;

  return `no sitemap could be read (${telling.url}: ${telling.problem})`;
}

function whyNoOffers(counts: PageCount[]): string | null {
  const [commonest] = counts.filter((count) => count.outcome).toSorted((a, b) => b.pages - a.pages);
  if (!commonest) return null;

  const pages = `${commonest.pages} ${commonest.pages === 1 ? 'page' : 'pages'}`;

  return commonest.outcome === 'not-product'
    ? `no product data on the ${pages} read`
    : `${commonest.problem ?? commonest.outcome} (${pages})`;
}

function statusOf(store: Facts, counts: PageCount[], sitemaps: Sitemap[]): StatusDetails {
  const total = (pick: (count: PageCount) => number) => counts.reduce((sum, count) => sum + pick(count), 0);
  const pages = total((count) => count.pages);
  const visited = total((count) => (count.outcome ? count.pages : 0));
  const products = total((count) => (count.outcome === 'product' ? count.pages : 0));

  const cycleMs = store.msPerPage === null ? null : store.msPerPage * (products + pages - visited);
  const isBehind = cycleMs !== null && cycleMs > CONDUCT.products.revisit.latest;
  const unread = sitemaps.find((sitemap) => sitemap.problem && sitemap.outcome !== 'gone');

  const [lastSitemapAt] = sitemaps.flatMap((sitemap) => sitemap.polledAt ?? []).toSorted((a, b) => +b - +a);
  const dueTimes = [
    store.discoverAt,
    ...[...counts.filter((count) => count.outcome !== 'disallowed'), ...sitemaps].map((row) => row.dueAt),
  ];

  function stuck() {
    if (store.fedAs) return `it is not crawled while "${store.fedAs}" reads its catalog`;
    if (isOutage(store.goneInARow))
      return 'its product pages are all gone at once, which looks like an outage; its offers are kept';
    if (hasStoppedReading(store.unreadInARow)) return STOPPED_READING;
    if (pages === 0) return whyNoPages(store, sitemaps);

    return products === 0 ? whyNoOffers(counts) : null;
  }

  return {
    lastResult: visited > 0 ? `${store.offers} offers from ${products} product pages` : null,
    lastVisitAt: lastSitemapAt ? latest(lastSitemapAt, store.lastVisitAt) : store.lastVisitAt,
    nextVisitAt: dueTimes.reduce((first, time) => (time < first ? time : first)),
    coverage: pages > 0 ? visited / pages : null,
    cycleSeconds: cycleMs === null ? null : Math.ceil(cycleMs / 1000),
    stuck: stuck(),
    warning: isBehind
      ? `within its limits a full cycle takes ${Math.round(cycleMs / HOUR)} hours, so prices are older than a day`
      : unread && pages > 0
        ? `${unread.url}: ${unread.problem}`
        : null,
    details: {
      offers: store.offers,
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
  const ids = sources.filter((source) => !source.config.catalog).map((source) => source.id);

  const stores = await db.query<Facts>(sql`
    SELECT *, (SELECT count(*) FROM offers WHERE source_id = stores.source_id AND withdrawn_at IS NULL) AS offers,
      (SELECT min(fed.id) FROM sources own JOIN sources fed USING (host)
       WHERE own.id = stores.source_id AND fed.config -> 'catalog' IS NOT NULL AND fed.paused_by IS NULL) AS fed_as
    FROM stores WHERE source_id = ANY(${ids})`);
  const counts = await db.query<PageCount & { sourceId: string }>(sql`
    SELECT source_id, outcome, count(*) AS pages, count(*) FILTER (WHERE due_at <= ${now}) AS overdue,
           max(problem) AS problem, min(due_at) AS due_at
    FROM pages WHERE source_id = ANY(${ids}) AND due_at IS NOT NULL GROUP BY source_id, outcome`);
  const sitemaps = await db.query<Sitemap & { sourceId: string }>(sql`
    SELECT source_id, url, outcome, problem, state, polled_at, due_at
    FROM feeds WHERE source_id = ANY(${ids}) AND role = 'sitemap' AND active ORDER BY id`);

  const countsOf = groupBy(counts, (row) => row.sourceId);
  const sitemapsOf = groupBy(sitemaps, (row) => row.sourceId);

  return new Map(
    stores.map((store) => [
      store.sourceId,
      statusOf(store, countsOf.get(store.sourceId) ?? [], sitemapsOf.get(store.sourceId) ?? []),
    ]),
  );
}
