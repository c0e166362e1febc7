import { type DisruptionChange, type Watch, watchLines } from './disruptions/watch.ts';
import { STALE_AFTER } from './realtime/freshness.ts';
import type { Snapshot } from './realtime/snapshot.ts';
import type { Timetable } from './schedule/timetable.ts';
import { announcedIn } from './tracking/announced.ts';
import { type TripOutcome, outcomesOf, tripsFallenDue } from './tracking/never-seen.ts';
import type { Observation, Observed, Runs } from './tracking/observe.ts';
import { LONGEST_GAP } from './tracking/run.ts';
import { type Knowledge, trackSnapshot } from './tracking/track-snapshot.ts';
import { type MapVehicle, unmentioned, vehiclesOnMap } from './tracking/vehicles.ts';

/** In seconds, how often the timetable is searched for trips that have not shown up. */
const ROLL_CALL_EVERY = 300;
const FLEET = { vehicles: 3, lines: 2 };

/** All that one feed's next snapshot needs from those before. Plain data, because any worker may get that poll. */
export interface Tracking extends Knowledge {
  watch: Watch | null;
  /** The time of the last snapshot that showed anything, and the start of the unbroken series that it ends. */
  liveAt: number;
  watchedSince: number;
  /** Until when the timetable has been searched for missing trips. */
  rollCallAt: number;
  /** A sum over the vehicles' coordinates, which changes if any of them moves. */
  whereabouts: number;
}

export interface FeedMoment {
  snapshot: Snapshot;
  timetables: Timetable[];
  /** The time that the snapshot speaks of, and the time now. */
  at: number;
  now: number;
  /** Another feed of the source reports vehicles. */
  othersHaveVehicles: boolean;
  /** The runs of the source's feeds that have only trip updates. It is called once at most. */
  othersRuns?(this: void): Runs[];
  /** What the map showed of this feed. Only a differential snapshot needs it. */
  shown?: MapVehicle[];
}

export interface Followed {
  tracking: Tracking;
  calls: Observed[];
  withdrawn: Observation['withdrawn'];
  trips: TripOutcome[];
  disruptions: DisruptionChange[];
  vehicles: MapVehicle[];
  /** The share of the snapshot's scheduled trips that the schedule has. */
  matched: number | null;
  /** The share of the vehicles naming no trip that were given one. */
  assigned: number | null;
  /** A whole fleet at exactly its last coordinates: the feed is being stamped, but no longer fed. */
  isFrozen: boolean;
}

function hadFleetMoving({ runs, liveAt }: Tracking): boolean {
  const moving = [...runs.values()].filter(
    (run) => run.track && run.underWay && !run.finished && run.seenAt === liveAt,
  );

  return moving.length >= FLEET.vehicles && new Set(moving.map((run) => run.routeId)).size >= FLEET.lines;
}

/** One snapshot, top to bottom: calls at stops, trips seen and missed, disruptions, and vehicles for the map. It uses up `last`. */
export function followFeed(last: Tracking | null, moment: FeedMoment): Followed {
  const { snapshot, timetables, at, now, othersRuns, shown = [] } = moment;
  const whereabouts = snapshot.vehicles.reduce(
    (sum, { lat, lon }) => sum + Math.round((lat ?? 0) * 1e6) + 7 * Math.round((lon ?? 0) * 1e6),
    0,
  );
  if (last && whereabouts !== 0 && whereabouts === last.whereabouts && hadFleetMoving(last))
    return {
      tracking: last,
      calls: [],
      withdrawn: [],
      trips: [],
      disruptions: [],
      vehicles: [],
      matched: null,
      assigned: null,
      isFrozen: true,
    };

  const runs: Runs = last?.runs ?? new Map();
  const known: Knowledge = { runs, fleet: last?.fleet, learned: last?.learned };
  const announced = announcedIn(() => [...(othersRuns?.() ?? []), runs], at);
  const observed = trackSnapshot(known, snapshot, { timetables, announced, now: at });
  const vehicles = vehiclesOnMap(observed.snapshot, observed.vehicleRuns, { timetables, announced, now: at });

  const isRecent = (report: { at: number | null }) => at - (report.at ?? at) <= STALE_AFTER;
  const isLive = snapshot.vehicles.some(isRecent) || snapshot.updates.some(isRecent);
  const isWatched = isLive && timetables.length > 0;
  const watchedSince =
    last && timetables.length > 0 && at - last.liveAt <= 2 * LONGEST_GAP && at >= last.liveAt
      ? last.watchedSince
      : at;
  // What a differential snapshot leaves out may be running all the same.
  const rollCallAt = snapshot.differential ? at : Math.max(last?.rollCallAt ?? at, watchedSince);
  const callsRoll = isWatched && at - rollCallAt >= ROLL_CALL_EVERY;

  const onlyCancellations = moment.othersHaveVehicles && snapshot.vehicles.length === 0;
  const watched =
    isWatched && now - at <= STALE_AFTER
      ? watchLines(last?.watch ?? null, {
          runs: runs.values(),
          timetables,
          now: at,
          watchedSince,
          onlyCancellations,
        })
      : { watch: last?.watch ?? null, changes: [] };

  return {
    tracking: {
      ...known,
      watch: watched.watch,
      liveAt: isLive ? at : (last?.liveAt ?? 0),
      watchedSince,
      rollCallAt: callsRoll ? at : rollCallAt,
      whereabouts,
    },
    calls: observed.calls,
    withdrawn: observed.withdrawn,
    trips: [
      ...outcomesOf(observed.decided),
      ...(callsRoll ? tripsFallenDue(timetables, watchedSince, rollCallAt, at) : []),
    ],
    disruptions: watched.changes,
    vehicles: snapshot.differential ? [...unmentioned(shown, snapshot, at), ...vehicles] : vehicles,
    matched: observed.trips > 0 ? observed.matched / observed.trips : null,
    assigned: observed.assigned,
    isFrozen: false,
  };
}
