import { countCell, textCell, timeCell } from './cells.ts';
import type { Route, Service, Trip } from './schedule.ts';
import { type TableReader, detached } from './table.ts';

export type TripEntry = Omit<Trip, 'pattern' | 'timing' | 'start'> & { shape: number | null };

function placeIn(places: Map<string, number>, id: string): number {
  if (!places.has(id)) places.set(detached(id), places.size);

  return places.get(id)!;
}

/** The trips of the routes that are kept, and the services and shapes that those use. */
export async function readTrips(
  reader: TableReader,
  routesById: Map<string, Route | null>,
  servicesById: Map<string, Service>,
) {
  const routes = [...routesById.values()].filter((route) => route !== null);
  const routePlaces = new Map(routes.map((route, place) => [route.id, place]));
  const servicePlaces = new Map<string, number>();
  const shapePlaces = new Map<string, number>();
  const tripPlaces = new Map<string, number | null>();
  const headsigns = new Map<string | null, string | null>();
  const entries: TripEntry[] = [];

  await reader.read(
    {
      file: 'trips.txt',
      required: ['trip_id', 'route_id', 'service_id'],
      optional: ['direction_id', 'trip_headsign', 'shape_id'],
      maxRows: 5e6,
    },
    ([tripId = '', routeId = '', serviceId = '', direction = '', headsign = '', shapeId = '']) => {
      if (tripPlaces.has(tripId)) return reader.warn('a repeated trip_id was left out', tripId);
      if (!routesById.has(routeId))
        return reader.warn('a trip with an unknown route_id was left out', routeId);

      const id = detached(tripId);
      const route = routePlaces.get(routeId);
      tripPlaces.set(id, route === undefined ? null : entries.length);
      if (route === undefined) return;

      if (!servicesById.has(serviceId)) reader.warn('no calendar has this service_id', serviceId);
      if (!headsigns.has(headsign)) headsigns.set(detached(headsign), textCell(headsign));

      entries.push({
        id,
        route,
        service: placeIn(servicePlaces, serviceId),
        direction: direction ? Math.min(1, countCell(reader, direction)) : null,
        headsign: headsigns.get(headsign) ?? null,
        shape: shapeId ? placeIn(shapePlaces, shapeId) : null,
      });
    },
  );

  await reader.read(
    {
      file: 'frequencies.txt',
      required: ['trip_id', 'start_time', 'end_time', 'headway_secs'],
      optional: ['exact_times'],
      mayBeMissing: true,
      maxRows: 1e6,
    },
    ([tripId = '', from = '', to = '', headway = '', exact = '']) => {
      const entry = entries[tripPlaces.get(tripId) ?? -1];
      const every = countCell(reader, headway);
      if (every < 10) return reader.warn('a headway under 10 seconds was left out', tripId);
      if (!entry) return;

      entry.frequencies ??= [];
      entry.frequencies.push({
        from: timeCell(reader, from),
        to: timeCell(reader, to),
        every,
        exact: exact === '1',
      });
    },
  );

  const services = [...servicePlaces.keys()].map(
    (id) => servicesById.get(id) ?? { weekdays: 0, from: 0, to: 0, added: [], removed: [] },
  );

  return { entries, routes, services, tripPlaces, shapePlaces };
}
