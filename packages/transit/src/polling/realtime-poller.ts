import { CONDUCT, SECOND, after } from '@mannerly/config';
import type { Queryable } from '@mannerly/db';
import type { Poll, Poller, Reading } from '@mannerly/sources';
import { SNAPSHOT_DOWNLOAD } from '../downloads.ts';
import type { TransitEntry } from '../entry.ts';
import { followFeed } from '../follow-feed.ts';
import { type Publication, followCadence } from '../realtime/cadence.ts';
import { readSnapshot } from '../realtime/decode.ts';
import { type Judgement, judgeSnapshot } from '../realtime/freshness.ts';
import { ourTrips } from '../realtime/narrow.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { loadTracking, saveFollowed } from '../store/realtime-state.ts';
import { cachedTimetables } from '../store/timetables.ts';
import { followAlerts } from './feed-alerts.ts';
import { type FeedState, isStale, warningOf } from './feed-health.ts';

type RealtimePoll = Poll<TransitEntry, FeedState>;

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

/** Vehicle positions, trip updates and alerts, alone or together. */
export function realtimePoller(db: Queryable): Poller<TransitEntry, FeedState> {
  const timetablesOf = cachedTimetables(db);

  async function nothingNew(poll: RealtimePoll, last: FeedState): Promise<Reading<FeedState>> {
    const state = { ...last, headerHolds: true };
    if (!last.heldAlerts) return timed(poll, null, state);

    const timetables = await timetablesOf(poll.source.id);
    const alerting = followAlerts(poll, null, { timetables, waits: awaitsSchedule(poll, timetables) });

    return { ...timed(poll, null, { ...state, ...alerting.state }), store: alerting.store };
  }

  async function take(poll: RealtimePoll, whole: Snapshot, judged: Judgement): Promise<Reading<FeedState>> {
    const { feed, source } = poll;
    const store = { sourceId: source.id, feedId: feed.id };
    const timetables = await timetablesOf(source.id);
    const waits = awaitsSchedule(poll, timetables);
    const snapshot = source.config.agencies ? ourTrips(whole, timetables) : whole;
    const { vehicles, updates, alerts, unreadable } = snapshot;

    const { tracking, othersHaveVehicles } = await loadTracking(poll.turn.db, store, poll.now);
    const moment = {
      timetables,
      at: Math.round(judged.freshness.at),
      now: secondsOf(poll),
      othersHaveVehicles,
    };
    const tracked = waits ? { ...snapshot, vehicles: [], updates: [] } : snapshot;
    const followed = followFeed(tracking, { ...moment, snapshot: tracked });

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
        await saveFollowed(tx, { ...store, timetables }, followed, poll.now);
        await alerting.store?.(tx);
      },
    };
  }

  return {
    ...SNAPSHOT_DOWNLOAD,
    backOff: { first: 2 * realtimeEvery.soonest, longest: longestBackOff },
    unconditionalEveryMs: CONDUCT.unconditionalEvery,
    head: 'learned',

    async read(poll, { body }) {
      const last = poll.feed.state;
      const snapshot = await readSnapshot(body);
      const judged = judgeSnapshot(last?.freshness ?? null, snapshot, secondsOf(poll));

      return last && (judged.verdict === 'same' || judged.verdict === 'older')
        ? { ...(await nothingNew(poll, { ...last, freshness: judged.freshness })), same: true }
        : take(poll, snapshot, judged);
    },

    unchanged: async (poll) => (poll.feed.state ? nothingNew(poll, poll.feed.state) : {}),
  };
}
