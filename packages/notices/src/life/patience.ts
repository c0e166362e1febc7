import { MINUTE, SECOND } from '@mannerly/platform';
import { type Agreement, type Patience, agreeing } from '@mannerly/polling';

/** Lists are read about once a minute, so a longer gap is an outage, which confirms nothing. */
const longestGapMs = 90 * SECOND;

/** For an entry that has left its list, and for a list that has changed as a whole. */
export const LIST_PATIENCE: Patience = { reads: 2, forMs: 3 * MINUTE, longestGapMs };

/** For a notice that has gone back to an earlier wording. */
export const FLAP_PATIENCE: Patience = { reads: 2, forMs: 5 * MINUTE, longestGapMs };

/** An `Agreement` as JSON keeps it. */
export type StoredAgreement = Omit<Agreement, 'seenAt'> & { seenAt: number };

/** Counts one more good read that agrees, or the first. */
export function countRead(before: StoredAgreement | null, patience: Patience, now: Date) {
  const agreement = agreeing(before && { ...before, seenAt: new Date(before.seenAt) }, patience, now);

  return { agreement, stored: { ...agreement, seenAt: now.getTime() } };
}
