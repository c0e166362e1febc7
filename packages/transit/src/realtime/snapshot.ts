export type Relationship =
  | 'scheduled'
  | 'added'
  | 'unscheduled'
  | 'canceled'
  | 'replacement'
  | 'duplicated'
  | 'deleted'
  | 'new';

/** How a feed names a trip. Here and below, whatever the feed leaves out is null. */
export interface TripName {
  tripId: string | null;
  routeId: string | null;
  direction: number | null;
  day: number | null;
  start: number | null;
  relationship: Relationship;
}

export interface VehicleReport {
  vehicleId: string;
  trip: TripName | null;
  /** Its block or brigade, which only a JSON feed states. */
  block?: string | null;
  at: number | null;
  lat: number | null;
  lon: number | null;
  bearing: number | null;
  status: 'incoming_at' | 'stopped_at' | 'in_transit_to' | null;
  stopSequence: number | null;
  stopId: string | null;
}

export interface StopUpdate {
  stopSequence: number | null;
  stopId: string | null;
  relationship: 'scheduled' | 'skipped' | 'no_data' | 'unscheduled';
  arrivalTime: number | null;
  arrivalDelay: number | null;
  departureTime: number | null;
  departureDelay: number | null;
  /** Only a trip that is not in the schedule gives its own. */
  scheduledTime: number | null;
}

export interface TripUpdate {
  trip: TripName;
  /** For a duplicated trip, the copy's own name. */
  copy: Pick<TripName, 'tripId' | 'day' | 'start'> | null;
  vehicleId: string | null;
  at: number | null;
  delay: number | null;
  /** Of its entity's bytes. It tells an update from the one before it for the same trip. */
  checksum: number;
  /** Decoded only as far as they are read. */
  stops(this: void): Iterable<StopUpdate>;
}

export interface Translation {
  language: string | null;
  text: string;
}

/** In Unix seconds. A null leaves that side open. */
export interface Period {
  start: number | null;
  end: number | null;
}

/** One `informed_entity`. It picks out only what fits all of its fields that are not null. */
export interface Selector {
  agencyId: string | null;
  routeType: number | null;
  routeId: string | null;
  direction: number | null;
  trip: TripName | null;
  /** The same as `trip.tripId`. */
  tripId: string | null;
  stopId: string | null;
}

export interface ServiceAlert {
  id: string;
  header: Translation[];
  description: Translation[];
  url: Translation[];
  cause: string | null;
  effect: string | null;
  /** `active_period`, the older field, which may mean either of the next two. */
  periods: Period[];
  /** When riders should be shown it. */
  communicationPeriods: Period[];
  /** When the service is affected. */
  impactPeriods: Period[];
  informs: Selector[];
}

/** One publication of a realtime feed. */
export interface Snapshot {
  /** The header's time. */
  at: number | null;
  /** Of everything but the header. */
  contentHash: string;
  inMilliseconds: boolean;
  /** Entities that could not be read. */
  unreadable: number;
  /** It lists only what has changed. */
  differential: boolean;
  /** The ids of the entities that it marks as deleted. */
  deleted: string[];
  vehicles: VehicleReport[];
  updates: TripUpdate[];
  alerts: ServiceAlert[];
}
