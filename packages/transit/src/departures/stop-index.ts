import { groupBy } from '@mannerly/platform/group-by';
import type { Trip } from '../schedule/schedule.ts';
import type { Timetable } from '../schedule/timetable.ts';

/** Where in a pattern riders can board at a stop. */
export interface Boarding {
  pattern: number;
  place: number;
  trips: Trip[];
}

const indexes = new WeakMap<Timetable, Map<string, Boarding[]>>();

function indexOf({ schedule }: Timetable): Map<string, Boarding[]> {
  const index = new Map<string, Boarding[]>();

  for (const [pattern, trips] of groupBy(schedule.trips, (trip) => trip.pattern)) {
    const { stops, noPickup } = schedule.patterns[pattern]!;

    // Nothing departs from a trip's last stop.
    for (const [place, stop] of stops.slice(0, -1).entries()) {
      if (noPickup?.includes(place)) continue;

      const { id, parentId } = schedule.stops[stop]!;
      for (const key of parentId ? [id, parentId] : [id]) {
        if (!index.has(key)) index.set(key, []);
        index.get(key)!.push({ pattern, place, trips });
      }
    }
  }

  return index;
}

/** At a stop, or at all of a station's platforms. A timetable is indexed once, on first use. */
export function boardingsAt(timetable: Timetable, stopId: string): Boarding[] {
  if (!indexes.has(timetable)) indexes.set(timetable, indexOf(timetable));

  return indexes.get(timetable)!.get(stopId) ?? [];
}
