import { MINUTE, SECOND } from '@mannerly/platform';
import { type Claim, type RecentPush, SEND_WITHIN_MS } from './claim.ts';

const MOST_PUSHES = 5;

/** Ten minutes as the device sees them: a push may arrive a little after we count it. */
export const LIMIT_WINDOW_MS = 10 * MINUTE + SEND_WITHIN_MS;

/** A summary waits this long for the rest of a burst, since the next one cannot follow for ten minutes. */
const BURST_MS = 30 * SECOND;

export interface Allotment {
  /** Each is sent as a push of its own. */
  single: Claim[];
  /** Over the limit. They are summed up in one push now, unless `heldUntil` is set. */
  rest: Claim[];
  heldUntil: Date | null;
  /** What counts towards the limit once this is sent. */
  recentPushes: RecentPush[];
}

function summaryTime(rest: Claim[], last: RecentPush | undefined): number {
  const lastFailed = last && rest.some((claim) => claim.attempts > 0 && claim.position <= last.position);
  if (lastFailed) return 0;

  const afterBurst = Math.min(...rest.map(({ event }) => event.createdAt.getTime())) + BURST_MS;

  return Math.max(afterBurst, last ? last.at + LIMIT_WINDOW_MS : 0);
}

/**
 * In any ten minutes a device gets at most five pushes from one source, and one summary.
 * The claims are one device's from one source. A push that is tried again keeps its own place among the five, and the
 * summary does not overtake it: it waits while `isOneOnItsWay`.
 */
export function allot(claims: Claim[], now: Date, isOneOnItsWay: boolean): Allotment {
  const at = now.getTime();
  const recent = claims[0]!.recentPushes.filter((push) => push.at + LIMIT_WINDOW_MS > at);
  let summary = recent.find((push) => push.isSummary);
  let places = recent.filter((push) => !push.isSummary);
  const single: Claim[] = [];
  const rest: Claim[] = [];

  for (const claim of claims.toSorted((one, other) => one.position - other.position)) {
    const others = places.filter(({ position }) => position !== claim.position);
    const fits = others.length < MOST_PUSHES;

    (fits ? single : rest).push(claim);
    if (fits) places = [...others, { position: claim.position, at }];
  }

  let heldUntil: Date | null = null;
  if (rest.length > 0) {
    const summaryAt = isOneOnItsWay ? at + BURST_MS : summaryTime(rest, summary);

    if (summaryAt <= at) summary = { position: rest.at(-1)!.position, at, isSummary: true };
    else heldUntil = new Date(Math.min(summaryAt, ...places.map((push) => push.at + LIMIT_WINDOW_MS)));
  }

  return { single, rest, heldUntil, recentPushes: summary ? [...places, summary] : places };
}
