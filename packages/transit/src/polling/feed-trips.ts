import { SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Poll } from '@mannerly/polling';
import { followFeed } from '../follow-feed.ts';
import { enterSlot } from '../prediction/history.ts';
import { scoresOf } from '../prediction/scores.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type SlotHistory, saveHistory } from '../storage/histories.ts';
import { unpackTracking } from '../storage/packed-tracking.ts';
import { type Stored, packFollowed, saveFollowed } from '../storage/realtime-state.ts';
import type { MapVehicle } from '../tracking/vehicles.ts';

/** What a poll has loaded before it follows a snapshot. */
export type Known = Stored & {
  timetables: Timetable[];
  shown?: MapVehicle[];
  /** The history of the hour, if one has begun since the last snapshot. */
  newHour?: SlotHistory | undefined;
};

/** What a poll does about vehicles and trip updates. The result holds on to neither the snapshot nor the runs. */
export function followTrips({ feed, source, now }: Poll, snapshot: Snapshot, at: number, known: Known) {
  const { timetables, partitions, packedTracking, othersTracking, othersHaveVehicles, shown, newHour } =
    known;

  const followed = followFeed(packedTracking && unpackTracking(packedTracking), {
    snapshot,
    timetables,
    at: Math.round(at),
    now: now.getTime() / SECOND,
    othersHaveVehicles,
    othersRuns: () => othersTracking.flatMap((packed) => unpackTracking(packed)?.runs ?? []),
    shown,
  });
  const { learned } = followed.tracking;
  const endedHour = learned && newHour && enterSlot(learned, newHour.slot, newHour.history, at);
  const packed = packFollowed(followed);
  const place = { sourceId: source.id, feedId: feed.id, timetables, partitions };

  return {
    isFrozen: followed.isFrozen,
    matched: timetables.length > 0 ? followed.matched : null,
    assigned: followed.assigned,
    slot: learned?.slot,
    scores: learned && scoresOf(learned.scoreboard),

    store: async (tx: Queryable) => {
      await saveFollowed(tx, place, packed, now);
      if (endedHour) await saveHistory(tx, feed.id, endedHour);
    },
  };
}
