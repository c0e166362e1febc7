import { type Clock, DAY, HOUR, after, doubled, latest, messageOf } from '@mannerly/platform';
import { type HttpClient, parseRetryAfter } from '@mannerly/net';
import type { Channel, Verdict } from '../channels/channel.ts';
import type { Claim } from './claim.ts';

export type Outcome =
  | { kind: 'delivered' | 'replaced' | 'expired' | 'withheld' | 'gone' }
  /** Not tried, because the receiver has asked for a pause. */
  | { kind: 'postponed'; dueAt: Date }
  | { kind: 'retried'; problem: string; dueAt: Date; pauseUntil: Date | null }
  | { kind: 'dead'; problem: string; pauseUntil?: Date | null; refused?: boolean }
  | { kind: 'switched-off'; problem: string };

export interface Road {
  http: HttpClient;
  clock: Clock;
  channel: Channel<unknown>;
  /** A device wants only the latest state, while it is fresh. A webhook keeps a record and gets them all. */
  toDevice: boolean;
  userAgent: string;
  tries: number;
}

interface Failure {
  verdict: Verdict;
  problem: string;
  pauseUntil: Date | null;
}

const LONGEST_RETRY_MS = HOUR;
/** A device whose service has refused every push for this long is dropped. */
const REFUSED_FOR_GOOD_MS = 30 * DAY;

async function post({ http, clock, channel, userAgent }: Road, claim: Claim): Promise<Failure | null> {
  try {
    const request = await channel.prepare(claim, clock.now());
    const timeoutMs = Math.floor(claim.deadline - performance.now());
    // A worker that was frozen may have lost its lease, and would send an old state after a newer one.
    if (timeoutMs <= 0) return { verdict: 'failed', problem: 'the worker fell behind', pauseUntil: null };

    const headers = { ...request.headers, 'user-agent': userAgent };
    const response = await http.request({ ...request, method: 'POST', headers, timeoutMs });
    const { status } = response;
    const body = await response.readStart(4096).catch(() => '');
    if (status >= 200 && status < 300) return null;

    // The body is not kept: a receiver may echo our headers in it.
    return {
      verdict: channel.judge(status, body.toString()),
      problem: `answered ${status}`,
      pauseUntil: parseRetryAfter(response.headers, clock.now()),
    };
  } catch (error) {
    return { verdict: 'failed', problem: messageOf(error), pauseUntil: null };
  }
}

function afterFailure(road: Road, claim: Claim, { verdict, problem, pauseUntil }: Failure): Outcome {
  const now = road.clock.now();

  if (verdict === 'gone') return { kind: 'gone' };
  if (verdict === 'switched-off') return { kind: 'switched-off', problem };
  if (verdict === 'refused') {
    const forGood = claim.failingSince && after(claim.failingSince, REFUSED_FOR_GOOD_MS) < now;

    return forGood ? { kind: 'gone' } : { kind: 'dead', problem, pauseUntil, refused: true };
  }

  // The jitter keeps the retries of a large audience from arriving together.
  const waitMs =
    doubled({ first: road.channel.firstRetryMs, longest: LONGEST_RETRY_MS }, claim.attempts + 1) *
    (1 + Math.random() / 5);
  const dueAt = latest(after(now, waitMs), pauseUntil);
  const hopeless = claim.attempts + 1 >= road.tries || (road.toDevice && dueAt >= claim.event.expiresAt);

  if (hopeless && verdict === 'missing') return { kind: 'switched-off', problem };

  return hopeless ? { kind: 'dead', problem, pauseUntil } : { kind: 'retried', problem, dueAt, pauseUntil };
}

/** Sends one delivery if it should still be sent. It never throws. */
export async function attempt(road: Road, claim: Claim): Promise<Outcome> {
  const now = road.clock.now();

  if (road.toDevice && claim.hasNewer) return { kind: 'replaced' };
  if (road.toDevice && claim.event.expiresAt <= now) return { kind: 'expired' };
  if (road.toDevice && claim.event.withheld) return { kind: 'withheld' };
  if (claim.offReason) return { kind: 'dead', problem: `switched off: it ${claim.offReason}` };
  if (claim.pausedUntil && claim.pausedUntil > now) return { kind: 'postponed', dueAt: claim.pausedUntil };

  const failure = await post(road, claim);

  return failure ? afterFailure(road, claim, failure) : { kind: 'delivered' };
}
