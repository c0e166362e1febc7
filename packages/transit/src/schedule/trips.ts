import { joinRespelt, noDays } from './calendars.ts';
import { countCell, textCell } from './cells.ts';
import { idFinder } from './references.ts';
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
  const texts = new Map<string, string | null>();
  const entries: TripEntry[] = [];
  const findRoute = idFinder(reader, 'route_id', routesById);
  const findService = idFinder(reader, 'service_id', servicesById);

  /** Many trips have the same text, and one copy serves them all. */
  function shared(cell: string): string | null {
    if (!texts.has(cell)) texts.set(detached(cell), textCell(cell));

    return texts.get(cell) ?? null;
  }

  await reader.read(
    {
      file: 'trips.txt',
      required: ['trip_id', 'route_id', 'service_id'],
      optional: ['direction_id', 'trip_headsign', 'shape_id', 'block_id', 'block_short_name'],
      maxRows: 5e6,
    },
    ([
      tripId = '',
      routeCell = '',
      serviceCell = '',
      direction = '',
      headsign = '',
      shapeId = '',
      block = '',
      brigade = '',
    ]) => {
      if (tripPlaces.has(tripId)) return reader.warn('a repeated trip_id was left out', tripId);

      const routeId = findRoute(routeCell);
      if (routeId === undefined)
        return reader.warn('a trip with an unknown route_id was left out', routeCell);

      const id = detached(tripId);
      const route = routePlaces.get(routeId);
      tripPlaces.set(id, route === undefined ? null : entries.length);
      if (route === undefined) return;

      const serviceId = findService(serviceCell) ?? serviceCell;
      if (!servicesById.has(serviceId)) reader.warn('no calendar has this service_id', serviceId);

      entries.push({
        id,
        route,
        service: placeIn(servicePlaces, serviceId),
        direction: direction ? Math.min(1, countCell(reader, direction)) : null,
        headsign: shared(headsign),
        block: shared(block) ?? undefined,
        brigade: shared(brigade) ?? undefined,
        shape: shapeId ? placeIn(shapePlaces, shapeId) : null,
      });
    },
  );

  joinRespelt(reader, servicesById, servicePlaces);

  const services = [...servicePlaces.keys()].map((id) => servicesById.get(id) ?? noDays());

  return { entries, routes, services, tripPlaces, shapeIds: [...shapePlaces.keys()] };
}
