import { CONDUCT, InputError, after } from '@mannerly/platform';
import { type Turn, hostOf } from '@mannerly/fetcher';
import { type Platform, gapEnd, noteSingleRead, waitForLane } from '@mannerly/polling';
import type { Offer } from '@mannerly/page-reader/offer';
import { type Explanation, explainPage } from '@mannerly/page-reader';
import { readSitemap, sitemapRank } from '../sitemap/index.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { pageFilter } from '../shops/store.ts';
import { isConsentPage } from './consent.ts';
import { namedSitemaps, usualSitemaps } from './discovery.ts';
import { PAGE_LIMITS, SITEMAP_DOWNLOAD } from './limits.ts';
import { isOffLimits } from './off-limits.ts';
import { mayBeSitemap } from './sitemap-poller.ts';

export interface StorePreview {
  crawlDelayMs: number;
  /** The first sitemap that lists pages the crawler may visit, and how many. */
  sitemap: string;
  pages: number;
  /** From the first product page among them. */
  offers: Offer[];
  problem: string | null;
  /** What the reader weighed on that page, or else on the first that was read. */
  explanation: Explanation | null;
}

/** A person is waiting, and a Crawl-delay stands between any two requests. */
const MOST_SITEMAPS = 6;
const MOST_PAGES = 3;
const LONGEST_CRAWL_DELAY_MS = 10_000;

interface Looking {
  platform: Platform;
  turn: Turn;
  entry: StoreEntry;
  filter: ReturnType<typeof pageFilter>;
}

async function firstListing(
  { turn, entry, filter }: Looking,
  roots: string[],
  allows: (url: URL) => boolean,
) {
  const waiting = [...roots];
  const tried = new Set<string>();
  let problem: string | undefined;

  while (waiting.length > 0 && tried.size < MOST_SITEMAPS) {
    const sitemap = waiting.shift()!;
    if (tried.has(sitemap) || isOffLimits(new URL(sitemap))) continue;
    tried.add(sitemap);

    const fetched = await turn.get(new URL(sitemap), {
      ...SITEMAP_DOWNLOAD,
      typedUrl: entry.url,
      patient: true,
      follow: mayBeSitemap,
    });
    if (fetched.kind !== 'changed') {
      problem ??= `${sitemap}: ${'problem' in fetched ? fetched.problem : 'it sent no body'}`;
      continue;
    }

    const children: string[] = [];
    const pages: string[] = [];

    try {
      const { body, url, contentType } = fetched;
      for await (const listed of readSitemap(body, { url: url.href, contentType })) {
        const address = new URL(listed.url);
        if (listed.kind === 'sitemap') children.push(listed.url);
        else if (filter.mayVisit(address) && allows(address)) pages.push(listed.url);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem ??= `${sitemap}: ${error.message}`;
    } finally {
      await fetched.body.close();
    }

    if (pages.length > 0) return { sitemap, pages };
    waiting.unshift(...likeliestFirst(children).slice(0, MOST_SITEMAPS));
  }

  throw new InputError(
    `No sitemap lists a page that the crawler may visit${problem ? ` (${problem})` : ''}.`,
  );
}

function likeliestFirst(sitemaps: string[]): string[] {
  return sitemaps.toSorted((a, b) => sitemapRank(a) - sitemapRank(b));
}

async function firstOffers({ platform, turn, entry, filter }: Looking, pages: string[]) {
  const { db, clock } = platform;
  const problems: string[] = [];
  let explanation: Explanation | null = null;

  // From the end, because a sitemap that lists everything tends to start with what is no product.
  for (const page of pages.toReversed()) {
    if (problems.length >= MOST_PAGES) break;
    if (await gapEnd(db, page, clock.now())) continue;

    const fetched = await turn.get(new URL(page), {
      ...PAGE_LIMITS,
      typedUrl: entry.url,
      patient: true,
      follow: (to) => filter.mayEnter(to) && !isConsentPage(to),
      beforeSend: () => noteSingleRead(db, page, after(clock.now(), CONDUCT.products.revisit.soonest)),
    });
    if (fetched.kind !== 'changed') {
      problems.push(`${page}: ${'problem' in fetched ? fetched.problem : 'it sent no body'}`);
      continue;
    }

    const { selectors, currency } = entry;
    const { body, url, contentType } = fetched;
    const reading = explainPage({
      bytes: await body.bytes(),
      url: url.href,
      contentType,
      selectors,
      currency,
    });
    if (reading.kind === 'product')
      return { offers: reading.offers, problem: null, explanation: reading.explanation };

    explanation ??= reading.explanation;
    problems.push(`${page}: ${reading.reason}`);
  }

  return { offers: [], problem: problems[0] ?? 'Every listed page was read only just now.', explanation };
}

/** Goes the crawler's way into a store that is not stored yet, as far as one product page, and keeps nothing. */
export async function previewStore(platform: Platform, entry: StoreEntry): Promise<StorePreview> {
  const host = hostOf(entry.url);
  // That includes a store that supplies a catalog, whose pages are never visited.
  const stored = await platform.db.prisma.source.findFirst({
    where: { host, kind: 'store' },
    select: { id: true },
  });
  if (stored) throw new InputError(`That store is already stored, as "${stored.id}".`);

  const turn = await waitForLane(platform, host, 'crawl');
  const looking = { platform, turn, entry, filter: pageFilter({ host, config: entry }) };

  turn.keepOutOf(isOffLimits);

  try {
    const { origin } = new URL(entry.url);
    const robots = await turn.robots(origin, entry.url);
    if (robots.kind !== 'robots') throw new InputError(`${host}: ${robots.problem}`);

    const { rules } = robots;
    if (rules.crawlDelayMs > LONGEST_CRAWL_DELAY_MS) {
      throw new InputError(
        `${host} asks for ${rules.crawlDelayMs / 1000} seconds between requests, which is too long for a preview. It can still be added.`,
      );
    }

    const roots = [...likeliestFirst(namedSitemaps(entry, rules.sitemaps)), ...usualSitemaps(entry)];
    const { sitemap, pages } = await firstListing(looking, roots, (url) => rules.allows(url));

    return {
      crawlDelayMs: rules.crawlDelayMs,
      sitemap,
      pages: pages.length,
      ...(await firstOffers(looking, pages)),
    };
  } finally {
    await turn.end();
  }
}
