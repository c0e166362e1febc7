import { DAY } from '@mannerly/platform';
import { isConfirmed } from '@mannerly/polling';
import { LIST_PATIENCE, type StoredAgreement, countRead } from './patience.ts';

/** How an entry has gone missing from a list of current notices. */
export interface Absence {
  /** The good reads that have not shown it since it last went missing. */
  reads: StoredAgreement | null;
  /** How often it has come back, and when it last did. Each return doubles the wait for its all-clear. */
  returns: number;
  returnedAt: number | null;
}

export function afterLeaving(before: Absence | null, now: Date): Absence {
  const isForgiven = !before?.returnedAt || now.getTime() - before.returnedAt > DAY;

  return { reads: null, returns: isForgiven ? 0 : before.returns, returnedAt: before?.returnedAt ?? null };
}

export function afterReturning(before: Absence | null, now: Date): Absence | null {
  return before?.reads ? { reads: null, returns: before.returns + 1, returnedAt: now.getTime() } : before;
}

/**
 * Counts one more good read without the entry, and says whether it has now been missing for long enough to end.
 * If polls have failed since the last good read, none of that time counts.
 */
export function stillMissing(
  before: Absence,
  now: Date,
  afterFailures: boolean,
): { absence: Absence; isGone: boolean } {
  const patience = afterFailures ? { ...LIST_PATIENCE, longestGapMs: 0 } : LIST_PATIENCE;
  const { agreement, stored } = countRead(before.reads, patience, now);

  return {
    absence: { ...before, reads: stored },
    isGone: isConfirmed(agreement, LIST_PATIENCE, before.returns),
  };
}
