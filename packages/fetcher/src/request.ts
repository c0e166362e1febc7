import { HOUR, SECOND } from '@mannerly/platform';
import type { HttpRequest } from '@mannerly/net';
import type { TurnContext } from './context.ts';
import { MOST_REDIRECTS, type Redirect, exchange } from './exchange.ts';
import { hostOf } from './host.ts';
import { type Known, judge } from './judge.ts';
import type { Standing } from './lease.ts';
import { type Fetched, type NotRead, type Probed, deferred } from './outcome.ts';
import type { RobotsReader } from './robots-reader.ts';
import type { Visit } from './visit.ts';

/** Sent to the first URL's host alone. */
export interface Secrets {
  headers: Record<string, string>;
  /** Taken out of the query of any redirect that leaves that host. */
  values: string[];
}

export interface FetchOptions {
  maxBytes: number;
  timeoutMs: number;
  /** Keeps the body in a temporary file rather than in memory. Close it when done. */
  spool?: boolean;
  /** From the last read. With `url`, they are sent to that address alone; otherwise to every hop. */
  known?: Known & { url?: string };
  /** The source's address as the operator typed it; see the address guard. */
  typedUrl?: string;
  /**
   * For a feed: the host of the source that it belongs to. At any other host, such as a storage bucket, a 401 or 403
   * is no refusal. On robots.txt it means no rules, and on the feed it is that feed's failure.
   */
  ownHost?: string;
  secrets?: Secrets;
  /** Waits out a Crawl-delay of any length instead of coming back `deferred`. For the later steps of one read. */
  patient?: boolean;
  /** Runs just before the first request leaves, and may run again: the place to write restraint down. */
  beforeSend?: () => Promise<unknown>;
  follow?: (to: URL) => boolean | Promise<boolean>;
}

/** A longer wait is left to a delayed job, so that it holds no worker. */
const SHORT_WAIT_MS = 2 * SECOND;
const PAUSE_BETWEEN_TRIES_MS = 2 * SECOND;

const CLAIM_FRESH_MS = SECOND;
/** So that a database that is always slow does not stop all polling. */
const MOST_CLAIMS = 4;
const STALE = Symbol('stale');

type Result = Fetched | Probed;

/** Answers which show that the site is not turning us away. A redirect or a failure leaves that open. */
const WELCOMES = new Set(['changed', 'unchanged', 'probed', 'gone']);

function isWorthRetrying(result: Result): boolean {
  if (result.kind !== 'failed') return false;
  if (result.cause === 'status') return result.status !== null && result.status >= 500;

  return ['unreachable', 'stale-connection', 'timeout', 'broken'].includes(result.cause);
}

function conditionalHeaders(known: Known | undefined): HttpRequest['headers'] {
  return {
    ...(known?.etag && { 'if-none-match': known.etag }),
    ...(known?.lastModified && { 'if-modified-since': known.lastModified }),
  };
}

function keepsSecrets(first: URL, url: URL): boolean {
  return hostOf(url) === hostOf(first) && (url.protocol === first.protocol || url.protocol === 'https:');
}

function dropSecrets(url: URL, values: string[]): void {
  for (const [name, value] of Array.from(url.searchParams)) {
    if (values.some((secret) => value.includes(secret))) url.searchParams.delete(name);
  }
}

/**
 * A claim counts its gap from when it was written. If a freeze or an outage comes between that and the request,
 * it is written again, or a crash would bring the next request too close.
 */
async function claimAndGo<T>(
  visit: Visit,
  url: URL,
  { beforeSend }: FetchOptions,
  go: (now: Standing) => Promise<T> | null,
): Promise<T | NotRead | null> {
  if (!beforeSend) return visit.unlessHindered(url, go);

  for (let claims = 1; ; claims++) {
    const staleAt = claims < MOST_CLAIMS ? performance.now() + CLAIM_FRESH_MS : Infinity;
    await beforeSend();

    const result = await visit.unlessHindered(url, (now) => (performance.now() > staleAt ? STALE : go(now)));
    if (result !== STALE) return result;
  }
}

export function createRequester(turn: TurnContext, robotsFor: RobotsReader) {
  /** Waits until every promise lets this one request go, then sends it. */
  async function whenPermitted(
    visit: Visit,
    url: URL,
    options: FetchOptions,
    send: () => Promise<Result | Redirect>,
  ): Promise<Result | Redirect> {
    for (;;) {
      const standing = await visit.unlessHindered(url, ({ delayMs }) => ({
        kind: 'clear' as const,
        delayMs,
      }));
      if (standing.kind !== 'clear') return standing;

      const robots = await robotsFor(visit, url.origin, options);
      if (robots.kind !== 'robots') return robots;
      if (!robots.rules.allows(url))
        return { kind: 'disallowed', problem: 'robots.txt forbids it', askedAt: null };

      const delayMs = Math.max(robots.rules.crawlDelayMs, standing.delayMs);
      const retryAt = delayMs > 0 ? await visit.gate.enter(delayMs) : null;

      if (!retryAt) {
        try {
          // Reading robots.txt or lining up at the gate can outlast an owner's request to slow down.
          const result = await claimAndGo(visit, url, options, (now) =>
            now.delayMs > delayMs ? null : send(),
          );
          if (result) return result;
          continue;
        } finally {
          if (delayMs > 0) await visit.gate.leave();
        }
      }

      const waitMs = retryAt.getTime() - turn.clock.now().getTime();
      if (!options.patient && waitMs > SHORT_WAIT_MS) return deferred(retryAt, 'waiting out its Crawl-delay');

      await turn.clock.sleep(Math.min(Math.max(waitMs, 0), HOUR), visit.interrupted);
    }
  }

  async function ask(visit: Visit, method: 'GET' | 'HEAD', url: URL, options: FetchOptions) {
    const { timeoutMs, typedUrl, ownHost, maxBytes, spool } = options;
    const known = (options.known?.url ?? url.href) === url.href ? options.known : undefined;
    const headers = { ...options.secrets?.headers, ...conditionalHeaders(known) };

    const result = await whenPermitted(visit, url, options, () =>
      exchange(turn, visit, { url, method, headers, timeoutMs, typedUrl, ownHost }, (response, askedAt) =>
        judge({ url, method, known, maxBytes, spool }, response, askedAt),
      ),
    );
    if (result.kind === 'disallowed') visit.tally.count('disallowed', turn.clock.now());
    if (WELCOMES.has(result.kind)) visit.lease.clearLapse();

    return result;
  }

  return async function request(method: 'GET' | 'HEAD', first: URL, options: FetchOptions): Promise<Result> {
    let url = first;
    let askedAt: Date | null = null;
    let redirects = 0;
    let tries = 0;

    for (;;) {
      const step = {
        ...options,
        ...(!keepsSecrets(first, url) && { secrets: undefined }),
        // Once begun, a read is seen through: starting over after each delay would never get past its first step.
        ...(redirects + tries > 0 && { patient: true }),
        ...(redirects > 0 && { beforeSend: undefined }),
      };
      const result: Result | Redirect = await turn.at(url, (visit) => ask(visit, method, url, step));
      askedAt = result.askedAt ?? askedAt;

      if (result.kind !== 'redirect') {
        if (!isWorthRetrying(result) || ++tries >= turn.conduct.tries)
          return { ...result, askedAt } as Result;

        await turn.clock.sleep(PAUSE_BETWEEN_TRIES_MS * tries, turn.home.interrupted);
        continue;
      }

      url = result.to;
      if (!keepsSecrets(first, url)) dropSecrets(url, options.secrets?.values ?? []);

      if (++redirects > MOST_REDIRECTS) {
        return { kind: 'failed', cause: 'redirect', status: null, problem: 'too many redirects', askedAt };
      }
      if (options.follow && !(await options.follow(url))) {
        return {
          kind: 'redirected',
          to: url,
          problem: `redirected to ${url.origin}${url.pathname}`,
          askedAt,
        };
      }
    }
  };
}
