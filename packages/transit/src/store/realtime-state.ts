import { MINUTE, after } from '@mannerly/config';
import { type Queryable, prepared } from '@mannerly/db';
import type { Followed } from '../follow-feed.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { judgedTimes } from '../tracking/arrival.ts';
import { saveCalls, saveTripOutcomes } from './arrivals.ts';
import { saveDisruptions } from './disruptions.ts';
import { packTracking, unpackTracking } from './packed-tracking.ts';
import { pack } from './packed.ts';
import { markChanged } from './summaries.ts';

interface FeedStore {
  sourceId: string;
  feedId: number;
}

/** No worker keeps this between polls: objects that live so long cost more to collect than to build again. */
export async function loadTracking(db: Queryable, { sourceId, feedId }: FeedStore, now: Date) {
  const [row] = await db.query<{ tracking: Buffer | null; othersHaveVehicles: boolean }>(prepared`
    SELECT (SELECT tracking FROM realtime_states WHERE feed_id = ${feedId}),
      EXISTS (
        SELECT FROM feeds JOIN realtime_states ON feed_id = id
        WHERE source_id = ${sourceId} AND id <> ${feedId} AND vehicles IS NOT NULL AND live_at > ${after(now, -5 * MINUTE)}
      ) AS others_have_vehicles`);

  return { ...row!, tracking: row!.tracking && unpackTracking(row!.tracking) };
}

/** Stores what a poll found together with the state that the next poll starts from, so a crash loses or repeats neither. */
export async function saveFollowed(
  tx: Queryable,
  feed: FeedStore & { timetables: Timetable[] },
  { tracking, vehicles, calls, trips, disruptions }: Followed,
  now: Date,
): Promise<void> {
  const { sourceId, feedId } = feed;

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

  await tx.query(prepared`
    INSERT INTO realtime_states (feed_id, tracking, vehicles, live_at)
    VALUES (${feedId}, ${packTracking(tracking)}, ${vehicles.length > 0 ? pack(vehicles) : null}, to_timestamp(${tracking.liveAt}))
    ON CONFLICT (feed_id) DO UPDATE
    SET tracking = excluded.tracking, vehicles = excluded.vehicles, live_at = excluded.live_at`);
}
