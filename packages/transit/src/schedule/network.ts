import { InputError } from '@mannerly/platform/errors';
import { countCell, degreesCell, textCell } from './cells.ts';
import { idFinder } from './references.ts';
import type { Attribution, Route, Stop } from './schedule.ts';
import { isTimeZone } from './service-day.ts';
import { type TableReader, detached, quoted } from './table.ts';

/** `chosen` names agencies by id or by name. With none chosen, all are kept. */
export async function readAgencies(reader: TableReader, chosen: string[]) {
  const all: { id: string; name: string; timeZone: string }[] = [];

  await reader.read(
    {
      file: 'agency.txt',
      required: ['agency_timezone'],
      optional: ['agency_id', 'agency_name'],
      maxRows: 1e5,
    },
    ([timeZone = '', id = '', name = '']) => {
      if (!isTimeZone(timeZone)) reader.fail(`${quoted(timeZone)} is not a time zone such as Europe/Warsaw`);
      all.push({ id, name, timeZone });
    },
  );
  if (all.length === 0) reader.fail('it lists no agency');

  const kept = chosen.flatMap((wanted) => {
    const found = all.filter(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
    if (found.length > 0) return found;

    const known = all.slice(0, 20).map(({ id, name }) => `${id} (${name})`);
    throw new InputError(`agency.txt has no agency ${quoted(wanted)}. It has ${known.join(', ')}.`);
  });

  const agencies = new Set(chosen.length > 0 ? kept : all);

  return { agencies: [...agencies], isKept: new Map(all.map((agency) => [agency.id, agencies.has(agency)])) };
}

/** Routes by id. Those of other agencies are null, so that their trips are left out without a warning. */
export async function readRoutes(reader: TableReader, isKept: Map<string, boolean> | null) {
  const routes = new Map<string, Route | null>();
  const findAgency = isKept && idFinder(reader, 'agency_id', isKept);

  await reader.read(
    {
      file: 'routes.txt',
      required: ['route_id'],
      optional: ['agency_id', 'route_short_name', 'route_long_name', 'route_type', 'route_color'],
      maxRows: 2e5,
    },
    ([id = '', agency = '', shortName = '', longName = '', type = '', color = '']) => {
      if (!id) return reader.warn('a row with no route_id was left out', shortName || longName);
      if (routes.has(id)) return reader.warn('a repeated route_id was left out', id);

      const agencyId = findAgency?.(agency) ?? agency;
      if (isKept && !isKept.has(agencyId))
        reader.warn('a route with an unknown agency_id was left out', agency);

      const route = {
        id: detached(id),
        name: detached(shortName || longName || id),
        longName: textCell(longName),
        type: type ? countCell(reader, type) : null,
        color: /^[\da-f]{6}$/i.test(color) ? `#${color.toLowerCase()}` : null,
        agencyId: textCell(agencyId),
      };
      routes.set(route.id, !isKept || isKept.get(agencyId) ? route : null);
    },
  );

  return routes;
}

export async function readStops(reader: TableReader): Promise<Stop[]> {
  const stops = new Map<string, Stop>();

  await reader.read(
    {
      file: 'stops.txt',
      required: ['stop_id'],
      optional: ['stop_name', 'stop_lat', 'stop_lon', 'parent_station'],
      maxRows: 2e6,
    },
    ([id = '', name = '', latitude = '', longitude = '', parentId = '']) => {
      if (!id) return reader.warn('a row with no stop_id was left out', name);
      if (stops.has(id)) return reader.warn('a repeated stop_id was left out', id);

      const lat = degreesCell(reader, latitude || '0', 90);
      const lon = degreesCell(reader, longitude || '0', 180);
      const place =
        !latitude || !longitude || (lat === 0 && lon === 0) ? { lat: null, lon: null } : { lat, lon };
      const stop = { id: detached(id), name: detached(name || id), ...place, parentId: textCell(parentId) };
      stops.set(stop.id, stop);
    },
  );

  const findStation = idFinder(reader, 'parent_station', stops);
  for (const stop of stops.values()) {
    if (stop.parentId === null) continue;

    stop.parentId = findStation(stop.parentId) ?? stop.parentId;
    if (!stops.has(stop.parentId)) reader.warn('no stop has this parent_station as its id', stop.parentId);
  }

  return [...stops.values()];
}

export async function readAttributions(reader: TableReader): Promise<Attribution[]> {
  const byName = new Map<string, Attribution>();

  await reader.read(
    {
      file: 'attributions.txt',
      required: ['organization_name'],
      optional: ['attribution_url'],
      mayBeMissing: true,
      maxRows: 5e6,
    },
    ([name = '', url = '']) => {
      if (name)
        byName.set(name, { name: detached(name), url: /^https?:\/\//i.test(url) ? detached(url) : null });
    },
  );

  return [...byName.values()];
}
