import { type HttpRequest, type HttpResponse, NetError, TooLargeError, parseRetryAfter } from '@mannerly/net';
import type { TurnContext } from './context.ts';
import { hostOf } from './host.ts';
import type { NotRead } from './outcome.ts';
import { type LeasedHost, wasWithheld } from './leased-host.ts';

export interface Redirect {
  kind: 'redirect';
  to: URL;
  askedAt: Date;
}

export const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export function answered(status: number): string {
  return `answered ${status}`;
}

function redirectOf(response: HttpResponse, from: URL, askedAt: Date): Redirect | NotRead {
  // Node reads header bytes as Latin-1, and sites send paths in UTF-8.
  const location = Buffer.from(response.headers.location ?? '', 'latin1').toString();
  const to = location ? URL.parse(location, from.href) : null;

  if (!to || !/^https?:$/.test(to.protocol)) {
    const problem = 'redirected to something that is not a web address';

    return { kind: 'failed', cause: 'redirect', status: response.status, problem, askedAt };
  }

  to.hash = to.username = to.password = '';

  return { kind: 'redirect', to, askedAt };
}

/** Storage buckets answer 403 for any file that they lack, so away from a feed's own site only a 429 says "go away". */
export function isRefusal(turn: TurnContext, status: number, url: URL, ownHost?: string): boolean {
  return ownHost && hostOf(url) !== ownHost ? status === 429 : turn.conduct.refusals.includes(status);
}

/** A refusal heard on the way to a source closes the source's own host as well. */
async function closeAfter(
  turn: TurnContext,
  leased: LeasedHost,
  response: HttpResponse,
  refused: boolean,
): Promise<Date | null> {
  const until = parseRetryAfter(response.headers, turn.clock.now());
  if (!refused && !until) return null;

  const reason = answered(response.status) + (until ? ' with Retry-After' : '');
  const how = { closedFor: refused ? turn.conduct.closedFor : undefined, until };
  const closing = refused ? new Set([leased, turn.home]) : [leased];
  const [closure] = await Promise.all([...closing].map((host) => host.close(reason, how)));

  return refused ? closure!.until : null;
}

function failure(error: unknown, status: number | null, now: Date): NotRead {
  if (error instanceof TooLargeError) {
    return { kind: 'failed', cause: 'too-large', status, problem: error.message, askedAt: now };
  }
  if (!(error instanceof NetError) || wasWithheld(error)) throw error;

  const reached = error.code !== 'blocked' && error.code !== 'unreachable';

  return { kind: 'failed', cause: error.code, status, problem: error.message, askedAt: reached ? now : null };
}

/**
 * One request and its answer, counted. Refusals and redirects mean the same for every request, so they
 * are judged here; `read` judges the rest.
 */
export async function exchange<T extends { kind: string }>(
  turn: TurnContext,
  leased: LeasedHost,
  {
    ownHost,
    ...request
  }: Omit<HttpRequest, 'signal' | 'body' | 'mayLeave'> & { method: 'GET' | 'HEAD'; ownHost?: string },
  read: (response: HttpResponse, askedAt: Date) => Promise<{ result: T; countAs?: string; bytes?: number }>,
): Promise<T | Redirect | NotRead> {
  const inFlight = ++leased.inFlight;
  let response: HttpResponse | undefined;

  function counted<R extends { kind: string }>(result: R, countAs = result.kind, bytes = 0): R {
    leased.traffic.count(countAs, turn.clock.now(), { bytes, inFlight });
    turn.report.outcome(countAs);

    return result;
  }

  try {
    response = await turn.http.request({
      ...request,
      headers: {
        ...request.headers,
        ...turn.sign(request.url),
        'user-agent': turn.userAgent,
        'accept-encoding': 'gzip',
      },
      signal: leased.cancelled,
      mayLeave: leased.mayStillAsk,
    });

    const askedAt = turn.clock.now();
    const until = await closeAfter(
      turn,
      leased,
      response,
      isRefusal(turn, response.status, request.url, ownHost),
    );

    if (until) return counted({ kind: 'refused', until, problem: answered(response.status), askedAt });
    if (REDIRECTS.has(response.status)) return counted(redirectOf(response, request.url, askedAt));

    const { result, countAs, bytes } = await read(response, askedAt);

    return counted(result, countAs, bytes);
  } catch (error) {
    const failed = failure(error, response?.status ?? null, turn.clock.now());

    return failed.askedAt ? counted(failed) : failed;
  } finally {
    await response?.discard();
    leased.inFlight -= 1;
  }
}
