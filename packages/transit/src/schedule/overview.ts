import { fold } from '@mannerly/text';
import { metresBetween } from '../geometry/plane.ts';
import { modeOf } from './modes.ts';
import type { Pattern, Schedule, Stop, Trip } from './schedule.ts';

/** Finer than this is lost on a map of a whole line. */
const DRAWN_EVERY_METRES = 25;

export interface Direction {
  direction: number | null;
  headsign: string | null;
  stopIds: string[];
  /** `[lon, lat]` pairs, as in GeoJSON. */
  path: [number, number][];
}

function drawn({ shapes, stops }: Schedule, pattern: Pattern): Direction['path'] {
  const shape = shapes[pattern.shape ?? -1] ?? [];
  const points: Pick<Stop, 'lat' | 'lon'>[] =
    shape.length >= 4
      ? Array.from({ length: shape.length / 2 }, (_, at) => ({
          lat: shape[2 * at]!,
          lon: shape[2 * at + 1]!,
        }))
      : pattern.stops.map((place) => stops[place]!).filter(({ lat }) => lat !== null);
  const kept = points.slice(0, 1);

  for (const point of points)
    if (point === points.at(-1) || metresBetween(kept.at(-1)!, point) >= DRAWN_EVERY_METRES) kept.push(point);

  return kept.map(({ lat, lon }) => [Number(lon!.toFixed(5)), Number(lat!.toFixed(5))]);
}

/** What the API shows of a schedule: each line's most used pattern each way, and the lines at each stop. */
export function overviewOf(schedule: Schedule) {
  const { routes, stops, patterns } = schedule;
  const usesByRoute = routes.map(() => new Map<string, { trip: Trip; count: number }>());
  const routesByStop = new Map<string, Map<string, number | null>>();

  /** A route's direction at a stop is null if it calls there both ways. */
  function noteCall(stopId: string, routeId: string, direction: number | null) {
    const calling = routesByStop.get(stopId) ?? new Map<string, number | null>();
    const isSameWay = !calling.has(routeId) || calling.get(routeId) === direction;

    routesByStop.set(stopId, calling.set(routeId, isSameWay ? direction : null));
  }

  for (const trip of schedule.trips) {
    const uses = usesByRoute[trip.route]!;
    const key = `${trip.direction} ${trip.pattern}`;
    const use = uses.get(key);

    if (use) use.count++;
    else uses.set(key, { trip, count: 1 });
  }

  const lines = routes.flatMap(({ id, name, longName, type, color }, place) => {
    const directions: Direction[] = [];

    for (const { trip } of [...usesByRoute[place]!.values()].sort((a, b) => b.count - a.count)) {
      const pattern = patterns[trip.pattern]!;
      const served = pattern.stops.map((stop) => stops[stop]!);
      const { direction, headsign } = trip;

      for (const stopId of served.flatMap((stop) => (stop.parentId ? [stop.id, stop.parentId] : [stop.id])))
        noteCall(stopId, id, direction);

      if (!directions.some((other) => other.direction === direction))
        directions.push({
          direction,
          headsign,
          stopIds: served.map((stop) => stop.id),
          path: drawn(schedule, pattern),
        });
    }

    directions.sort((a, b) => (a.direction ?? 0) - (b.direction ?? 0));

    return directions.length > 0 ? [{ id, name, longName, mode: modeOf(type), color, directions }] : [];
  });

  const served = stops.filter(({ id }) => routesByStop.has(id));

  return {
    lines,
    stops: served.map((stop) => ({
      ...stop,
      searchName: fold(stop.name),
      routeIds: [...routesByStop.get(stop.id)!.keys()],
      oneWay: Object.fromEntries(
        [...routesByStop.get(stop.id)!].filter(([, direction]) => direction !== null),
      ),
    })),
  };
}
