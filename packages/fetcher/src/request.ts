import { HOUR, SECOND } from '@mannerly/platform';
import type { HttpRequest } from '@mannerly/net';
import type { TurnContext } from './context.ts';
import { MOST_REDIRECTS, type Redirect, exchange } from './exchange.ts';
import { hostOf } from './host.ts';
import { type Known, judge } from './judge.ts';
import { type Fetched, type NotRead, type Probed, deferred } from './outcome.ts';
import type { RobotsReader } from './robots-reader.ts';
import type { HostRules } from './storage/leases.ts';
import type { LeasedHost } from './leased-host.ts';
import { noteGoodAnswer, noteRequestOut } from './takeover.ts';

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
  /** Runs just before the first request leaves, and may run again: the place to store that the request was made. */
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

/** Answers which show that the site is not refusing us. A redirect or a failure does not show that. */
const NOT_REFUSED = new Set(['changed', 'unchanged', 'probed', 'gone']);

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
 * `beforeSend` stores a claim: a note that the next request must wait, counted from when it was written. If a freeze or
 * an outage then delays this request, the claim is written again, or after a crash the next one would come too soon.
 */
async function claimAndGo<T>(
  leased: LeasedHost,
  url: URL,
  { beforeSend }: FetchOptions,
  go: (now: HostRules) => Promise<T> | null,
): Promise<T | NotRead | null> {
  if (!beforeSend) return leased.ifAllowed(url, go);

  for (let claims = 1; ; claims++) {
    const staleAt = claims < MOST_CLAIMS ? performance.now() + CLAIM_FRESH_MS : Infinity;
    await beforeSend();

    const result = await leased.ifAllowed(url, (now) => (performance.now() > staleAt ? STALE : go(now)));
    if (result !== STALE) return result;
  }
}

export function createRequester(turn: TurnContext, robotsFor: RobotsReader) {
  /** Waits until every promise lets this one request go, then sends it. */
  async function whenPermitted(
    leased: LeasedHost,
    url: URL,
    options: FetchOptions,
    send: () => Promise<Result | Redirect>,
  ): Promise<Result | Redirect> {
    for (;;) {
      const rules = await leased.ifAllowed(url, ({ delayMs }) => ({
        kind: 'clear' as const,
        delayMs,
      }));
      if (rules.kind !== 'clear') return rules;

      const robots = await robotsFor(leased, url.origin, options);
      if (robots.kind !== 'robots') return robots;
      if (!robots.rules.allows(url))
        return { kind: 'disallowed', problem: 'robots.txt forbids it', askedAt: null };

      const delayMs = Math.max(robots.rules.crawlDelayMs, rules.delayMs);
      // The owner may have asked for a longer delay while we read robots.txt or queued at the gate. Then start over.
      const attempt = async () => {
        await noteRequestOut(turn, leased);

        return claimAndGo(leased, url, options, (now) => (now.delayMs > delayMs ? null : send()));
      };
      const passed = delayMs > 0 ? await leased.gate(delayMs, attempt) : { result: await attempt() };

      if ('result' in passed) {
        if (passed.result) return passed.result;
        continue;
      }

      const { retryAt } = passed;
      const waitMs = retryAt.getTime() - turn.clock.now().getTime();
      if (!options.patient && waitMs > SHORT_WAIT_MS) return deferred(retryAt, 'waiting out its Crawl-delay');

      await turn.clock.sleep(Math.min(Math.max(waitMs, 0), HOUR), leased.interrupted);
    }
  }

  async function ask(leased: LeasedHost, method: 'GET' | 'HEAD', url: URL, options: FetchOptions) {
    const { timeoutMs, typedUrl, ownHost, maxBytes, spool } = options;
    const known = (options.known?.url ?? url.href) === url.href ? options.known : undefined;
    const headers = { ...options.secrets?.headers, ...conditionalHeaders(known) };

    const result = await whenPermitted(leased, url, options, () =>
      exchange(turn, leased, { url, method, headers, timeoutMs, typedUrl, ownHost }, (response, askedAt) =>
        judge({ url, method, known, maxBytes, spool }, response, askedAt),
      ),
    );
    if (result.kind === 'disallowed') leased.traffic.count('disallowed', turn.clock.now());
    if (NOT_REFUSED.has(result.kind)) await noteGoodAnswer(turn, leased);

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
      const result: Result | Redirect = await turn.at(url, (leased) => ask(leased, method, url, step));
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
