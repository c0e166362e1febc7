import { SECOND } from '@mannerly/platform';
import type { Language } from '@mannerly/text';
import type { StoredEvent } from '../event.ts';
import type { Hours } from '../subscriptions/hours.ts';

/** A request ends this long after its claim. The lease lasts longer, so two workers never send one delivery at once. */
export const SEND_WITHIN_MS = 10 * SECOND;

export interface Lease {
  leaseToken: string;
  /** When its requests must have ended, on this process's monotonic clock. */
  deadline: number;
}

/** A push that counts towards a device's limit. */
export interface RecentPush {
  /** Its event's position. For a summary, that of the newest event in it. */
  position: number;
  /** In milliseconds since 1970. */
  at: number;
  /** Only a summary has one. */
  summaryId?: string;
}

/** A delivery that this worker has leased, with all that it takes to send it. */
export interface Claim extends Lease {
  position: number;
  subscriptionId: string;
  /** Those that failed so far. */
  attempts: number;
  /** A newer state of its subject waits for the same subscription. */
  hasNewer: boolean;
  address: unknown;
  language: Language;
  hours: Hours | null;
  offReason: string | null;
  pausedUntil: Date | null;
  failingSince: Date | null;
  activeAt: Date;
  recentPushes: RecentPush[];
  event: StoredEvent & {
    /** Since it was made, one of its sources has been restricted or removed. */
    withheld: boolean;
    /** By its subject's newest event. Null also if none of its sources is read any more. */
    holdsUntil: Date | null;
  };
}

export type Outcome =
  | { kind: 'delivered' | 'replaced' | 'expired' | 'withheld' | 'gone' }
  /** Not tried, because the receiver has asked for a pause, or the device has had its share or is outside its hours. */
  | { kind: 'postponed'; dueAt: Date; problem: string }
  /** `needsOperator`: our own settings or credentials are at fault. */
  | { kind: 'retried'; problem: string; dueAt: Date; pauseUntil: Date | null; needsOperator: boolean }
  | { kind: 'dead'; problem: string; pauseUntil?: Date | null; needsOperator?: boolean }
  | { kind: 'switched-off'; problem: string };

export interface Result {
  claim: Claim;
  outcome: Outcome;
}

/** One request: a single delivery, or a summary with every delivery that it stands for. */
export interface Sending {
  claims: Claim[];
  event: StoredEvent;
}
