import { type Clock, HOUR, InputError, after, doubled, latest, messageOf } from '@mannerly/platform';
import { type HttpClient, parseRetryAfter } from '@mannerly/net';
import type { Channel, Verdict } from '../channels/channel.ts';
import type { Claim, Outcome, Sending } from './claim.ts';

/** What it takes to make requests on one channel. */
export interface Sender {
  http: HttpClient;
  clock: Clock;
  channel: Channel<unknown>;
  userAgent: string;
  tries: number;
}

type Request = Pick<Claim, 'address' | 'language' | 'attempts' | 'deadline'> & Pick<Sending, 'event'>;

interface Failure {
  verdict: Verdict;
  problem: string;
  pauseUntil: Date | null;
  needsOperator: boolean;
}

const LONGEST_RETRY_MS = HOUR;

function noAnswer(problem: string, needsOperator = false): Failure {
  return { verdict: 'failed', problem, pauseUntil: null, needsOperator };
}

async function post({ http, clock, channel, userAgent }: Sender, request: Request): Promise<Failure | null> {
  try {
    const prepared = await channel.prepare(request, clock.now());
    const timeoutMs = Math.floor(request.deadline - performance.now());
    // A worker that was frozen may have lost its lease, and would send an old state after a newer one.
    if (timeoutMs <= 0) return noAnswer('the worker fell behind');

    const headers = { ...prepared.headers, 'user-agent': userAgent };
    const mayLeave = () => performance.now() < request.deadline;
    const response = await http.request({ ...prepared, method: 'POST', headers, timeoutMs, mayLeave });
    const { status } = response;
    const body = await response.readStart(4096).catch(() => '');
    if (status >= 200 && status < 300) return null;

    const verdict = channel.judge(status, body.toString(), request.attempts);
    const usualPause =
      status === 429 && channel.pauseAfter429Ms ? after(clock.now(), channel.pauseAfter429Ms) : null;

    // The body is not kept: a receiver may echo our headers in it.
    return {
      verdict,
      problem: `answered ${status}`,
      pauseUntil: parseRetryAfter(response.headers, clock.now()) ?? usualPause,
      needsOperator: verdict === 'unauthorised',
    };
  } catch (error) {
    return noAnswer(messageOf(error), error instanceof InputError);
  }
}

function afterFailure(
  { clock, channel, tries }: Sender,
  request: Request,
  { verdict, ...failure }: Failure,
): Outcome {
  if (verdict === 'gone') return { kind: 'gone' };
  if (verdict === 'switched-off') return { kind: 'switched-off', problem: failure.problem };
  if (verdict === 'refused' || verdict === 'unauthorised') return { kind: 'dead', ...failure };

  const failures = request.attempts + 1;
  // The jitter keeps the retries of a large audience from arriving together.
  const waitMs =
    doubled({ first: channel.firstRetryMs, longest: LONGEST_RETRY_MS }, failures) * (1 + Math.random() / 5);
  const dueAt = latest(after(clock.now(), waitMs), failure.pauseUntil);
  const isLast = failures >= tries || (channel.toDevice && dueAt >= request.event.expiresAt);

  if (isLast && verdict === 'missing') return { kind: 'switched-off', problem: failure.problem };

  return isLast ? { kind: 'dead', ...failure } : { kind: 'retried', dueAt, ...failure };
}

/** Makes one request, and says what becomes of its deliveries. It never throws. */
export async function attempt(sender: Sender, { claims, event }: Sending): Promise<Outcome> {
  const { address, language, deadline } = claims[0]!;
  const attempts = Math.min(...claims.map((claim) => claim.attempts));
  const request = { address, language, deadline, attempts, event };
  const failure = await post(sender, request);

  return failure ? afterFailure(sender, request, failure) : { kind: 'delivered' };
}
