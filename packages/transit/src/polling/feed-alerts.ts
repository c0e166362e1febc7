import type { Queryable } from '@mannerly/db';
import { acceptMissingAlerts, isReviewDue, recordAlerts, reviewAlerts } from '@mannerly/notices';
import type { HeldChange, Poll, Source } from '@mannerly/polling';
import type { TransitEntry } from '../entry.ts';
import { ourAlerts } from '../realtime/narrow.ts';
import type { ServiceAlert, Snapshot } from '../realtime/snapshot.ts';
import { noticeOf } from '../realtime/to-notices.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { AlertState } from './alert-state.ts';
import type { FeedState } from './feed-health.ts';

function withHeld(held: ServiceAlert[], alerts: ServiceAlert[]): ServiceAlert[] {
  const ids = new Set(alerts.map(({ id }) => id));

  return [...held.filter(({ id }) => !ids.has(id)), ...alerts];
}

/**
 * What a poll does about alerts. `snapshot` is null if it found nothing new. While the source `waits` for its first
 * schedule they are held back, with those of the first read kept apart: only what came after that is news.
 */
export function followAlerts(
  { feed, source, now }: Poll<TransitEntry, FeedState>,
  snapshot: Snapshot | null,
  { timetables, waits }: { timetables: Timetable[]; waits: boolean },
): { state: AlertState; store?: (tx: Queryable) => Promise<void> } {
  const { alertsRead = false, heldAlerts, alertReview, counts } = feed.state ?? {};
  const partial = snapshot !== null && (snapshot.unreadable > 0 || snapshot.differential);
  const alerts = snapshot && !partial ? snapshot.alerts : withHeld(heldAlerts ?? [], snapshot?.alerts ?? []);
  const firstAlerts = alertsRead ? [] : (feed.state?.firstAlerts ?? alerts);
  if (waits) return { state: { alertsRead, heldAlerts: alerts, firstAlerts } };

  const where = { feedId: feed.id, sourceId: source.id, now };
  const deleted = snapshot?.differential ? snapshot.deleted : [];
  const review = { dueAt: alertReview?.dueAt ?? null };
  // Feeds of vehicles and trip updates never reach the notices' tables.
  const mayDiffer =
    (snapshot !== null || heldAlerts !== undefined) &&
    alerts.length + firstAlerts.length + (counts?.alerts ?? 0) + deleted.length > 0;

  async function record(tx: Queryable, listed: ServiceAlert[], firstRead: boolean): Promise<void> {
    const ours = source.config.agencies ? ourAlerts(listed, timetables) : listed;
    const notices = ours.map((alert) => noticeOf(alert, timetables, source.config.language));
    const last = alertReview && review;

    review.dueAt = await recordAlerts(tx, {
      ...where,
      alerts: notices,
      partial,
      deleted,
      firstRead,
      review: last,
    });
  }

  return {
    state: { alertsRead: true, heldAlerts: undefined, firstAlerts: undefined, alertReview: review },

    async store(tx) {
      if (firstAlerts.length > 0) await record(tx, firstAlerts, true);

      if (mayDiffer && alerts !== firstAlerts) await record(tx, alerts, false);
      else if (alertsRead && isReviewDue(alertReview, now)) review.dueAt = await reviewAlerts(tx, where);
    },
  };
}

export function acceptHeldAlerts(tx: Queryable, _source: Source, held: HeldChange, now: Date): Promise<void> {
  return acceptMissingAlerts(tx, held, now);
}
