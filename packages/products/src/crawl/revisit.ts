import { CONDUCT, DAY, HOUR, MINUTE, after, doubled, latest } from '@mannerly/platform';

const { soonest, rarely } = CONDUCT.products.revisit;
/** Short of a day, so that a visit which has to queue still comes within it. */
const LONGEST_MS = CONDUCT.products.revisit.latest - 30 * MINUTE;
const FIRST_MS = 6 * HOUR;

const LONG_SOLD_OUT_MS = 14 * DAY;
const SOLD_OUT_EVERY_MS = 3 * DAY;

/** Closes in on prices that move and lets go of those that do not. */
export function nextInterval(
  currentMs: number | null,
  seen: { changed: boolean; lastmodVouches: boolean },
): number {
  if (currentMs === null) return FIRST_MS;
  if (seen.changed) return Math.max(soonest, currentMs / 2);

  return seen.lastmodVouches ? LONGEST_MS : Math.min(LONGEST_MS, currentMs * 1.5);
}

export function nextVisitOfProduct(visitedAt: Date, intervalMs: number, soldOutSince: Date | null): Date {
  const isLongSoldOut =
    soldOutSince !== null && visitedAt.getTime() - soldOutSince.getTime() >= LONG_SOLD_OUT_MS;

  return after(visitedAt, isLongSoldOut ? SOLD_OUT_EVERY_MS : intervalMs);
}

/** After a visit that read no product. A page that never was one is left for a week; any other gets second chances. */
export function nextVisitAfterMiss(
  visitedAt: Date,
  miss: { misses: number; deservesRetry: boolean; closedUntil?: Date },
): Date {
  const waitMs = miss.deservesRetry ? doubled({ first: soonest, longest: rarely }, miss.misses) : rarely;

  // Due only once the store has reopened, it stands behind everything that came due meanwhile.
  return latest(
    after(visitedAt, waitMs),
    miss.closedUntil && after(miss.closedUntil, (miss.misses - 1) * DAY),
  );
}

/** A store's lastmod is believed once a moved one has usually meant a real change. */
export function isLastmodHonest({
  lastmodHits,
  lastmodMisses,
}: {
  lastmodHits: number;
  lastmodMisses: number;
}): boolean {
  return lastmodHits >= 3 && lastmodHits >= 2 * lastmodMisses;
}
