// A notice that goes back to a recent wording is probably flapping between two copies. Webhooks hear of each change.
// Phones hear only once it has held still, and only if it then differs from what they were last told.
import type { EventAction } from '@mannerly/alerts';
import { HOUR } from '@mannerly/platform';
import { isConfirmed } from '@mannerly/polling';
import { FLAP_PATIENCE, type StoredAgreement, countRead } from './patience.ts';

/** A digest of a notice's words and dates, and whether it had ended. */
export interface Version {
  digest: string;
  ended: boolean;
}

export interface VersionHistory {
  /** Digests, the current one last. */
  recent: string[];
  changedAt: number;
  /** What phones were last told. */
  pushed: Version;
  /** How often it has gone back to a recent version. Each time doubles the wait. */
  reversals: number;
  /** Set while the current version is being kept from phones. */
  waiting: StoredAgreement | null;
}

const VERSIONS_KEPT = 8;
const FORGOTTEN_AFTER_MS = 6 * HOUR;

/** `mayFlap` is false for a change that has had its own wait, such as leaving a list. */
export function afterChange(
  before: VersionHistory | null,
  { from, to, mayFlap }: { from: Version; to: Version; mayFlap: boolean },
  now: Date,
): { history: VersionHistory; isFlap: boolean } {
  const last = before && now.getTime() - before.changedAt < FORGOTTEN_AFTER_MS ? before : null;
  const { recent = [from.digest], pushed = from, reversals = 0 } = last ?? {};
  const isFlap = mayFlap && recent.includes(to.digest);
  const isUntold = isFlap && (to.digest !== pushed.digest || to.ended !== pushed.ended);

  return {
    isFlap,
    history: {
      recent: [...recent.filter((digest) => digest !== to.digest), to.digest].slice(-VERSIONS_KEPT),
      changedAt: now.getTime(),
      pushed: isFlap ? pushed : to,
      reversals: reversals + Number(isFlap),
      waiting: isUntold ? countRead(null, FLAP_PATIENCE, now).stored : null,
    },
  };
}

/** Counts a good read that left the notice as it was, and gives the push that is due if it has now held still. */
export function afterHoldingStill(
  history: VersionHistory | null,
  ended: boolean,
  now: Date,
): { history: VersionHistory | null; action: EventAction | null } {
  if (!history?.waiting) return { history, action: null };

  const { agreement, stored } = countRead(history.waiting, FLAP_PATIENCE, now);
  if (!isConfirmed(agreement, FLAP_PATIENCE, history.reversals - 1))
    return { history: { ...history, waiting: stored }, action: null };

  return {
    history: { ...history, waiting: null, pushed: { digest: history.recent.at(-1)!, ended } },
    action: ended ? 'ended' : history.pushed.ended ? 'new' : 'updated',
  };
}
