import { CONDUCT, SECOND, doubled } from '@mannerly/platform';

const SOONEST = CONDUCT.transit.realtimeEvery.soonest / SECOND;
const LATEST = CONDUCT.transit.realtimeEvery.latest / SECOND;
const LONGEST_PERIOD = 600;
const GAPS_KEPT = 4;
const CHECK_EVERY = { first: 600, longest: 3600 };

/** How a feed publishes, as far as we have measured. All in seconds. */
export interface Cadence {
  publishedAt: number | null;
  /** `publishedAt` is the feed's own word, and not merely when we first saw the data. */
  stamped: boolean;
  /** Between the latest publications that we saw. */
  gaps: number[];
  /** Set once the gaps agree. */
  period: number | null;
  /** How long after its stamp a publication can be fetched, and the least that is worth trying. */
  lag: number;
  leastLag: number;
  /** Polls in a row that found nothing new. */
  misses: number;
  checkedAt: number;
  /** Checks in a row that have found the same period. */
  checks?: number;
  /** The next poll is off the beat on purpose. */
  checking: boolean;
}

export interface Publication {
  stamp: number | null;
  /** Only its header changed, or it holds only alerts: nothing that is worth polling quickly for. */
  quiet: boolean;
}

function unmeasured(now: number): Cadence {
  return {
    publishedAt: null,
    stamped: false,
    gaps: [],
    period: null,
    lag: Infinity,
    leastLag: 1,
    misses: 0,
    checkedAt: now,
    checking: false,
  };
}

function agrees(gap: number, period: number, stamped: boolean): boolean {
  // Without a stamp, a gap is known only to within one poll.
  return Math.abs(gap - period) <= (stamped ? 1 + period * 0.08 : SOONEST * 0.7);
}

function meanOf(gaps: number[]): number {
  return gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
}

function settledPeriod(gaps: number[], stamped: boolean): number | null {
  const recent = gaps.slice(stamped ? -2 : -3);
  const mean = meanOf(recent);
  const isRegular = recent.length >= (stamped ? 2 : 3) && recent.every((gap) => agrees(gap, mean, stamped));

  const step = stamped ? 1 : SOONEST / 2;

  return isRegular && mean <= LONGEST_PERIOD ? step * Math.max(1, Math.round(mean / step)) : null;
}

/** Two gaps of a 30 s feed whose stamps waver can measure 31 s. More gaps put that right. */
function refined(period: number, gaps: number[]): number {
  const isSteady = gaps.length === GAPS_KEPT && gaps.every((gap) => agrees(gap, period, true));

  return isSteady && period > LATEST && meanOf(gaps) <= LATEST ? LATEST : period;
}

function withPublication(last: Cadence, { stamp }: Publication, now: number): Cadence {
  // A header that always shows the moment we asked says nothing about publishing.
  const stamped = stamp !== null && (Math.abs(now - stamp) >= 1.5 || last.stamped);
  const publishedAt = stamped ? stamp : now;
  const delay = now - publishedAt;
  const next = { ...last, publishedAt, stamped, misses: 0, checking: false };
  if (last.publishedAt === null || publishedAt <= last.publishedAt) return { ...next, lag: delay };

  const gap = publishedAt - last.publishedAt;
  const gaps = [...last.gaps, gap].slice(-GAPS_KEPT);
  if (last.period === null)
    return { ...next, gaps, period: settledPeriod(gaps, stamped), lag: Math.min(last.lag, delay) };

  if (agrees(gap, last.period, stamped)) {
    // Each poll is a little late. Counting from it would let the beat drift.
    if (!stamped && last.misses === 0) return { ...next, gaps, publishedAt: last.publishedAt + last.period };

    // Each hit creeps closer to the publication, until a miss shows how close is too close.
    const leastLag = last.misses > 0 ? Math.min(last.lag + 2, delay) : last.leastLag;
    const lag = Math.min(delay, Math.max(leastLag, last.lag - 2));

    return {
      ...next,
      gaps,
      leastLag,
      lag: stamped ? lag : 0,
      period: stamped ? refined(last.period, gaps) : last.period,
    };
  }

  // One late or skipped publication is a hiccup. An early one, or two in a row, is a new rate.
  const isHiccup = gap > last.period && !last.checking && agrees(last.gaps.at(-1)!, last.period, stamped);

  return isHiccup
    ? { ...next, gaps }
    : { ...next, gaps: [gap], period: null, leastLag: 1, checkedAt: now, checks: 0 };
}

function whileMeasuring({ gaps, misses }: Cadence, quiet: boolean): number {
  if (quiet || misses * SOONEST > 3 * LATEST) return LATEST;

  // A feed with no steady beat is polled as often as its closest publications.
  return gaps.length < GAPS_KEPT ? SOONEST : Math.min(LATEST, Math.max(SOONEST, Math.min(...gaps)));
}

function onTheBeat(cadence: Cadence, period: number, now: number): number {
  const expected = cadence.publishedAt! + period + cadence.lag;
  if (cadence.misses > 3) return Math.max(period, LATEST);
  if (cadence.misses === 1 && expected <= now) return SOONEST;
  if (expected <= now) return Math.max(SOONEST, period - ((now - expected) % period));

  // After a late poll, the way back to the beat is gradual, so polls stay about a period apart.
  return Math.min(
    period + 2,
    Math.max(expected - now, cadence.stamped && cadence.misses === 0 ? period * 0.9 : SOONEST),
  );
}

/**
 * While polls are at most 30 s apart, a faster feed that goes unnoticed loses little, so checks grow rarer.
 * At about 30 s there is none: a late poll would be too late, and an early one an extra request.
 */
function isCheckDue({ checkedAt, checks = 0 }: Cadence, period: number, now: number): boolean {
  const every = period > LATEST ? CHECK_EVERY.first : doubled(CHECK_EVERY, checks + 1);
  const isAtLimit = period >= LATEST && agrees(period, LATEST, true);

  return period >= 2 * SOONEST && !isAtLimit && now - checkedAt >= every;
}

/**
 * Polling on the beat cannot show that a feed has doubled its rate, so now and then a poll is half a beat off.
 * If the feed stamps its publications the poll is late, which costs its server nothing, and otherwise early.
 * Where one late poll would leave over 30 s between two, several slip a little each.
 */
function offTheBeat(cadence: Cadence, period: number, now: number): { cadence: Cadence; wait: number } {
  const { stamped, publishedAt, lag, checks = 0 } = cadence;
  const wanted = Math.max(SOONEST, stamped ? publishedAt! + 1.5 * period + lag - now : period / 2);
  const longest = period > LATEST ? Infinity : LATEST;

  return wanted > longest
    ? { cadence: { ...cadence, checking: true }, wait: longest }
    : { cadence: { ...cadence, checking: true, checkedAt: now, checks: checks + 1 }, wait: wanted };
}

/** Takes one poll's finding (null: nothing new) and says how long to wait for the next. */
export function followCadence(
  last: Cadence | null,
  found: Publication | null,
  now: number,
): { cadence: Cadence; wait: number } {
  const before = last ?? unmeasured(now);
  const cadence = found
    ? withPublication(before, found, now)
    : { ...before, misses: before.misses + (before.checking ? 0 : 1), checking: false };
  if (!Number.isFinite(cadence.lag)) cadence.lag = 0;

  const { period } = cadence;
  if (period === null) return { cadence, wait: whileMeasuring(cadence, found?.quiet ?? false) };

  // A quiet feed is polled at most every 30 s, however fast it may have become.
  if (found && !(found.quiet && period <= LATEST) && isCheckDue(cadence, period, now))
    return offTheBeat(cadence, period, now);

  const beat = Math.max(SOONEST, found?.quiet ? LATEST : 0, onTheBeat(cadence, period, now));

  return { cadence, wait: period <= LATEST ? Math.min(beat, LATEST) : beat };
}
