import { type DisruptionChange, type Watch, watchLines } from './disruptions/watch.ts';
import { STALE_AFTER } from './realtime/freshness.ts';
import type { Snapshot } from './realtime/snapshot.ts';
import type { Timetable } from './schedule/timetable.ts';
import { type TripOutcome, outcomesOf, tripsFallenDue } from './tracking/never-seen.ts';
import { type Observed, observe } from './tracking/observe.ts';
import { LONGEST_GAP, type Run } from './tracking/run.ts';
import { type VehicleSighting, sightVehicles } from './tracking/vehicles.ts';

const ROLL_CALL_EVERY = 300;
const FLEET = { vehicles: 3, lines: 2 };

/** All that one feed's next snapshot needs from those before. Plain data, because any worker may get that poll. */
export interface Tracking {
  runs: [key: string, run: Run][];
  watch: Watch | null;
  /** The time of the last snapshot that showed anything, and the start of the unbroken series that it ends. */
  liveAt: number;
  watchedSince: number;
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
}

export interface Followed {
  tracking: Tracking;
  calls: Observed[];
  trips: TripOutcome[];
  disruptions: DisruptionChange[];
  vehicles: VehicleSighting[];
  /** The share of the snapshot's scheduled trips that the schedule has. */
  matched: number | null;
  /** A whole fleet at exactly its last coordinates: the feed is being stamped, but no longer fed. */
  isFrozen: boolean;
}

/** One snapshot, top to bottom: calls at stops, trips seen and missed, disruptions, and vehicles for the map. */
export function followFeed(last: Tracking | null, moment: FeedMoment): Followed {
  const { snapshot, timetables, at, now } = moment;
  const runs = new Map(last?.runs);
  const observed = observe(runs, snapshot, timetables, at);
  const vehicles = sightVehicles(snapshot, observed.vehicleRuns, timetables, at);

  const located = snapshot.vehicles.filter(({ lat }) => lat !== null);
  const whereabouts = located.reduce(
    (sum, { lat, lon }) => sum + Math.round(lat! * 1e6) + 7 * Math.round(lon! * 1e6),
    0,
  );
  const moving = observed.vehicleRuns.filter((run) => run?.underWay && !run.finished && run.track);
  const isFleet =
    moving.length >= FLEET.vehicles && new Set(moving.map((run) => run!.routeId)).size >= FLEET.lines;
  const isFrozen = isFleet && whereabouts === last?.whereabouts;

  const reports = [...snapshot.vehicles, ...snapshot.updates];
  const isLive =
    !isFrozen && timetables.length > 0 && reports.some((report) => at - (report.at ?? at) <= STALE_AFTER);
  const watchedSince =
    last && at - last.liveAt <= 2 * LONGEST_GAP && at >= last.liveAt ? last.watchedSince : at;
  const rollCallAt = Math.max(last?.rollCallAt ?? at, watchedSince);
  const callsRoll = isLive && at - rollCallAt >= ROLL_CALL_EVERY;

  const onlyCancellations = moment.othersHaveVehicles && snapshot.vehicles.length === 0;
  const watched =
    isLive && now - at <= STALE_AFTER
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
      runs: [...runs],
      watch: watched.watch,
      liveAt: isLive ? at : (last?.liveAt ?? 0),
      watchedSince,
      rollCallAt: callsRoll ? at : rollCallAt,
      whereabouts,
    },
    calls: observed.calls,
    trips: [
      ...outcomesOf(observed.sighted),
      ...(callsRoll ? tripsFallenDue(timetables, watchedSince, rollCallAt, at) : []),
    ],
    disruptions: watched.changes,
    vehicles,
    matched: observed.trips > 0 ? observed.matched / observed.trips : null,
    isFrozen,
  };
}
