import { type ReviewMark, isReviewDue } from '@mannerly/notices';
import type { ServiceAlert } from '../realtime/snapshot.ts';

/** What a realtime feed remembers of its alerts from one poll to the next. */
export interface AlertState {
  /** Alerts have been read before, so those that appear now are news. */
  alertsRead: boolean;
  /** Alerts held back until the first schedule can name their lines, and those that the first read found. */
  heldAlerts?: ServiceAlert[] | undefined;
  firstAlerts?: ServiceAlert[] | undefined;
  alertReview?: ReviewMark | undefined;
}

/** Whether a poll that finds nothing new, such as a 304, still has work to do for the feed's alerts. */
export function hasAlertWork(state: AlertState, now: Date): boolean {
  return state.heldAlerts !== undefined || isReviewDue(state.alertReview, now);
}
