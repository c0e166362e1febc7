import { isDeepStrictEqual } from 'node:util';
import { CONDUCT, HOUR, InputError } from '@mannerly/platform';
import { type Turn, hostOf } from '@mannerly/fetcher';
import { type Copies, type Platform, waitForLane } from '@mannerly/polling';
import type { Offer } from '@mannerly/page-reader/offer';
import { type Explanation, explainPage } from '@mannerly/page-reader';
import { readSitemap, sitemapRank } from '../sitemap/index.ts';
import type { StoreEntry } from '../shops/entry.ts';
import { type Store, fedStoreAmong, pageFilter, storesAt } from '../shops/store.ts';
import { isConsentPage } from './consent.ts';
import { namedSitemaps, usualSitemaps } from './discovery.ts';
import { PAGE_LIMITS, SITEMAP_DOWNLOAD } from './limits.ts';
import { isOffLimits } from './off-limits.ts';
import { isResting, notePreviewVisit } from './previewed.ts';
import { mayBeSitemap } from './sitemap-poller.ts';

export interface StorePreview {
  crawlDelayMs: number;
  /** The first sitemap that lists pages the crawler may visit, and how many. Null if the stored pages were used. */
  listing: { sitemap: string; pages: number } | null;
  /** From the first product page among them. */
  offers: Offer[];
  problem: string | null;
  /** What the reader weighed on that page, or else on the first that was read. */
  explanation: Explanation | null;
}

/** A person is waiting, and a Crawl-delay stands between any two requests. */
const MOST_SITEMAPS = 6;
const MOST_PAGES = 3;
/** How many listed pages are looked through for one that may be visited now. */
const MOST_CANDIDATES = 200;
/** A preview asks for a sitemap in full, which promise 5 allows only so often. */
const KEEP_SITEMAP_MS = CONDUCT.unconditionalEvery;
const LONGEST_CRAWL_DELAY_MS = 10_000;

interface Looking {
  platform: Platform;
  turn: Turn;
  copies: Copies;
  /** The store that these settings are for, if it is stored. */
  stored: Store | undefined;
  entry: StoreEntry;
  filter: ReturnType<typeof pageFilter>;
}

async function firstListing(
  { turn, copies, entry, filter }: Looking,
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

    const fetched = await copies.keeping(turn, KEEP_SITEMAP_MS).get(new URL(sitemap), {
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

/** Pages that the crawler has found, so that their sitemaps need not be downloaded again. The longest unvisited are last. */
async function knownPages(looking: Looking, allows: (url: URL) => boolean): Promise<string[]> {
  const { platform, stored, entry, filter } = looking;
  const decidesTheList = ({ url, sitemaps, include, exclude }: StoreEntry) => [
    url,
    sitemaps,
    include,
    exclude,
  ];
  if (!stored || !isDeepStrictEqual(decidesTheList(stored.config), decidesTheList(entry))) return [];

  const listed = { sourceId: stored.id, dueAt: { not: null } };
  const find = (where: object) =>
    platform.db.prisma.page.findMany({
      where: { ...listed, ...where },
      select: { url: true },
      orderBy: { visitedAt: { sort: 'asc', nulls: 'first' } },
      take: MOST_CANDIDATES,
    });
  const first = await preferredPages(looking);
  // Where no page is a product, any may turn out to be one under other settings.
  const products = await find({ outcome: 'product' });
  const pages = [
    ...(await find({ url: { in: first } })),
    ...(products.length > 0 ? products : await find({})),
  ];

  return pages
    .map(({ url }) => url)
    .filter((url) => filter.mayVisit(new URL(url)) && allows(new URL(url)))
    .toReversed();
}

function likeliestFirst(sitemaps: string[]): string[] {
  return sitemaps.toSorted((a, b) => sitemapRank(a) - sitemapRank(b));
}

/** Those that are in hand, then those whose price was unsure. */
async function preferredPages({ platform, copies, stored }: Looking): Promise<string[]> {
  if (!stored) return copies.urls();

  const unsure = await platform.db.prisma.offer.findMany({
    where: { sourceId: stored.id, price: null, withdrawnAt: null },
    select: { url: true },
    take: MOST_CANDIDATES,
  });

  return [...copies.urls(), ...unsure.map(({ url }) => url)];
}

/** The listed pages in the order in which to try them. */
async function candidates(looking: Looking, listed: string[]): Promise<string[]> {
  const isListed = new Set(listed);
  const first = (await preferredPages(looking)).filter((url) => isListed.has(url));

  // From the end, because a sitemap that lists everything tends to start with what is no product.
  return [...new Set([...first, ...listed.slice(-MOST_CANDIDATES).toReversed()])];
}

async function firstOffers(looking: Looking, pages: string[]) {
  const { platform, copies, stored, entry, filter } = looking;
  const { db, clock } = platform;
  const turn = copies.keeping(looking.turn, CONDUCT.products.revisit.soonest);
  const mayAsk = async (url: string) => !(await isResting(db, stored?.id, url, clock.now()));
  const noteVisit = (url: string) => notePreviewVisit(db, stored?.id, url, clock.now());
  const problems: string[] = [];
  let explanation: Explanation | null = null;

  for (const page of await candidates(looking, pages)) {
    if (problems.length >= MOST_PAGES) break;
    const isInHand = copies.find(page) !== undefined;
    if (!isInHand && !(await mayAsk(page))) continue;

    const fetched = await turn.get(new URL(page), {
      ...PAGE_LIMITS,
      typedUrl: entry.url,
      patient: true,
      follow: async (to) =>
        filter.mayEnter(to) && !isConsentPage(to) && (to.href === page || (await mayAsk(to.href))),
      beforeSend: () => noteVisit(page),
    });
    // Again, because the gap counts from the answer, and holds for the address that gave it.
    if (!isInHand && fetched.askedAt)
      for (const url of new Set([page, 'url' in fetched ? fetched.url.href : page])) await noteVisit(url);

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
      habits: stored?.habits,
    });
    if (reading.kind === 'product')
      return { offers: reading.offers, problem: null, explanation: reading.explanation };

    explanation ??= reading.explanation;
    problems.push(`${page}: ${reading.reason}`);
  }

  return {
    offers: [],
    problem:
      problems[0] ??
      `Its pages were all visited in the last ${CONDUCT.products.revisit.soonest / HOUR} hours, so none may be asked for yet.`,
    explanation,
  };
}

/** Goes the crawler's way into a store, as far as one product page. What it reads is kept only in `copies`. */
export async function previewStore(
  platform: Platform,
  entry: StoreEntry,
  copies: Copies,
): Promise<StorePreview> {
  const host = hostOf(entry.url);
  const stores = await storesAt(platform.db, [host]);
  const stored = stores.find(({ id }) => id === entry.id);
  const other = stored ? fedStoreAmong(stores) : stores[0];
  if (stored?.config.catalog)
    throw new InputError(
      'Its pages are not visited while it has a product feed. Save it without the feed first.',
    );
  if (other) throw new InputError(`That store is already stored, as "${other.id}".`);

  const turn = await waitForLane(platform, host, 'crawl');
  const looking = { platform, turn, copies, stored, entry, filter: pageFilter({ host, config: entry }) };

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
    const allows = (url: URL) => rules.allows(url);
    const known = await knownPages(looking, allows);
    const { sitemap, pages } =
      known.length > 0 ? { sitemap: null, pages: known } : await firstListing(looking, roots, allows);

    return {
      crawlDelayMs: rules.crawlDelayMs,
      listing: sitemap === null ? null : { sitemap, pages: pages.length },
      ...(await firstOffers(looking, pages)),
    };
  } finally {
    await turn.end();
  }
}
