import { METRES_PER_DEGREE, type Road, fixAt, seeded } from './motion.ts';

const CENTRE = { lat: 52.23, lon: 21.01 };
const COLORS = ['d7263d', '1b6ca8', '2e933c', 'f18f01', '7b2d8e', '00838f'];
const PLACES = 'Mill Harbour Linden Market Foundry Orchard Bridge Castle Meadow College Quarry Garden'.split(
  ' ',
);
const KINDS = ['Street', 'Square', 'Park', 'Gate', 'Lane', 'Hill', 'Cross'];
const STOP_SPACING = 420;
/** The mean of the running and dwell times that the buses are simulated with. */
const SECONDS_PER_STOP = 70;

export interface CityOptions {
  lines?: number;
  stopsPerLine?: number;
  /** Seconds between departures, around the clock. */
  headway?: number;
}

export interface CityTrip {
  id: string;
  line: string;
  direction: number;
  road: Road;
  stopIds: string[];
  /** Scheduled at each stop, in seconds from midnight UTC. */
  times: number[];
}

export interface City {
  trips: CityTrip[];
  /** Its GTFS schedule. */
  files: Record<string, string>;
}

/** A winding road through the centre, and the same road the other way. */
function roadsOf(line: number, lines: number, stopCount: number): Road[] {
  const heading = (Math.PI * (line + 0.3)) / lines;
  const length = STOP_SPACING * (stopCount - 1);
  const corners = Array.from({ length: 4 * stopCount }, (_, corner) => {
    const forward = length * (corner / (4 * stopCount - 1) - 0.5) * 0.96;
    const aside = 160 * Math.sin(forward / 390 + line * 2);

    return [
      forward * Math.sin(heading) + aside * Math.cos(heading),
      forward * Math.cos(heading) - aside * Math.sin(heading),
    ] as const;
  });

  return [corners, corners.toReversed()].map((way) => {
    const reached = [0];
    for (const [at, [north, east]] of way.slice(1).entries())
      reached.push(reached[at]! + Math.hypot(north - way[at]![0], east - way[at]![1]));

    return {
      points: way.flatMap(([north, east]) => [
        CENTRE.lat + north / METRES_PER_DEGREE,
        CENTRE.lon + east / METRES_PER_DEGREE / Math.cos((CENTRE.lat * Math.PI) / 180),
      ]),
      reached,
      stops: Array.from({ length: stopCount }, (_, stop) => (reached.at(-1)! * stop) / (stopCount - 1)),
    };
  });
}

function stopName(number: number): string {
  return `${PLACES[number % PLACES.length]} ${KINDS[number % KINDS.length]}`;
}

function clockTime(seconds: number): string {
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, '0'))
    .join(':');
}

/** A made-up bus network. Its lines are named 1, 2, 3 and so on, and its clocks keep UTC. */
export function simulatedCity({ lines = 3, stopsPerLine = 14, headway = 600 }: CityOptions = {}): City {
  const trips: CityTrip[] = [];
  const rows = {
    'agency.txt': ['agency_name,agency_url,agency_timezone', 'Simulated Buses,https://buses.example,Etc/UTC'],
    'calendar.txt': [
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
      'daily,1,1,1,1,1,1,1,20200101,20991231',
    ],
    'routes.txt': ['route_id,route_short_name,route_long_name,route_type,route_color'],
    'stops.txt': ['stop_id,stop_name,stop_lat,stop_lon'],
    'shapes.txt': ['shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence'],
    'trips.txt': ['route_id,service_id,trip_id,trip_headsign,direction_id,shape_id'],
    'stop_times.txt': ['trip_id,arrival_time,departure_time,stop_id,stop_sequence'],
  };

  for (let number = 0; number < lines; number++) {
    const line = String(number + 1);
    const roads = roadsOf(number, lines, stopsPerLine);
    const stops = roads[0]!.stops.map((along, at) => ({
      id: `${line}-${at + 1}`,
      name: stopName(number * stopsPerLine + at),
      ...fixAt(roads[0]!, along, 0, seeded('')),
    }));

    rows['routes.txt'].push(
      `R${line},${line},${stops[0]!.name} – ${stops.at(-1)!.name},3,${COLORS[number % COLORS.length]}`,
    );
    for (const { id, name, latitude, longitude } of stops)
      rows['stops.txt'].push(`${id},${name},${latitude.toFixed(6)},${longitude.toFixed(6)}`);

    for (const [direction, road] of roads.entries()) {
      const calls = direction === 0 ? stops : stops.toReversed();
      const stopIds = calls.map((stop) => stop.id);
      const shape = `${line}-${direction}`;

      for (let at = 0; at < road.points.length; at += 2)
        rows['shapes.txt'].push(
          `${shape},${road.points[at]!.toFixed(6)},${road.points[at + 1]!.toFixed(6)},${at}`,
        );

      for (let start = (number * 120 + direction * 180) % headway; start < 86_400; start += headway) {
        const id = `${shape}-${start}`;
        const times = calls.map((_, at) => start + Math.max(0, at * SECONDS_PER_STOP - 15));

        trips.push({ id, line, direction, road, stopIds, times });
        rows['trips.txt'].push(`R${line},daily,${id},${calls.at(-1)!.name},${direction},${shape}`);
        for (const [at, time] of times.map(clockTime).entries())
          rows['stop_times.txt'].push(`${id},${time},${time},${stopIds[at]},${at + 1}`);
      }
    }
  }

  return {
    trips,
    files: Object.fromEntries(Object.entries(rows).map(([file, each]) => [file, `${each.join('\n')}\n`])),
  };
}
