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
  /** Over the limit, and sent now as one push with this id. */
  summary: { id: string; claims: Claim[] } | null;
  /** Over the limit, and waiting for a free place or the next summary. */
  held: Claim[];
  heldUntil: Date;
  /** What counts towards the limit once this is sent. */
  recentPushes: RecentPush[];
}

/** A summary that seemed to fail may have arrived, so it is tried again as it was: with its id, and with nothing newer. */
function nextSummary(rest: Claim[], last: RecentPush | undefined) {
  const failed = rest.filter(({ attempts, position }) => last && attempts > 0 && position <= last.position);
  if (last?.summaryId && failed.length > 0) return { id: last.summaryId, claims: failed, at: 0 };

  const afterBurst = Math.min(...rest.map(({ event }) => event.createdAt.getTime())) + BURST_MS;
  const at = Math.max(afterBurst, last ? last.at + LIMIT_WINDOW_MS : 0);

  return { id: rest.at(-1)!.event.id, claims: rest, at };
}

/**
 * In any ten minutes a device gets at most five pushes from one source, and one summary.
 * The claims are one device's from one source. A push that is tried again keeps its own place among the five, and the
 * summary does not overtake it: it waits while `isOneOnItsWay`.
 */
export function allot(claims: Claim[], now: Date, isOneOnItsWay: boolean): Allotment {
  const at = now.getTime();
  const recent = claims[0]!.recentPushes.filter((push) => push.at + LIMIT_WINDOW_MS > at);
  const last = recent.find((push) => push.summaryId);
  let places = recent.filter((push) => !push.summaryId);
  const single: Claim[] = [];
  const rest: Claim[] = [];

  for (const claim of claims.toSorted((one, other) => one.position - other.position)) {
    const others = places.filter(({ position }) => position !== claim.position);
    const fits = others.length < MOST_PUSHES;

    (fits ? single : rest).push(claim);
    if (fits) places = [...others, { position: claim.position, at }];
  }

  const next = rest.length > 0 && !isOneOnItsWay ? nextSummary(rest, last) : null;
  const summary = next && next.at <= at ? next : null;
  const newest = summary ? { position: summary.claims.at(-1)!.position, at, summaryId: summary.id } : last;
  const summed = new Set(summary?.claims);
  const summaryAt = summary ? at + LIMIT_WINDOW_MS : (next?.at ?? at + BURST_MS);

  return {
    single,
    summary,
    held: rest.filter((claim) => !summed.has(claim)),
    heldUntil: new Date(Math.min(summaryAt, ...places.map((push) => push.at + LIMIT_WINDOW_MS))),
    recentPushes: newest ? [...places, newest] : places,
  };
}
