import { CONDUCT, SECOND, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { free, unpackBytes } from '@mannerly/net';
import type { Poll, Poller, PollResult } from '@mannerly/polling';
import { SNAPSHOT_DOWNLOAD } from '../downloads.ts';
import type { TransitEntry } from '../entry.ts';
import { slotAt } from '../prediction/history.ts';
import { type Publication, followCadence } from '../realtime/cadence.ts';
import { decodeSnapshot } from '../realtime/decode.ts';
import { type Judgement, judgeSnapshot, madeAt } from '../realtime/freshness.ts';
import { ourTrips } from '../realtime/narrow.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import { cancelling, doubted } from '../realtime/sweeping.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { loadHistory } from '../storage/histories.ts';
import { loadShown, loadStored } from '../storage/realtime-state.ts';
import { loadTimetable } from '../storage/timetables.ts';
import { hasAlertWork } from './alert-state.ts';
import { followAlerts } from './feed-alerts.ts';
import { type FeedState, dataTime, hasTrips, isStale, warningOf } from './feed-health.ts';
import { type Known, followTrips } from './feed-trips.ts';
import { type TripBelief, suspect, weighTrips } from './held-trips.ts';
import { cachedTimetables } from './timetable-cache.ts';

type RealtimePoll = Poll<TransitEntry, FeedState>;
type Store = (tx: Queryable) => Promise<void>;

const { realtimeEvery, longestBackOff } = CONDUCT.transit;
/** In seconds. Without a schedule there are no delays and no names of lines, so a new source waits this long for one. */
const SCHEDULE_AWAITED_FOR = 600;

function secondsOf({ now }: RealtimePoll): number {
  return now.getTime() / SECOND;
}

function inTurn(...stores: (Store | undefined)[]): Store {
  return async (tx) => {
    for (const store of stores) await store?.(tx);
  };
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
): PollResult<FeedState> {
  const now = secondsOf(poll);
  const { cadence, wait } = followCadence(poll.feed.state?.cadence ?? null, found, now);
  const state = { ...rest, cadence };

  return {
    state,
    nextPollAt: after(poll.now, wait * SECOND),
    warning: warningOf(state, now),
    // Alerts that have not changed for hours still stand, so they are as fresh as the read.
    dataAt: hasTrips(state) ? new Date(Math.min(now, dataTime(state)) * SECOND) : poll.now,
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

/** The feed says what it said before, which also agrees with any change that is held. */
async function nothingNew(
  poll: RealtimePoll,
  last: FeedState,
  recall: () => Promise<Known>,
): Promise<PollResult<FeedState>> {
  const { heldTrips } = last;
  const belief = heldTrips && (await weighTrips(poll, last));
  const confirmed = heldTrips && !belief?.heldTrips ? cancelling(heldTrips.cancelled) : null;
  const known = confirmed || last.heldAlerts ? await recall() : null;
  const timetables = known?.timetables ?? [];

  const trips = confirmed && known && followTrips(poll, confirmed, secondsOf(poll), known);
  const waits = last.heldAlerts !== undefined && awaitsSchedule(poll, timetables);
  const alerting = hasAlertWork(last, poll.now) ? followAlerts(poll, null, { timetables, waits }) : null;

  return {
    ...timed(poll, null, { ...last, headerHolds: true, ...belief, ...alerting?.state }),
    store: inTurn(trips?.store, alerting?.store),
  };
}

function take(
  poll: RealtimePoll,
  snapshot: Snapshot,
  judged: Judgement,
  belief: TripBelief,
  known: Known,
): PollResult<FeedState> {
  const last = poll.feed.state;
  const { timetables } = known;
  const waits = awaitsSchedule(poll, timetables);
  const { vehicles, updates, alerts, unreadable, inMilliseconds } = snapshot;
  const { freshness } = judged;

  const believed = belief.heldTrips ? doubted(snapshot) : snapshot;
  const { isFrozen, store, ...findings } = followTrips(
    poll,
    waits ? { ...snapshot, vehicles: [], updates: [] } : believed,
    freshness.at,
    known,
  );
  const alerting = followAlerts(poll, snapshot, { timetables, waits });

  const state = {
    firstReadAt: last?.firstReadAt ?? secondsOf(poll),
    freshness,
    dataAt: last && isFrozen ? dataTime(last) : madeAt(snapshot, freshness.at, timetables),
    counts: { vehicles: vehicles.length, updates: updates.length, alerts: alerts.length, unreadable },
    inMilliseconds,
    isFrozen,
    headerHolds: last?.headerHolds ?? false,
    ...findings,
    ...belief,
    ...alerting.state,
  };

  return {
    ...timed(poll, publicationOf(poll, judged, snapshot), state),
    same: judged.verdict !== 'new',
    store: inTurn(store, alerting.store),
  };
}

/**
 * An ordinary snapshot is decoded and used up with no wait in between. Polls come in bursts, and objects that live
 * through the other polls' work cost more to collect than to build.
 */
async function readBytes(poll: RealtimePoll, bytes: Buffer, known: Known): Promise<PollResult<FeedState>> {
  const last = poll.feed.state;
  const whole = decodeSnapshot(bytes, { json: poll.source.config.json, now: secondsOf(poll) });
  const judged = judgeSnapshot(last?.freshness ?? null, whole, secondsOf(poll));

  if (last && judged.verdict === 'older')
    return { ...timed(poll, null, { ...last, freshness: judged.freshness, headerHolds: true }), same: true };
  if (last && judged.verdict === 'same')
    return { ...(await nothingNew(poll, last, async () => known)), same: true };

  const snapshot = poll.source.config.agencies ? ourTrips(whole, known.timetables) : whole;
  const suspected = suspect(poll, snapshot);
  const belief = suspected.heldTrips || last?.heldTrips ? await weighTrips(poll, suspected) : suspected;
  const shown = snapshot.differential || belief.heldTrips ? await loadShown(poll.turn.db, poll.feed.id) : [];

  return take(poll, snapshot, judged, belief, { ...known, shown });
}

/** Vehicle positions, trip updates and alerts, alone or together. */
export function realtimePoller(db: Queryable): Poller<TransitEntry, FeedState> {
  const timetablesOf = cachedTimetables((version) => loadTimetable(db, version));

  async function recall({ turn, source, feed, now }: RealtimePoll): Promise<Known> {
    const hasVehicles = feed.state?.counts.vehicles !== 0;
    const stored = await loadStored(turn.db, { sourceId: source.id, feedId: feed.id, hasVehicles }, now);

    const timetables = await timetablesOf(source.id, stored.versions, now);
    const slot = hasVehicles && timetables[0] ? slotAt(timetables[0], now.getTime() / SECOND) : null;
    const isNewHour = slot !== null && slot !== feed.state?.slot;

    return {
      ...stored,
      timetables,
      newHour: isNewHour ? await loadHistory(turn.db, feed.id, slot) : undefined,
    };
  }

  return {
    ...SNAPSHOT_DOWNLOAD,
    backOff: { first: 2 * realtimeEvery.soonest, longest: longestBackOff },
    unconditionalEveryMs: CONDUCT.unconditionalEvery,
    head: 'learned',

    async read(poll, { body }) {
      const bytes = await unpackBytes(body, SNAPSHOT_DOWNLOAD.limits.maxBytes);
      const reading = await readBytes(poll, bytes, await recall(poll));
      free(bytes);

      return reading;
    },

    async unchanged(poll) {
      const last = poll.feed.state;

      return last ? nothingNew(poll, last, () => recall(poll)) : {};
    },
  };
}
