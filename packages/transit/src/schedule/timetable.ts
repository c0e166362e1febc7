import { type Path, type Point, pathThrough, placeInOrder } from '../geometry/path.ts';
import { type Pattern, type Route, type Schedule, type Stop, type Trip, runsOn } from './schedule.ts';
import { type ServiceClock, serviceClock } from './service-day.ts';

const FAR_FROM_SHAPE = 200;
const MAX_PLACINGS = 2e7;

/** The way that a pattern's vehicles go. */
export interface Course {
  path: Path;
  /** Metres along the path to each stop. */
  stops: number[];
  /** False when the path is only straight lines between the stops. */
  isShape: boolean;
}

export interface Departure {
  trip: Trip;
  start: number;
}

/** One version of a schedule, indexed for tracking. What is costly is worked out on first use. */
export interface Timetable extends ServiceClock {
  version: number;
  schedule: Schedule;
  trips: Map<string, Trip>;
  routes: Map<string, Route>;
  routesByName: Map<string, Route>;
  stops: Map<string, Stop>;
  /** Null if a stop has no coordinates. */
  course(pattern: number): Course | null;
  /** A route's departures on a day, with frequencies written out. */
  departures(routeId: string, day: number): Departure[];
  /** The trip that the same vehicle is to run next on that day. */
  nextInBlock(trip: Trip, day: number): Trip | undefined;
}

function courseOf({ stops, shapes }: Schedule, pattern: Pattern): Course | null {
  const places = pattern.stops.map((place) => stops[place]!);
  if (!places.every((stop): stop is Stop & Point => stop.lat !== null)) return null;

  const shape = shapes[pattern.shape ?? -1] ?? [];
  if (shape.length >= 4 && shape.length * places.length <= MAX_PLACINGS) {
    const path = pathThrough(shape);
    const placed = placeInOrder(path, places);
    const fits = placed.filter(({ off }) => off > FAR_FROM_SHAPE).length <= places.length / 10;

    if (fits) return { path, stops: placed.map(({ along }) => along), isShape: true };
  }

  const path = pathThrough(places.flatMap(({ lat, lon }) => [lat, lon]));

  return { path, stops: [...path.reached], isShape: false };
}

export function departuresOf(trip: Trip): Departure[] {
  return (
    trip.frequencies?.flatMap(({ from, to, every }) =>
      Array.from({ length: Math.ceil((to - from) / every) }, (_, count) => ({
        trip,
        start: from + count * every,
      })),
    ) ?? [{ trip, start: trip.start }]
  );
}

function successorsOn({ trips, services }: Schedule, day: number): Map<Trip, Trip> {
  const running = services.map((service) => runsOn(service, day));
  const inBlocks = trips.filter(
    (trip) => running[trip.service] && !trip.frequencies && (trip.block ?? trip.brigade),
  );
  const lastOfBlock = new Map<string, Trip>();
  const successors = new Map<Trip, Trip>();

  for (const trip of inBlocks.sort((a, b) => a.start - b.start)) {
    const block = trip.block ?? `${trip.route} ${trip.brigade}`;
    const last = lastOfBlock.get(block);
    if (last) successors.set(last, trip);
    lastOfBlock.set(block, trip);
  }

  return successors;
}

/** Keeps what was worked out for the last few days that were asked for. */
function byDay<T>(workOut: (day: number) => T): (day: number) => T {
  const days = new Map<number, T>();

  return (day) => {
    if (!days.has(day)) {
      if (days.size >= 4) days.delete(days.keys().next().value!);
      days.set(day, workOut(day));
    }

    return days.get(day)!;
  };
}

export function timetableOf(schedule: Schedule, version: number): Timetable {
  const courses = new Map<number, Course | null>();
  const departuresOn = byDay(departuresByRoute);
  const successors = byDay((day) => successorsOn(schedule, day));

  function departuresByRoute(day: number): Map<string, Departure[]> {
    const running = schedule.services.map((service) => runsOn(service, day));
    const byRoute = new Map(schedule.routes.map(({ id }) => [id, [] as Departure[]]));

    for (const trip of schedule.trips) {
      if (!running[trip.service]) continue;
      for (const departure of departuresOf(trip))
        byRoute.get(schedule.routes[trip.route]!.id)!.push(departure);
    }

    return byRoute;
  }

  return {
    ...serviceClock(schedule.timeZone),
    version,
    schedule,
    trips: new Map(schedule.trips.map((trip) => [trip.id, trip])),
    routes: new Map(schedule.routes.map((route) => [route.id, route])),
    routesByName: new Map(schedule.routes.map((route) => [route.name, route])),
    stops: new Map(schedule.stops.map((stop) => [stop.id, stop])),

    course(pattern) {
      if (!courses.has(pattern)) courses.set(pattern, courseOf(schedule, schedule.patterns[pattern]!));

      return courses.get(pattern) ?? null;
    },

    departures: (routeId, day) => departuresOn(day).get(routeId) ?? [],
    nextInBlock: (trip, day) => successors(day).get(trip),
  };
}

/** Of versions listed newest first, the one that applies on a day. With none begun, the one that begins first. */
export function inForce(timetables: Timetable[], day: number): Timetable | undefined {
  return timetables.find(({ schedule }) => schedule.startsOn <= day) ?? timetables.at(-1);
}

/** The departures of a route that may be under way at an instant, each with the instant at which it starts. */
export function departuresAround(
  timetables: Timetable[],
  routeId: string,
  instant: number,
  isWanted: (startsAt: number, lasts: number) => boolean = () => true,
) {
  const today = timetables[0]?.dayAt(instant) ?? 0;

  return [today - 1, today].flatMap((day) => {
    const timetable = inForce(timetables, day);

    if (!timetable) return [];

    const { timings } = timetable.schedule;
    const dayStart = timetable.startOf(day);

    return timetable
      .departures(routeId, day)
      .filter(({ trip, start }) => isWanted(dayStart + start, timings[trip.timing]!.at(-1)!))
      .map(({ trip, start }) => ({
        routeId,
        trip,
        day,
        start,
        startsAt: dayStart + start,
        timing: timings[trip.timing]!,
      }));
  });
}

/** The same for every route. */
export function departuresOfAll(timetables: Timetable[], instant: number) {
  const routeIds = new Set(timetables.flatMap(({ routes }) => [...routes.keys()]));

  return [...routeIds].flatMap((routeId) => departuresAround(timetables, routeId, instant));
}
