import { randomUUID } from 'node:crypto';
import { MINUTE, after } from '@mannerly/config';
import { type Queryable, sql } from '@mannerly/db';
import type { Followed, Tracking } from '../follow-feed.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { judgedTimes } from '../tracking/arrival.ts';
import { saveCalls, saveTripOutcomes } from './arrivals.ts';
import { saveDisruptions } from './disruptions.ts';
import type { HeldTracking } from './held-tracking.ts';
import { pack, unpack } from './packed.ts';
import { markChanged } from './summaries.ts';

interface FeedStore {
  sourceId: string;
  feedId: number;
  held: HeldTracking;
}

export async function loadTracking(db: Queryable, { sourceId, feedId, held }: FeedStore, now: Date) {
  const own = held.take(feedId);
  const [row] = await db.query<{
    isOwn: boolean | null;
    tracking: Buffer | null;
    othersHaveVehicles: boolean;
  }>(sql`
    SELECT is_own, CASE WHEN is_own THEN NULL ELSE tracking END AS tracking,
      EXISTS (
        SELECT FROM feeds JOIN realtime_states ON feed_id = id
        WHERE source_id = ${sourceId} AND id <> ${feedId} AND vehicles IS NOT NULL AND live_at > ${after(now, -5 * MINUTE)}
      ) AS others_have_vehicles
    FROM (SELECT) AS always LEFT JOIN (
      SELECT revision = ${own?.revision ?? null} AS is_own, tracking FROM realtime_states WHERE feed_id = ${feedId}
    ) AS stored ON true`);

  return {
    tracking: row!.isOwn ? own!.tracking : row!.tracking && unpack<Tracking>(row!.tracking),
    othersHaveVehicles: row!.othersHaveVehicles,
  };
}

/** Stores what a poll found together with the state that the next poll starts from, so a crash loses or repeats neither. */
export async function saveFollowed(
  tx: Queryable,
  feed: FeedStore & { timetables: Timetable[] },
  { tracking, vehicles, calls, trips, disruptions }: Followed,
  now: Date,
): Promise<void> {
  const { sourceId, feedId, held } = feed;

  if (calls.length + trips.length + disruptions.length > 0) {
    const earliest = calls.reduce(
      (time, call) => Math.min(time, judgedTimes(call).observed),
      now.getTime() / 1000,
    );

    await markChanged(tx, sourceId, Math.floor(earliest), now);
    await saveCalls(tx, sourceId, calls, tracking.watchedSince);
    await saveTripOutcomes(tx, sourceId, trips);
    await saveDisruptions(tx, feed, disruptions, now);
  }

  // Random, not counted: a write that was rolled back must never match one that another worker made instead.
  const revision = randomUUID();
  held.hold(feedId, { revision, tracking, heldAt: now });

  await tx.query(sql`
    INSERT INTO realtime_states (feed_id, revision, tracking, vehicles, live_at)
    VALUES (${feedId}, ${revision}, ${pack(tracking)}, ${vehicles.length > 0 ? pack(vehicles) : null}, to_timestamp(${tracking.liveAt}))
    ON CONFLICT (feed_id) DO UPDATE
    SET revision = excluded.revision, tracking = excluded.tracking, vehicles = excluded.vehicles, live_at = excluded.live_at`);
}
