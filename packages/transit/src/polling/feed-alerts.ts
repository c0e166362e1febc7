import type { Queryable } from '@mannerly/db';
import { recordAlerts } from '@mannerly/notices';
import type { Poll } from '@mannerly/polling';
import type { TransitEntry } from '../entry.ts';
import { ourAlerts } from '../realtime/narrow.ts';
import type { ServiceAlert, Snapshot } from '../realtime/snapshot.ts';
import { noticeOf } from '../realtime/to-notices.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { FeedState } from './feed-health.ts';

type AlertState = Pick<FeedState, 'alertsRead' | 'heldAlerts' | 'firstAlerts'>;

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
  const { alertsRead = false, heldAlerts = [], counts } = feed.state ?? {};
  const partial = snapshot !== null && (snapshot.unreadable > 0 || snapshot.differential);
  const alerts = snapshot && !partial ? snapshot.alerts : withHeld(heldAlerts, snapshot?.alerts ?? []);
  const firstAlerts = alertsRead ? [] : (feed.state?.firstAlerts ?? alerts);
  if (waits) return { state: { alertsRead, heldAlerts: alerts, firstAlerts } };

  const record = (tx: Queryable, listed: ServiceAlert[], firstRead: boolean) =>
    recordAlerts(tx, {
      feedId: feed.id,
      sourceId: source.id,
      alerts: (source.config.agencies ? ourAlerts(listed, timetables) : listed).map((alert) =>
        noticeOf(alert, timetables, source.config.language),
      ),
      partial,
      firstRead,
      now,
    });

  return {
    state: { alertsRead: true, heldAlerts: undefined, firstAlerts: undefined },

    async store(tx) {
      if (firstAlerts.length > 0) await record(tx, firstAlerts, true);

      const mayDiffer = alerts.length + firstAlerts.length + (counts?.alerts ?? 0) > 0;
      if (mayDiffer && alerts !== firstAlerts) await record(tx, alerts, false);
    },
  };
}
