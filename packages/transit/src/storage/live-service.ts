import { SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Tracking } from '../follow-feed.ts';
import { cachedTimetables } from '../polling/timetable-cache.ts';
import { type Service, serviceOf } from '../prediction/service.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type MapVehicle, SHOWN_FOR } from '../tracking/vehicles.ts';
import { unpackTracking } from './packed-tracking.ts';
import { unpack } from './packed.ts';
import { READY_VERSIONS } from './schedules.ts';
import { loadTimetable } from './timetables.ts';

export interface LiveService extends Service {
  /** The source's schedule versions, newest first. */
  timetables: Timetable[];
  /** The vehicles that have reported lately, on a trip or not. */
  vehicles(this: void): MapVehicle[];
}

interface FeedCopy {
  revision: number;
  tracking: Tracking | null;
  vehicles: Uint8Array | null;
}

async function copyOf(db: Queryable, feedId: number): Promise<FeedCopy> {
  const state = await db.prisma.realtimeState.findUnique({ where: { feedId } });

  return state
    ? { ...state, tracking: unpackTracking(state.tracking) }
    : { revision: -1, tracking: null, vehicles: null };
}

/** Gives a source's service as it stands. Make one for a process: it unpacks a poll's state only once. */
export function liveServices(db: Queryable): (sourceId: string, now: Date) => Promise<LiveService> {
  const timetablesOf = cachedTimetables((version) => loadTimetable(db, version));
  const copies = new Map<string, Map<number, FeedCopy>>();

  return async (sourceId, now) => {
    const [versions, states] = await Promise.all([
      db.prisma.schedule.findMany({
        ...READY_VERSIONS,
        where: { ...READY_VERSIONS.where, sourceId },
        select: { id: true },
      }),
      db.prisma.realtimeState.findMany({
        where: { feed: { sourceId, active: true } },
        select: { feedId: true, revision: true },
        orderBy: { feedId: 'asc' },
      }),
    ]);
    const current = new Map<number, FeedCopy>();

    for (const { feedId, revision } of states) {
      const held = copies.get(sourceId)?.get(feedId);
      current.set(feedId, held?.revision === revision ? held : await copyOf(db, feedId));
    }
    if (current.size > 0) copies.set(sourceId, current);
    else copies.delete(sourceId);

    const feeds = [...current.values()];
    const ids = versions.map(({ id }) => id);
    const timetables = await timetablesOf(sourceId, ids, now);
    const seconds = Math.floor(now.getTime() / SECOND);
    const trackings = feeds.flatMap(({ tracking }) => tracking ?? []);

    return {
      ...serviceOf(trackings, timetables, seconds),
      timetables,
      vehicles: () =>
        feeds
          .flatMap(({ vehicles }) => (vehicles ? unpack<MapVehicle[]>(vehicles) : []))
          .filter(({ at }) => seconds - at <= SHOWN_FOR),
    };
  };
}
