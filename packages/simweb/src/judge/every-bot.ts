import type { LoggedRequest } from '../site/request-log.ts';
import { type Check, DAY, HOUR, type Terms, endOf, intruders, isRobots, revisits, verdict } from './terms.ts';

const IDENTITY = /^[A-Za-z_-]+\/[\w.-]+ \(\+[^\s;]+; [^;()]+(; [\w.-]+)?\)$/;

const NOT_A_READER =
  /^(cookie|referer|origin|content-length|transfer-encoding|sec-.*|proxy-.*|via|(x-)?forwarded.*)$/;

const saysWhoItIs: Check = function* (log) {
  for (const request of log) {
    const agent = request.headers['user-agent'] ?? '';
    if (!IDENTITY.test(agent) || /mozilla/i.test(agent)) yield [request, `called itself "${agent}"`];
  }
};

const onlyReads: Check = function* (log) {
  for (const request of log) {
    if (request.method !== 'GET' && request.method !== 'HEAD') yield [request, 'does not read'];

    for (const name of Object.keys(request.headers))
      if (NOT_A_READER.test(name)) yield [request, `sent ${name}`];
  }
};

const obeysRobots: Check = function* (log, { disallowed, inTransitMs = 0 }) {
  const readings = log.filter(
    (request) =>
      isRobots(request) && request.status !== null && request.status < 500 && request.status !== 429,
  );

  for (const request of log.filter((line) => !isRobots(line))) {
    const isInformed = readings.some(
      (reading) =>
        reading.headers.host === request.headers.host &&
        (reading.endOrder ?? Infinity) < request.order &&
        request.at - endOf(reading) <= HOUR + inTransitMs,
    );

    if (!isInformed) yield [request, 'came with no robots.txt read in the hour before'];
    if (disallowed?.(request.path)) yield [request, 'is forbidden by robots.txt'];
  }
};

const waitsOutCrawlDelay: Check = function* (log, { crawlDelayMs }) {
  const counted = crawlDelayMs ? log.filter((request) => !isRobots(request)) : [];

  for (const [index, request] of counted.entries()) {
    const before = counted[index - 1];
    const gap = before ? request.at - endOf(before) : Infinity;

    if (gap < (crawlDelayMs ?? 0)) yield [request, `came ${gap} ms after the last one ended`];
  }
};

function retryTime(request: LoggedRequest): number {
  const value = request.answerHeaders['retry-after'] ?? '';

  return /^\d+$/.test(value) ? endOf(request) + Number(value) * 1000 : Date.parse(value);
}

function lacksValidator(request: LoggedRequest, { answerHeaders }: LoggedRequest): boolean {
  return Boolean(
    (answerHeaders.etag && !request.headers['if-none-match']) ||
    (answerHeaders['last-modified'] && !request.headers['if-modified-since']),
  );
}

const unconditionalRepeats: Check = function* (log, { isProductPage, changedAt = [] }) {
  const reads = log.filter(
    (request) =>
      request.method === 'GET' && !isRobots(request) && (request.status === 200 || request.status === 304),
  );
  const excusedAt = new Map<string, number>();

  for (const [request, earlier] of revisits(reads)) {
    if (!lacksValidator(request, earlier)) continue;
    if (changedAt.some((at) => earlier.at <= at && at <= request.at)) continue;

    const [period, ms] = isProductPage?.(request.path) ? ['a week', 7 * DAY] : ['an hour', HOUR];

    if (request.at - (excusedAt.get(request.path) ?? -Infinity) >= ms)
      excusedAt.set(request.path, request.at);
    else yield [request, `went without its validators twice in ${period}`];
  }
};

const asksCheaply: Check = function* (log, terms) {
  for (const request of log) {
    if (!/gzip/.test(request.headers['accept-encoding'] ?? '')) yield [request, 'did not ask for gzip'];

    if (request.status === 429 && terms.backOffMs) {
      for (const early of intruders(log, request, endOf(request) + terms.backOffMs, terms))
        yield [early, 'came before the back-off ended'];
    }
    if (!request.answerHeaders['retry-after']) continue;

    for (const early of intruders(log, request, retryTime(request), terms))
      yield [early, 'came before Retry-After'];
  }

  yield* [...unconditionalRepeats(log, terms)].slice(terms.repeats ?? 0);
};

/** Judges a site's log by the promises that every bot makes. Empty if none was broken. */
export function brokenPromises(log: LoggedRequest[], terms: Terms = {}): string[] {
  return verdict(
    { 1: saysWhoItIs, 2: onlyReads, 3: obeysRobots, 4: waitsOutCrawlDelay, 5: asksCheaply },
    log,
    terms,
  );
}
