// The lines and stops of the simulated week, and whom a notice about each of them concerns.

/** Line 119's id is another line's name, as happens in real schedules. */
const LINES = [
  { id: 'tram-4', name: '4', type: 0, stops: ['mill', 'harbour', 'central-1'] },
  { id: '4', name: '119', type: 3, stops: ['harbour', 'linden', 'central-2'] },
  { id: 'local-1', name: 'L-1', type: 3, stops: ['orchard', 'quarry'] },
];
const STOPS = [...new Set(LINES.flatMap(({ stops }) => stops))];
const STATION = 'central';

const isPlatform = (stop: string) => stop.startsWith(`${STATION}-`);

export const CITY_SCHEDULE = Object.fromEntries(
  Object.entries({
    'agency.txt': [
      'agency_id,agency_name,agency_url,agency_timezone',
      'city,City Transit,https://city.example,Etc/UTC',
    ],
    'calendar.txt': [
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
      'daily,1,1,1,1,1,1,1,20200101,20991231',
    ],
    'routes.txt': [
      'route_id,agency_id,route_short_name,route_type',
      ...LINES.map(({ id, name, type }) => `${id},city,${name},${type}`),
    ],
    'stops.txt': [
      'stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station',
      `${STATION},${STATION},52.20,21.0,1,`,
      ...STOPS.map((stop, at) => `${stop},${stop},52.2${at},21.0,0,${isPlatform(stop) ? STATION : ''}`),
    ],
    'trips.txt': ['route_id,service_id,trip_id', ...LINES.map(({ id }) => `${id},daily,trip-${id}`)],
    'stop_times.txt': [
      'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
      ...LINES.flatMap(({ id, stops }) =>
        stops.map((stop, at) => `trip-${id},06:0${at + 2}:00,06:0${at + 2}:00,${stop},${at + 1}`),
      ),
    ],
  }).map(([file, rows]) => [file, `${rows.join('\n')}\n`]),
);

/** What a notice is about: in a headline's words, as a GTFS alert's selector, and as the followed things it concerns. */
export interface Subject {
  words: string;
  selector?: object;
  audience: string[];
}

const audienceOf = (lines: typeof LINES, stops = lines.flatMap((line) => line.stops)) => [
  'operator city',
  ...lines.map(({ name }) => `line ${name}`),
  ...stops.map((stop) => `stop ${stop}`),
];

const atStops = (stops: string[]) =>
  audienceOf(
    LINES.filter((line) => line.stops.some((stop) => stops.includes(stop))),
    stops,
  );

export const CITY_LINES: Subject[] = LINES.map((line) => ({
  words: `Line ${line.name} is diverted`,
  selector: { routeId: line.id },
  audience: audienceOf([line]),
}));

const WHOLE_CITY = {
  words: 'Strike: all services are suspended',
  selector: { agencyId: 'city' },
  audience: audienceOf(LINES),
};

/** Audiences that a headline can name, other than a line as the schedule spells it. */
export const WORDED_SUBJECTS: Subject[] = [
  WHOLE_CITY,
  { words: 'Line L1 is diverted', audience: audienceOf(LINES.slice(2)) },
];

/** Audiences that an alert can select, other than a line. */
export const SELECTED_SUBJECTS: Subject[] = [
  WHOLE_CITY,
  {
    words: 'Ice slows the buses',
    selector: { routeType: 3 },
    audience: audienceOf(LINES.filter(({ type }) => type === 3)),
  },
  {
    words: 'The station is closed',
    selector: { stopId: STATION },
    audience: atStops(STOPS.filter(isPlatform)),
  },
  { words: 'The stop is closed', selector: { stopId: 'harbour' }, audience: atStops(['harbour']) },
  {
    words: 'The stop is left out',
    selector: { routeId: 'tram-4', stopId: 'harbour' },
    audience: audienceOf(LINES.slice(0, 1), ['harbour']),
  },
];

/** The railway has no schedule, so its lines are known only from its notices. */
export const RAIL_LINES: Subject[] = ['R1', 'R2'].map((name) => ({
  words: `Line ${name} is delayed`,
  audience: ['operator rail', `line ${name}`],
}));
