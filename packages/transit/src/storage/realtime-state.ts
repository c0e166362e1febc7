import { MINUTE, after } from '@mannerly/platform';
import { type Queryable, alongside, prepared, sql } from '@mannerly/db';
import type { Followed } from '../follow-feed.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { judgedTimes } from '../tracking/arrival.ts';
import type { MapVehicle } from '../tracking/vehicles.ts';
import { PARTITIONS, saveCalls, saveTripOutcomes, withdrawCalls } from './arrivals.ts';
import { saveDisruptions } from './disruptions.ts';
import { packTracking } from './packed-tracking.ts';
import { pack, unpack } from './packed.ts';
import { changeMark } from './summaries.ts';

interface FeedStore {
  sourceId: string;
  feedId: number;
}

/** What a poll starts from. */
export interface Stored {
  /** The source's schedule versions, newest first. */
  versions: number[];
  partitions: string[];
  packedTracking: Buffer | null;
  othersHaveVehicles: boolean;
  /** For a feed of vehicles, the state of the source's feeds that have only trip updates. */
  othersTracking: Buffer[];
}

/** Every poll starts with this, so it is one statement. */
export async function loadStored(
  db: Queryable,
  { sourceId, feedId, hasVehicles }: FeedStore & { hasVehicles: boolean },
  now: Date,
): Promise<Stored> {
  const [stored] = await db.query<Stored>(prepared`
    SELECT ARRAY(SELECT id FROM schedules WHERE source_id = ${sourceId} AND ready ORDER BY id DESC) AS versions,
      ${PARTITIONS} AS partitions,
      (SELECT tracking FROM realtime_states WHERE feed_id = ${feedId}) AS packed_tracking,
      count(vehicles) > 0 AS others_have_vehicles,
      coalesce(array_agg(tracking) FILTER (WHERE vehicles IS NULL AND ${hasVehicles}), '{}') AS others_tracking
    FROM feeds JOIN realtime_states ON feed_id = id
    WHERE source_id = ${sourceId} AND id <> ${feedId} AND live_at > ${after(now, -5 * MINUTE)}`);

  return stored!;
}

export async function loadShown(db: Queryable, feedId: number): Promise<MapVehicle[]> {
  const state = await db.prisma.realtimeState.findUnique({ where: { feedId }, select: { vehicles: true } });

  return state?.vehicles ? unpack(state.vehicles) : [];
}

/** Some 15,000 vehicles as they are stored, and 4 MB as an answer. */
const PAGE_BYTES = 400_000;

/** The vehicles of whole feeds, in order of id, until a page is full. */
export async function shownByFeed(db: Queryable, sourceIds: string[], afterFeed: number) {
  const feeds = await db.query<{ id: number; source: string; vehicles: Buffer; isLast: boolean }>(sql`
    SELECT id, source, vehicles, is_last FROM (
      SELECT id, source_id AS source, vehicles, lead(id) OVER in_order IS NULL AS is_last,
             sum(octet_length(vehicles)) OVER in_order - octet_length(vehicles) AS bytes_before
      FROM feeds JOIN realtime_states ON feed_id = id
      WHERE source_id = ANY(${sourceIds}) AND active AND vehicles IS NOT NULL AND id > ${afterFeed}
      WINDOW in_order AS (ORDER BY id)
    ) AS live WHERE bytes_before < ${PAGE_BYTES} ORDER BY id`);

  return feeds.map((feed) => ({ ...feed, vehicles: unpack<MapVehicle[]>(feed.vehicles) }));
}

/** Keeps only what is to be written, so that the runs need not outlive the wait for the database. */
export function packFollowed({ tracking, vehicles, calls, withdrawn, trips, disruptions }: Followed) {
  return {
    calls,
    withdrawn,
    trips,
    disruptions,
    tracking: packTracking(tracking),
    vehicles: vehicles.length > 0 ? pack(vehicles) : null,
    liveAt: tracking.liveAt,
    watchedSince: tracking.watchedSince,
  };
}

/** Stores what a poll found together with the state that the next poll starts from, so a crash loses or repeats neither. */
export async function saveFollowed(
  tx: Queryable,
  feed: FeedStore & { timetables: Timetable[]; partitions: string[] },
  {
    calls,
    withdrawn,
    trips,
    disruptions,
    tracking,
    vehicles,
    liveAt,
    watchedSince,
  }: ReturnType<typeof packFollowed>,
  now: Date,
): Promise<void> {
  const { sourceId, feedId } = feed;
  const earliest = calls.reduce(
    (time, call) => Math.min(time, judgedTimes(call).observed),
    now.getTime() / 1000,
  );
  const hasNews = calls.length + withdrawn.length + trips.length + disruptions.length > 0;

  const state = sql`
    INSERT INTO realtime_states (feed_id, tracking, vehicles, live_at)
    VALUES (${feedId}, ${tracking}, ${vehicles}, to_timestamp(${liveAt}))
    ON CONFLICT (feed_id) DO UPDATE
    SET tracking = excluded.tracking, vehicles = excluded.vehicles, live_at = excluded.live_at,
        revision = realtime_states.revision + 1`;

  await tx.query(alongside(hasNews ? changeMark(sourceId, Math.floor(earliest), now) : null, state));
  await saveCalls(tx, feed, calls, watchedSince);
  await withdrawCalls(tx, sourceId, withdrawn, now);
  await saveTripOutcomes(tx, sourceId, trips);
  await saveDisruptions(tx, feed, disruptions, now);
}
