import { type Notice, streamNotices } from '@mannerly/notices';
import { SECOND } from '@mannerly/platform';
import { serviceAlerts } from '../publishing/alerts.ts';
import { type Edition, nextEdition } from '../publishing/editions.ts';
import { tripUpdates, vehiclePositions } from '../publishing/trips.ts';
import { type Timetable, inForce } from '../schedule/timetable.ts';
import type { LiveService } from '../storage/live-service.ts';
import type { Scope } from './scope.ts';

export const PUBLISHED_FEEDS = ['trip-updates.pb', 'vehicles.pb', 'alerts.pb'] as const;
type FeedName = (typeof PUBLISHED_FEEDS)[number];

/** Predicting every call of a city is costly, so all requests within this many seconds share one result. */
const TRIPS_REUSED_FOR = 5;

async function alertsOf({ db, now, admin, sources }: Scope, timetable: Timetable) {
  const filter = { operator: sources[0]!.operator, status: 'current', admin } as const;
  const notices: Notice[] = [];
  for await (const notice of streamNotices(db, filter, now)) notices.push(notice);

  return serviceAlerts(notices, timetable);
}

/**
 * Gives a GTFS Realtime feed of the scope's one source, or null while that has no schedule for its ids to refer to.
 * Make one for a process: it remembers what it last served.
 */
export function feedPublisher(): (
  scope: Scope,
  service: LiveService,
  name: FeedName,
) => Promise<Edition | null> {
  const served = new Map<string, { edition: Edition; madeAt: number }>();

  return async (scope, { trips, vehicles, timetables }, name) => {
    const now = Math.floor(scope.now.getTime() / SECOND);
    const timetable = inForce(timetables, timetables[0]?.dayAt(now) ?? 0);
    if (!timetable) return null;

    // The admin's alerts may hold notices that the public's must not.
    const key = `${scope.sources[0]!.id} ${name} ${scope.admin}`;
    const last = served.get(key);
    if (last && name !== 'alerts.pb' && now - last.madeAt < TRIPS_REUSED_FOR) return last.edition;

    const entities = await {
      'trip-updates.pb': async () => tripUpdates(trips, timetable, now),
      'vehicles.pb': async () => vehiclePositions(vehicles(), trips, timetable, now),
      'alerts.pb': () => alertsOf(scope, timetable),
    }[name]();
    const edition = nextEdition(served.get(key)?.edition, entities, now);
    served.set(key, { edition, madeAt: now });

    return edition;
  };
}
