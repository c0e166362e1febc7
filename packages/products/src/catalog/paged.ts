import { hash as digest } from 'node:crypto';
import { InputError, latest } from '@mannerly/platform';
import type { Prisma, Queryable } from '@mannerly/db';
import type { Changed } from '@mannerly/fetcher';
import { type Poll, type Poller, type PollResult, setFeeds } from '@mannerly/polling';
import type { StoreEntry } from '../shops/entry.ts';
import { pageResults } from '../storage/catalogs.ts';
import { confirmOffers, storeCatalog, warningOf } from './import.ts';
import { EmptyListError } from './json-records.ts';
import { LIMITS } from './limits.ts';
import { LATER_PAGE, pageAddress } from './page-address.ts';
import { CATALOG_POLLING, beginImport, importingFor } from './polling.ts';
import { type PageResult, settleCatalog, settlePrices } from './settle.ts';

// A listing is one pass over a catalog's pages. Each page is a feed of its own, so it has its own validators, gap and
// retries, and outlives a restart. The first is polled at the catalog's interval. Each then switches on the next, and
// only the last may withdraw anything.

/** Where in a listing a page stands. Times are in milliseconds. */
interface Place {
  page: number;
  startedAt: number;
  /** When the last listing that reached its end began. */
  previousAt: number;
  /** Of the first page and the one before this. A server that has run out of pages may send either again. */
  marks: string[];
  /** How many products the first page and the one before this had. */
  sizes: number[];
}

interface Content {
  keys: string[];
  /** Tells its products from another page's. Null if it has none. */
  mark: string | null;
  size: number;
  faults: string[];
  isDamaged: boolean;
}

interface PageState {
  place: Place;
  content?: Content;
  changesAt?: number | null;
  result?: PageResult;
}

type PagePoll = Poll<StoreEntry, PageState>;
type Store = (tx: Queryable) => Promise<unknown>;

/** Status shows only the first page, which so speaks for all. */
function tell(tx: Queryable, sourceId: string, problem: string | null) {
  return tx.prisma.feed.updateMany({ where: { sourceId, role: 'catalog', failures: 0 }, data: { problem } });
}

/** The first page begins a listing. The prices that an unfinished one has held are settled first. */
async function placeOf(poll: PagePoll): Promise<Place> {
  const { feed, source, turn, now } = poll;
  const before = feed.state?.place;
  if (feed.role === LATER_PAGE) return before!;

  const waiting = await turn.db.prisma.feed.count({
    where: { sourceId: source.id, role: LATER_PAGE, active: true },
  });
  if (before && waiting > 0) {
    const results = await pageResults(turn.db, source.id, before.startedAt);
    await settlePrices(
      importingFor(poll),
      results.flatMap(({ pieces }) => pieces),
    );
  }

  const previousAt = (waiting > 0 ? before?.previousAt : before?.startedAt) ?? +now;

  return { page: 1, startedAt: +now, previousAt, marks: [], sizes: [] };
}

function askNext({ feed, source, now }: PagePoll, place: Place): Store {
  const url = pageAddress(source.config, place.page)!;
  const next = { role: LATER_PAGE, url, kind: 'crawl' as const, rank: -1 };

  return async (tx) => {
    // The store's settings have changed meanwhile, which ends this listing.
    if ((await tx.prisma.feed.count({ where: { id: feed.id, active: true } })) === 0) return;

    await setFeeds(tx, [{ sourceId: source.id, roles: [LATER_PAGE], feeds: [next] }], now);
    const row = await tx.prisma.feed.findFirstOrThrow({
      where: { sourceId: source.id, role: LATER_PAGE, url },
    });
    const state = { ...(row.state as object), place } as unknown as Prisma.InputJsonObject;
    await tx.prisma.feed.update({
      where: { id: row.id },
      data: { state, dueAt: latest(now, row.notBefore) },
    });
  };
}

async function finish(poll: PagePoll, { startedAt, previousAt }: Place): Promise<Store> {
  const { source, turn, now } = poll;
  const results = await pageResults(turn.db, source.id, startedAt);
  const { warnings } = await settleCatalog(
    importingFor(poll),
    results.flatMap(({ pieces }) => pieces),
    results.some(({ isDamaged }) => isDamaged),
    { startedAt: new Date(startedAt), previousAt: new Date(previousAt) },
  );

  return async (tx) => {
    await setFeeds(tx, [{ sourceId: source.id, roles: [LATER_PAGE], feeds: [] }], now);
    await tell(tx, source.id, warningOf(results.flatMap(({ faults }) => faults).slice(0, 3), warnings));
    // Pages past the end have lost their offers, so one that comes back as it was must be read again.
    await tx.prisma.feed.updateMany({
      where: { sourceId: source.id, role: LATER_PAGE, polledAt: { lt: new Date(startedAt) } },
      data: { etag: null, lastModified: null, bodyHash: null },
    });
  };
}

async function goOn(
  poll: PagePoll,
  state: PageState & { content: Content },
  pieces: PageResult['pieces'],
): Promise<PollResult<PageState>> {
  const { place, content } = state;
  const { page, startedAt, marks, sizes } = place;
  const { mark, size, isDamaged } = content;

  if (mark === null || marks.includes(mark))
    return { state: { ...state, result: undefined }, store: await finish(poll, place) };
  if (page > LIMITS.pages) throw new InputError(`it has more than ${LIMITS.pages} pages`);

  const faults = content.faults.map((fault) => `on page ${page}, ${fault}`);
  const next = { ...place, page: page + 1, marks: [marks[0] ?? mark, mark], sizes: [sizes[0] ?? size, size] };

  return {
    state: { ...state, result: { startedAt, page, pieces, faults, isDamaged } },
    store: askNext(poll, next),
    // What the last listing came to stands until this one ends.
    warning: poll.feed.failures > 0 ? null : poll.feed.problem,
  };
}

async function readPage(poll: PagePoll, { body, contentType, hash }: Changed) {
  const place = await placeOf(poll);
  const keys: string[] = [];
  const stored = await storeCatalog(await beginImport(poll), body, contentType, keys);
  const { pieces, offers, badRows, problems, faults, changesAt, failure } = stored;

  const isEmpty = failure instanceof EmptyListError;
  if (place.page === 1 && offers === 0 && badRows > 0) throw new InputError(problems[0]!);
  if (failure && !isEmpty) throw failure;
  poll.turn.report.count('offers', offers);

  const mark = isEmpty ? null : keys.length > 0 ? digest('sha1', keys.join('\n')) : hash;
  const content = { keys, mark, size: keys.length + badRows, faults, isDamaged: badRows > 0 };

  return goOn(poll, { place, content, changesAt }, pieces);
}

async function confirmPage(poll: PagePoll) {
  const place = await placeOf(poll);
  const { content, changesAt } = poll.feed.state!;

  return goOn(
    poll,
    { place, content: content!, changesAt },
    await confirmOffers(importingFor(poll), content!.keys),
  );
}

export const pagePoller: Poller<StoreEntry, PageState> = {
  ...CATALOG_POLLING,
  optional: true,
  read: readPage,
  unchanged: confirmPage,

  async failed(poll, outcome) {
    const { place } = poll.feed.state!;
    const [first = 0, last = 0] = place.sizes;
    // Some servers answer 404 past the end. After a full page, that cannot be told from a fault.
    if (outcome.kind === 'gone' && last < first) return { store: await finish(poll, place) };

    const problem = `page ${place.page} could not be read (${outcome.problem}), so nothing is withdrawn`;

    return { store: (tx) => tell(tx, poll.source.id, problem) };
  },
};
