import { MINUTE, SECOND, groupBy } from '@mannerly/platform';
import { PAGES_PER_BATCH } from '@mannerly/products';
import {
  type Judge,
  type LoggedRequest,
  type NoticeBoard,
  type Site,
  type Terms,
  breachesDespiteFreezes,
  brokenCatalogPromises,
  brokenCollectorPromises,
  brokenCrawlerPromises,
  brokenReaderPromises,
  isRefusal,
} from '@mannerly/simweb';
import { IN_TRANSIT_MS, crashAfter, crashDuring, diedInFlight, releasedBy } from './crashes.ts';
import type { Stage } from './faults.ts';
import { COLLECTOR, CRAWLER, type Takeover, allowedAfter } from './unheard.ts';
import { CATALOG_PATH, termsOf } from './world.ts';

const ENTRY_PAGE = /^\/notices\//;

/** The first allowance: what a freeze excuses. A frozen process cannot hang up, so its open requests do not count. */
function breaches(
  stage: Stage,
  log: LoggedRequest[],
  judge: Judge,
  isUnanswered?: (request: LoggedRequest) => boolean,
) {
  const { fleet, struck } = stage;
  const haltsOf = (request: LoggedRequest) => fleet.senderOf(request)?.halts ?? [];
  const releasing = (request: LoggedRequest) => releasedBy(stage, request);

  const seen = log.map((request) => {
    const leftOpen = log.filter(
      (other) =>
        other.order < request.order &&
        (other.endOrder ?? Infinity) > request.order &&
        (releasing(other) ||
          haltsOf(other).some(({ from, until }) => from <= request.at && request.at < until + IN_TRANSIT_MS)),
    );
    const { dripMs, reset, hang } = struck.get(request) ?? {};

    // Only its sender can end a request that the site leaves hanging or dripping, and a frozen one cannot.
    const abandonedAt = (hang || dripMs) && crashDuring(stage, request, 0)?.from;

    // An answer that the site cut short is none.
    return {
      ...request,
      ...(abandonedAt && { endedAt: Math.max(request.at, abandonedAt) }),
      ...((dripMs || reset || isUnanswered?.(request)) && { status: null, answerHeaders: {} }),
      botInFlight: request.botInFlight - leftOpen.length,
    };
  });

  return breachesDespiteFreezes(seen, judge, (request) => releasing(request)?.from);
}

/** The second allowance: the product pages whose results went down with their own process, a batch per crash at most. */
export function lostToCrashes(stage: Stage, log: LoggedRequest[]): number {
  const repeated = log.filter(
    (request, at) =>
      request.path.startsWith('/products/') &&
      !isRefusal(request) &&
      log
        .slice(at + 1)
        .some(({ path, at: again }) => path === request.path && again - request.at < 20 * MINUTE),
  );

  const crashes = repeated.flatMap((request) => crashAfter(stage, request) ?? []);

  return [...groupBy(crashes, ({ from }) => from).values()].reduce(
    (sum, lost) => sum + Math.min(lost.length, PAGES_PER_BATCH),
    0,
  );
}

/**
 * A reader's one request in flight at a crash is a failed try, and so is a page that its site spoiled.
 * Nothing else may be asked for twice, and a refusal stands whether or not it was heard.
 */
function isFailedTry(stage: Stage, board: NoticeBoard, request: LoggedRequest): boolean {
  const isPage = ENTRY_PAGE.test(request.path);
  const isList = request.method === 'GET' && board.listUrl.endsWith(request.path);
  const isLost = stage.struck.has(request) || diedInFlight(stage, board.log, request);

  return (isPage || isList) && isLost && !isRefusal(request);
}

/** The judge sees copies of a log's lines, so they are known by their order. */
function mayFollowAt(stage: Stage, { log }: Site, rule: Takeover): Terms['mayFollow'] {
  const allowed = new Map(
    log.filter(isRefusal).map((refusal) => [refusal.order, allowedAfter(stage, log, refusal, rule)]),
  );

  return (answer, request) =>
    allowed.get(answer.order)?.some(({ order }) => order === request.order) === true;
}

/** What a site saw, and what befell the workers that asked it, to explain a breach by. */
function diaryOf({ fleet, struck, outages }: Stage, { log }: Site): string[] {
  const span = (from: number, until: number | null) =>
    `${new Date(from).toISOString().slice(11, 23)} for ${(until ?? Infinity) - from} ms`;
  const senders = new Set(log.flatMap((request) => fleet.senderOf(request) ?? []));

  return [
    ...log.filter(fleet.senderOf).map((request) => {
      const { at, endedAt, method, path, status } = request;
      const fault = JSON.stringify(struck.get(request)) ?? '';

      return `${span(at, endedAt)} ${fleet.senderOf(request)!.contact} ${method} ${path} ${status} ${fault}`;
    }),
    ...[...senders].flatMap(({ contact, halts }) =>
      halts.map(({ from, until }) => `${span(from, until)} ${contact} halted`),
    ),
    ...outages.map(({ from, until }) => `${span(from, until)} Postgres away`),
  ].toSorted();
}

/** Every site's log, judged by every promise. */
export function brokenAnywhere(stage: Stage): string[] {
  const { shops, catalogs, boards, operators } = stage.world;
  const inTransitMs = IN_TRANSIT_MS;

  function judged(name: string, site: Site, judge: Judge, isFailed?: (request: LoggedRequest) => boolean) {
    const found = breaches(stage, site.log, judge, isFailed);

    return found.length === 0 ? [] : [...found, ...diaryOf(stage, site)].map((line) => `${name}: ${line}`);
  }

  return [
    ...shops.flatMap((shop, n) => {
      const mayFollow = mayFollowAt(stage, shop, CRAWLER);
      const terms = { ...termsOf(n), inTransitMs, mayFollow, repeats: lostToCrashes(stage, shop.log) };

      return judged(`shop-${n}`, shop, (log) => brokenCrawlerPromises({ ...shop, log }, terms));
    }),
    ...catalogs.flatMap((shop, n) =>
      judged(`catalog-${n}`, shop, (log) => brokenCatalogPromises(log, { path: CATALOG_PATH })),
    ),
    ...boards.flatMap((board, n) =>
      judged(
        `board-${n}`,
        board,
        (log) => brokenReaderPromises({ ...board, log }, { backOffMs: 2 * MINUTE }),
        (request) => isFailedTry(stage, board, request),
      ),
    ),
    ...operators.flatMap((operator, n) => {
      const mayFollow = mayFollowAt(stage, operator, COLLECTOR);
      const terms = { atOnce: 2, inTransitMs, backOffMs: 30 * SECOND, mayFollow };

      return judged(`buses-${n}`, operator, (log) => brokenCollectorPromises(log, terms));
    }),
  ];
}
