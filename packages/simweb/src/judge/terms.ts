import type { LoggedRequest } from '../site/request-log.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** What a site expects of its visitors, stated by the test and never learned from the bots. */
export interface Terms {
  /** Paths that robots.txt forbids. */
  disallowed?: (path: string) => boolean;
  crawlDelayMs?: number;
  /** The most requests in flight from one bot. */
  atOnce?: number;
  /** How long a request that was already sent may take to reach the log. */
  inTransitMs?: number;
  /** How many requests may repeat an earlier one, because a crash lost its result. */
  repeats?: number;
  /** Paths that are product pages. One may go without its validators once a week, and anything else once an hour. */
  isProductPage?: (path: string) => boolean;
  /** When our reader or the source's settings changed. The next request for each path may go without validators. */
  changedAt?: number[];
  /** How long a 429 closes the host, whatever its `Retry-After`. */
  backOffMs?: number;
  /** Whether a request may come while an answer said to stay away, because that answer was lost in a crash. */
  mayFollow?: (answer: LoggedRequest, request: LoggedRequest) => boolean;
}

export type Check<T = Terms> = (log: LoggedRequest[], terms: T) => Iterable<[LoggedRequest, string]>;

export const isRobots = (request: LoggedRequest) => request.path === '/robots.txt';

export const endOf = (request: LoggedRequest) => request.endedAt ?? Infinity;

/** Requests from the same bot that came while it should have stayed away, less those already on their way. */
export function intruders(
  log: LoggedRequest[],
  answer: LoggedRequest,
  until: number,
  terms: Terms,
): LoggedRequest[] {
  const { atOnce = 1, inTransitMs = 0, mayFollow } = terms;

  return log
    .filter(({ bot, order }) => bot === answer.bot && order > (answer.endOrder ?? Infinity))
    .filter(({ at }) => at >= endOf(answer) && at < until)
    .filter(({ at }, index) => index >= atOnce - 1 || at > endOf(answer) + inTransitMs)
    .filter((request) => !mayFollow?.(answer, request));
}

/** Each request that asks for a path again, with the one before it. */
export function* revisits(log: LoggedRequest[]): Generator<[LoggedRequest, LoggedRequest]> {
  const last = new Map<string, LoggedRequest>();

  for (const request of log) {
    const earlier = last.get(request.path);
    if (earlier) yield [request, earlier];
    last.set(request.path, request);
  }
}

/** One line per breach, naming the promise and the request. */
export function verdict<T>(checks: Record<number, Check<T>>, log: LoggedRequest[], terms: T): string[] {
  return Object.entries(checks).flatMap(([promise, check]) =>
    [...check(log, terms)].map(
      ([{ order, method, path, at }, fault]) =>
        `promise ${promise}: request ${order}, ${method} ${path} at ${new Date(at).toISOString()} ${fault}`,
    ),
  );
}

/** The promise and the request that a line of a verdict names. */
export const chargeOf = (breach: string) => breach.split(',')[0];
