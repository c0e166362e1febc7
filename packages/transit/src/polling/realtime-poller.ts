import { CONDUCT, SECOND, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { free, unpackBytes } from '@mannerly/net';
import type { Poll, Poller, Reading } from '@mannerly/polling';
import { SNAPSHOT_DOWNLOAD } from '../downloads.ts';
import type { TransitEntry } from '../entry.ts';
import { followFeed } from '../follow-feed.ts';
import { type Publication, followCadence } from '../realtime/cadence.ts';
import { decodeSnapshot } from '../realtime/decode.ts';
import { type Judgement, judgeSnapshot } from '../realtime/freshness.ts';
import { ourTrips } from '../realtime/narrow.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { unpackTracking } from '../storage/packed-tracking.ts';
import { type Stored, loadStored, packFollowed, saveFollowed } from '../storage/realtime-state.ts';
import { loadTimetable } from '../storage/timetables.ts';
import { hasAlertWork } from './alert-state.ts';
import { followAlerts } from './feed-alerts.ts';
import { type FeedState, isStale, warningOf } from './feed-health.ts';
import { cachedTimetables } from './timetable-cache.ts';

type RealtimePoll = Poll<TransitEntry, FeedState>;
type Known = Stored & { timetables: Timetable[] };

const { realtimeEvery, longestBackOff } = CONDUCT.transit;
/** In seconds. Without a schedule there are no delays and no names of lines, so a new source waits this long for one. */
const SCHEDULE_AWAITED_FOR = 600;

function secondsOf({ now }: RealtimePoll): number {
  return now.getTime() / SECOND;
}

function awaitsSchedule(poll: RealtimePoll, timetables: Timetable[]): boolean {
  const waited = secondsOf(poll) - (poll.feed.state?.firstReadAt ?? secondsOf(poll));

  return (
    poll.source.config.schedule !== undefined && timetables.length === 0 && waited < SCHEDULE_AWAITED_FOR
  );
}

/** Adds when to come back, and the feed's health, to a poll's result. */
function timed(
  poll: RealtimePoll,
  found: Publication | null,
  rest: Omit<FeedState, 'cadence'>,
): Reading<FeedState> {
  const now = secondsOf(poll);
  const { cadence, wait } = followCadence(poll.feed.state?.cadence ?? null, found, now);
  const state = { ...rest, cadence };

  return {
    state,
    nextPollAt: after(poll.now, wait * SECOND),
    warning: warningOf(state, now),
    blind: isStale(state, now) || state.isFrozen,
  };
}

function publicationOf(
  { feed }: RealtimePoll,
  { verdict, freshness }: Judgement,
  snapshot: Snapshot,
): Publication | null {
  const quiet = snapshot.vehicles.length + snapshot.updates.length === 0;

  // A new header on the same content is a publication, unless it is only the server's clock, which never holds still.
  const isPublication = verdict === 'new' || quiet || feed.state?.headerHolds;

  return isPublication ? { stamp: freshness.fault ? null : freshness.header, quiet } : null;
}

function nothingNew(poll: RealtimePoll, last: FeedState, timetables: Timetable[]): Reading<FeedState> {
  const state = { ...last, headerHolds: true };
  if (!hasAlertWork(last, poll.now)) return timed(poll, null, state);

  const alerting = followAlerts(poll, null, { timetables, waits: awaitsSchedule(poll, timetables) });

  return { ...timed(poll, null, { ...state, ...alerting.state }), store: alerting.store };
}

function take(poll: RealtimePoll, whole: Snapshot, judged: Judgement, known: Known): Reading<FeedState> {
  const { feed, source } = poll;
  const { timetables, partitions, packedTracking, othersHaveVehicles } = known;
  const waits = awaitsSchedule(poll, timetables);
  const snapshot = source.config.agencies ? ourTrips(whole, timetables) : whole;
  const { vehicles, updates, alerts, unreadable } = snapshot;

  const followed = followFeed(packedTracking && unpackTracking(packedTracking), {
    snapshot: waits ? { ...snapshot, vehicles: [], updates: [] } : snapshot,
    timetables,
    at: Math.round(judged.freshness.at),
    now: secondsOf(poll),
    othersHaveVehicles,
  });
  const packed = packFollowed(followed);

  const alerting = followAlerts(poll, snapshot, { timetables, waits });
  const state = {
    firstReadAt: feed.state?.firstReadAt ?? secondsOf(poll),
    freshness: judged.freshness,
    counts: { vehicles: vehicles.length, updates: updates.length, alerts: alerts.length, unreadable },
    inMilliseconds: snapshot.inMilliseconds,
    isFrozen: followed.isFrozen,
    headerHolds: feed.state?.headerHolds ?? false,
    matched: timetables.length > 0 ? followed.matched : null,
    ...alerting.state,
  };

  return {
    ...timed(poll, publicationOf(poll, judged, snapshot), state),
    same: judged.verdict !== 'new',

    async store(tx) {
      await saveFollowed(
        tx,
        { sourceId: source.id, feedId: feed.id, timetables, partitions },
        packed,
        poll.now,
      );
      await alerting.store?.(tx);
    },
  };
}

/**
 * It never waits, and its result holds on to neither the snapshot nor the runs. Polls come in bursts, and objects
 * that live through the other polls' work cost more to collect than to build.
 */
function readBytes(poll: RealtimePoll, bytes: Buffer, known: Known): Reading<FeedState> {
  const last = poll.feed.state;
  const snapshot = decodeSnapshot(bytes);
  const judged = judgeSnapshot(last?.freshness ?? null, snapshot, secondsOf(poll));

  return last && (judged.verdict === 'same' || judged.verdict === 'older')
    ? { ...nothingNew(poll, { ...last, freshness: judged.freshness }, known.timetables), same: true }
    : take(poll, snapshot, judged, known);
}

/** Vehicle positions, trip updates and alerts, alone or together. */
export function realtimePoller(db: Queryable): Poller<TransitEntry, FeedState> {
  const timetablesOf = cachedTimetables((version) => loadTimetable(db, version));

  async function recall({ turn, source, feed, now }: RealtimePoll): Promise<Known> {
    const stored = await loadStored(turn.db, { sourceId: source.id, feedId: feed.id }, now);

    return { ...stored, timetables: await timetablesOf(source.id, stored.versions, now) };
  }

  return {
    ...SNAPSHOT_DOWNLOAD,
    backOff: { first: 2 * realtimeEvery.soonest, longest: longestBackOff },
    unconditionalEveryMs: CONDUCT.unconditionalEvery,
    head: 'learned',

    async read(poll, { body }) {
      const bytes = await unpackBytes(body, SNAPSHOT_DOWNLOAD.limits.maxBytes);
      const reading = readBytes(poll, bytes, await recall(poll));
      free(bytes);

      return reading;
    },

    async unchanged(poll) {
      const last = poll.feed.state;

      return last
        ? nothingNew(poll, last, hasAlertWork(last, poll.now) ? (await recall(poll)).timetables : [])
        : {};
    },
  };
}
