import { weekday } from './service-day.ts';

export interface Route {
  id: string;
  /** What riders call the line. */
  name: string;
  longName: string | null;
  /** The GTFS route type. */
  type: number | null;
  color: string | null;
  agencyId: string | null;
}

export interface Stop {
  id: string;
  name: string;
  lat: number | null;
  lon: number | null;
  parentId: string | null;
}

export interface Service {
  /** Bit 0 is Monday. */
  weekdays: number;
  from: number;
  to: number;
  added: number[];
  removed: number[];
}

/** The stops that many trips share. Numbers that name another record are places in the schedule's lists. */
export interface Pattern {
  stops: number[];
  sequences: number[];
  shape: number | null;
  /** For each stop, what the vehicle shows there in place of its trip's headsign. Unset if no stop has one. */
  headsigns?: (string | null)[];
  /** The places in `stops` at which nobody may board. */
  noPickup?: number[];
}

export interface Frequency {
  from: number;
  to: number;
  every: number;
  exact: boolean;
}

export interface Trip {
  id: string;
  route: number;
  service: number;
  direction: number | null;
  headsign: string | null;
  pattern: number;
  timing: number;
  /** The first departure, in seconds from the start of the service day. */
  start: number;
  frequencies?: Frequency[];
  /** `block_id`: one vehicle runs the trips that share it on a day. */
  block?: string | undefined;
  /** `block_short_name`, which is unique only within a line. */
  brigade?: string | undefined;
}

export interface Attribution {
  name: string;
  url: string | null;
}

export interface Schedule {
  timeZone: string;
  /** The first day on which it applies. */
  startsOn: number;
  endsOn: number;
  attributions: Attribution[];
  routes: Route[];
  stops: Stop[];
  services: Service[];
  /** Latitude and longitude in turn. */
  shapes: number[][];
  patterns: Pattern[];
  /** Arrival and departure in turn for each stop, in seconds from the trip's start. */
  timings: number[][];
  trips: Trip[];
}

export interface ScheduleSummary {
  agencies: number;
  routes: number;
  stops: number;
  trips: number;
  stopTimes: number;
  warnings: string[];
}

export function runsOn(service: Service, day: number): boolean {
  if (service.added.includes(day)) return true;

  const isRegular = day >= service.from && day <= service.to && (service.weekdays >> weekday(day)) % 2 === 1;

  return isRegular && !service.removed.includes(day);
}
