import { SECOND } from '@mannerly/platform';
import { type HttpResponse, decodeText } from '@mannerly/net';
import { MAX_ROBOTS_BYTES, type Robots, type RobotsFile } from '@mannerly/robots';
import type { TurnContext } from './context.ts';
import { MOST_REDIRECTS, answered, exchange, isRefusal } from './exchange.ts';
import type { NotRead } from './outcome.ts';
import type { LeasedHost } from './leased-host.ts';
import { noteRequestOut } from './takeover.ts';

const TIMEOUT_MS = 20 * SECOND;

export type RobotsAnswer = ({ kind: 'robots' } & Robots) | NotRead;
/** The options of the request that needs the rules. */
interface Asking {
  typedUrl?: string;
  ownHost?: string;
  /** Follows a redirect only to another /robots.txt, so that whoever named the site cannot steer us anywhere else. */
  forStranger?: boolean;
}

export type RobotsReader = (leased: LeasedHost, origin: string, asking: Asking) => Promise<RobotsAnswer>;

type Download = ({ kind: 'file' } & RobotsFile) | NotRead;

async function readFile(
  response: HttpResponse,
  askedAt: Date,
): Promise<{ result: Download; countAs: string; bytes?: number }> {
  const { status } = response;

  if (status >= 500) {
    return {
      result: { kind: 'failed', cause: 'status', status, problem: answered(status), askedAt },
      countAs: 'failed',
    };
  }
  if (status >= 300) return { result: { kind: 'file', status, text: '' }, countAs: 'robots' };

  const bytes = await response.readStart(MAX_ROBOTS_BYTES);
  // A rule cut short would mean something else.
  const whole = bytes.length < MAX_ROBOTS_BYTES ? bytes : bytes.subarray(0, bytes.lastIndexOf('\n') + 1);

  return {
    result: { kind: 'file', status, text: decodeText(whole) },
    countAs: 'robots',
    bytes: bytes.length,
  };
}

/** Only the operator can clear the way. */
function isBarred(result: NotRead): boolean {
  if (result.kind === 'failed') return result.cause === 'blocked';

  return result.kind === 'disallowed' || (result.kind === 'deferred' && result.until === null);
}

async function download(
  turn: TurnContext,
  first: LeasedHost,
  origin: string,
  { typedUrl, ownHost, forStranger }: Asking,
): Promise<Download> {
  let url = new URL('/robots.txt', origin);

  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const request = { url, typedUrl, ownHost, method: 'GET' as const, headers: {}, timeoutMs: TIMEOUT_MS };
    const excludable = url.pathname === '/robots.txt' ? undefined : url;
    const ask = async (leased: LeasedHost) => {
      await noteRequestOut(turn, leased);

      return leased.ifAllowed(excludable, () => exchange(turn, leased, request, readFile));
    };

    const result = await turn.at(url, ask, first);
    if (hop > 0 && 'problem' in result && isBarred(result)) {
      // The site itself was asked, and would be again and again if this did not count as its failure.
      const problem = `it redirects to ${url.host}${url.pathname}: ${result.problem}`;

      return { kind: 'failed', cause: 'redirect', status: null, problem, askedAt: null };
    }
    if (result.kind !== 'redirect') return result;

    if (forStranger && result.to.href !== `${result.to.origin}/robots.txt`) {
      const problem = 'it redirects to another file';

      return { kind: 'failed', cause: 'redirect', status: null, problem, askedAt: null };
    }

    // A site that sends unknown addresses to its search or login page has no robots.txt.
    if (!result.to.pathname.endsWith('/robots.txt') && turn.isOffLimits?.(result.to))
      return { kind: 'file', status: 404, text: '' };
    url = result.to;
  }

  return { kind: 'failed', cause: 'redirect', status: null, problem: 'too many redirects', askedAt: null };
}

/** What happened to robots.txt, told as what happened to the request that needed it: that one was never sent. */
function asObstacle(outcome: NotRead): NotRead {
  const unsent = { ...outcome, askedAt: null };

  if (unsent.kind === 'refused') return { ...unsent, problem: `robots.txt ${outcome.problem}` };
  if (unsent.kind !== 'failed' || unsent.cause === 'blocked') return unsent;

  return {
    ...unsent,
    cause: 'robots',
    status: null,
    problem: `robots.txt could not be read: ${outcome.problem}`,
  };
}

/** Asks for each origin's file at most once at a time, and after a failure not again in this turn. */
export function createRobotsReader(turn: TurnContext): RobotsReader {
  const answers = new Map<string, Promise<RobotsAnswer>>();

  async function read(leased: LeasedHost, origin: string, asking: Asking): Promise<RobotsAnswer> {
    let obstacle: NotRead | undefined;

    const robots = await turn.robots.read(origin, turn.botName, async () => {
      const result = await download(turn, leased, origin, asking);
      if (result.kind === 'file') return result;

      obstacle = asObstacle(result);
      return null;
    });
    if (!robots) return obstacle!;
    if (!isRefusal(turn, robots.status, new URL(origin), asking.ownHost))
      return { kind: 'robots', ...robots };

    // Another bot or a feed, for which a 403 means no rules, cached this answer.
    const problem = `robots.txt ${answered(robots.status)}`;
    const { until } = await leased.close(problem, { closedFor: turn.conduct.closedFor });

    return { kind: 'refused', until, problem, askedAt: null };
  }

  return async (leased, origin, asking) => {
    // A feed and a page can make different things of the same 403.
    const key = `${origin} ${asking.ownHost}`;

    for (;;) {
      const pending = answers.get(key) ?? read(leased, origin, asking);
      answers.set(key, pending);

      const answer = await pending;
      if (answer.kind !== 'robots' || answer.expiresAt > turn.clock.now()) return answer;
      if (answers.get(key) === pending) answers.delete(key);
    }
  };
}
