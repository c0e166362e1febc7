import { MINUTE, SECOND, groupBy } from '@mannerly/config';
import { PAGES_PER_BATCH } from '@mannerly/products';
import {
  type LoggedRequest,
  type Site,
  brokenCollectorPromises,
  brokenCrawlerPromises,
  brokenReaderPromises,
} from '@mannerly/simweb';
import type { Stage } from './faults.ts';
import { termsOf } from './world.ts';

const ENTRY_PAGE = /^\/notices\//;

/** How long a request may take from a worker to a site's log, on a busy machine. */
const IN_TRANSIT_MS = SECOND;
/** A turn that is not stored by then has lost its lease. A shorter freeze excuses no repeat. */
const LEASE_MS = 25 * SECOND;
/** The longest that a page's result waits for its batch: a hung neighbour's time-out, and a freeze. */
const UNSTORED_MS = 1.5 * MINUTE;

/**
 * The first allowance: a frozen process may release the requests it was about to send. A breach stands only if it
 * is still one with those dated from the freeze. Nor can a frozen process hang up, so its open requests do not count.
 */
function breaches({ fleet, struck }: Stage, log: LoggedRequest[], judge: (log: LoggedRequest[]) => string[]) {
  const haltsOf = (request: LoggedRequest) => fleet.senderOf(request)?.halts ?? [];
  const releasing = (request: LoggedRequest) =>
    haltsOf(request).find(({ until }) => request.at >= until && request.at < until + IN_TRANSIT_MS);

  const seen = log.map((request) => {
    const leftOpen = log.filter(
      (other) =>
        other.order < request.order &&
        (other.endOrder ?? Infinity) > request.order &&
        (releasing(other) ||
          haltsOf(other).some(({ from, until }) => from <= request.at && request.at < until + IN_TRANSIT_MS)),
    );
    const { dripMs, reset } = struck.get(request) ?? {};

    // An answer that the site cut short is none.
    return {
      ...request,
      status: dripMs || reset ? null : request.status,
      botInFlight: request.botInFlight - leftOpen.length,
    };
  });
  const backdated = judge(
    seen.map((request) => ({ ...request, at: releasing(request)?.from ?? request.at })),
  );

  return judge(seen).filter((breach) => backdated.includes(breach));
}

/** The kill or long freeze that may have taken this request's result with it. */
function crashAfter({ fleet }: Stage, request: LoggedRequest) {
  return fleet
    .senderOf(request)
    ?.halts.find(
      ({ from, until }) =>
        until - from > LEASE_MS - 5 * SECOND &&
        request.at > from - UNSTORED_MS &&
        request.at < until + IN_TRANSIT_MS,
    );
}

/** The second allowance: the requests whose results went down with their own process, a batch per crash at most. */
export function lostToCrashes(stage: Stage, log: LoggedRequest[], paths: RegExp): number {
  const repeated = log.filter(
    (request, at) =>
      paths.test(request.path) &&
      log
        .slice(at + 1)
        .some(({ path, at: again }) => path === request.path && again - request.at < 20 * MINUTE),
  );

  const crashes = repeated.flatMap((request) => crashAfter(stage, request) ?? []);

  return [...groupBy(crashes, (crash) => crash).values()].reduce(
    (sum, lost) => sum + Math.min(lost.length, PAGES_PER_BATCH),
    0,
  );
}

/** Every site's log, judged by every promise. */
export function brokenAnywhere(stage: Stage): string[] {
  const { shops, boards, operators } = stage.world;
  const judged = (name: string, { log }: Site, judge: (log: LoggedRequest[]) => string[]) =>
    breaches(stage, log, judge).map((breach) => `${name}: ${breach}`);

  return [
    ...shops.flatMap((shop, n) => {
      const terms = { ...termsOf(n), repeats: lostToCrashes(stage, shop.log, /^\/products\//) };

      return judged(`shop-${n}`, shop, (log) => brokenCrawlerPromises({ ...shop, log }, terms));
    }),
    ...boards.flatMap((board, n) => {
      // A list or an entry's page that a crash lost, or that the site spoiled, is still unread.
      const spoiled = board.log.filter(
        (request) => stage.struck.has(request) && ENTRY_PAGE.test(request.path),
      );
      const repeats = lostToCrashes(stage, board.log, ENTRY_PAGE) + spoiled.length;

      const unlessLost = (request: LoggedRequest) =>
        request.method === 'GET' && board.listUrl.endsWith(request.path) && crashAfter(stage, request)
          ? { ...request, status: null }
          : request;

      return judged(`board-${n}`, board, (log) =>
        brokenReaderPromises({ ...board, log: log.map(unlessLost) }, { repeats }),
      );
    }),
    ...operators.flatMap((operator, n) => judged(`buses-${n}`, operator, brokenCollectorPromises)),
  ];
}
