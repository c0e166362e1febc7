// Gives a trip to the vehicles that name only their line. From then on they are followed like any other.
import type { Point } from '../geometry/path.ts';
import { STALE_AFTER } from '../realtime/freshness.ts';
import type { VehicleReport } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { Runs } from '../tracking/observe.ts';
import { LONGEST_DETOUR, type Run, planOf } from '../tracking/run.ts';
import { type Line, assignLine } from './assign-line.ts';
import { type Fleet, keyOfAssigned, sight } from './fleet.ts';

/** In seconds. */
const FORGOTTEN_AFTER = 20 * 60;
const SEARCH_EVERY = { moving: 20, standing: 60 };
/** A vehicle this many metres behind a stop that it has passed has turned back. */
const TURNED_BACK = 150;
/** In metres. Vehicles drive about near a terminus while they wait. */
const CLEAR_OF_TERMINUS = 800;
/** With a delay beyond these, a vehicle may be on another trip than was thought. */
const ODD = { early: -420, late: 1200 };

export interface Assignment {
  /** The snapshot's vehicles, with the trips that they were given. */
  vehicles: VehicleReport[];
  /** The share that have a trip, of those that named none and have reported lately. Null if there are none. */
  assigned: number | null;
}

/** Feeds name a line by its id, or as riders do. */
function routeOf({ trip }: VehicleReport, timetables: Timetable[]): string | undefined {
  if (!trip?.routeId || trip.tripId !== null || trip.start !== null || trip.relationship !== 'scheduled')
    return undefined;

  const line = trip.routeId;

  return timetables.map((each) => each.routes.get(line) ?? each.routesByName.get(line)).find(Boolean)?.id;
}

function hasPlace(report: VehicleReport): report is VehicleReport & Point {
  return report.lat !== null && report.lon !== null;
}

/** How a run's vehicle is doing: not yet clear of the terminus, plainly running the trip, or perhaps done with it. */
function stageOf(run: Run | undefined, timetables: Timetable[]): 'starting' | 'running' | 'unclear' {
  const plan = run?.underWay && planOf(run, timetables);
  const stops = plan && plan.timetable.course(plan.trip.pattern)?.stops;
  if (!stops || !run.track) return 'starting';

  const { next, fixes, strays } = run.track;
  if (stops[next - 1]! < Math.min(stops[0]! + CLEAR_OF_TERMINUS, stops.at(-1)! / 2)) return 'starting';

  const isOnCourse = strays <= 1 && fixes.at(-1)![1] > stops[next - 1]! - TURNED_BACK;
  const { delay = 0 } = run;

  return isOnCourse && next < stops.length - 1 && delay > ODD.early && delay < ODD.late
    ? 'running'
    : 'unclear';
}

/** Whether the vehicle's trip is over, or it has long been off it. */
function hasEnded(run: Run | undefined, now: number): boolean {
  const lastOnCourse = run?.track?.fixes.at(-1)![0] ?? 0;

  return !run || run.finished || now - Math.max(lastOnCourse, run.startsAt ?? 0) > LONGEST_DETOUR;
}

/** Changes `fleet` in place. `runs` are as the snapshot before left them. */
export function assignTrips(
  fleet: Fleet,
  reports: VehicleReport[],
  { runs, timetables, now }: { runs: Runs; timetables: Timetable[]; now: number },
): Assignment {
  const lines = new Map<string, Line & { isDue: boolean }>();
  const taken = new Set(reports.flatMap(({ trip }) => trip?.tripId ?? []));

  for (const [id, { seenAt }] of fleet) if (now - seenAt > FORGOTTEN_AFTER) fleet.delete(id);

  const found = reports.map((report) => {
    const routeId = routeOf(report, timetables);
    const at = Math.min(report.at ?? now, now);
    if (routeId === undefined || !hasPlace(report) || now - at > STALE_AFTER) return { report, routeId };

    const { vehicleId, lat, lon, block, trip } = report;
    const member = sight(fleet, vehicleId, `${routeId}|${block ?? ''}`, { lat, lon }, at);
    const run = member.trip ? runs.get(keyOfAssigned(member.trip)) : undefined;
    const line = lines.get(routeId) ?? { routeId, seekers: [], taken, blocks: new Set(), isDue: false };
    lines.set(routeId, line);
    if (block) line.blocks.add(block);

    const stage = stageOf(run, timetables);
    if (stage !== 'starting') member.before = member.trip;
    if (hasEnded(run, now)) member.trip = null;

    const keepsDirection = (trip!.direction ?? run?.direction) === (run?.direction ?? trip!.direction);
    if (member.trip && keepsDirection && stage === 'running') taken.add(keyOfAssigned(member.trip));
    else {
      line.seekers.push({ report, member });
      line.isDue ||=
        now - member.searchedAt >= SEARCH_EVERY[member.movedAt > member.searchedAt ? 'moving' : 'standing'];
    }

    return { report, routeId, member };
  });

  for (const line of lines.values()) if (line.isDue) assignLine(line, runs, timetables, now);

  const members = found.flatMap(({ member }) => member ?? []);

  return {
    vehicles: found.map(({ report, routeId, member }) =>
      routeId === undefined ? report : { ...report, trip: { ...report.trip!, routeId, ...member?.trip } },
    ),
    assigned: members.length > 0 ? members.filter(({ trip }) => trip).length / members.length : null,
  };
}
