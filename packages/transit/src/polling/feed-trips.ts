import { SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Poll } from '@mannerly/polling';
import { followFeed } from '../follow-feed.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { unpackTracking } from '../storage/packed-tracking.ts';
import { type Stored, packFollowed, saveFollowed } from '../storage/realtime-state.ts';
import type { MapVehicle } from '../tracking/vehicles.ts';

/** What a poll has loaded before it follows a snapshot. */
export type Known = Stored & { timetables: Timetable[]; shown?: MapVehicle[] };

/** What a poll does about vehicles and trip updates. The result holds on to neither the snapshot nor the runs. */
export function followTrips({ feed, source, now }: Poll, snapshot: Snapshot, at: number, known: Known) {
  const { timetables, partitions, packedTracking, othersTracking, othersHaveVehicles, shown } = known;

  const followed = followFeed(packedTracking && unpackTracking(packedTracking), {
    snapshot,
    timetables,
    at: Math.round(at),
    now: now.getTime() / SECOND,
    othersHaveVehicles,
    othersRuns: othersTracking.flatMap((packed) => unpackTracking(packed)?.runs ?? []),
    shown,
  });
  const packed = packFollowed(followed);
  const place = { sourceId: source.id, feedId: feed.id, timetables, partitions };

  return {
    isFrozen: followed.isFrozen,
    matched: timetables.length > 0 ? followed.matched : null,
    store: (tx: Queryable) => saveFollowed(tx, place, packed, now),
  };
}
