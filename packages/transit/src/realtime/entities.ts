import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';
import { parseDay, parseTime } from '../schedule/service-day.ts';
import type {
  Period,
  Relationship,
  Selector,
  ServiceAlert,
  StopUpdate,
  TripName,
  TripUpdate,
  VehicleReport,
} from './snapshot.ts';
import { type WireUpdate, decodeStops } from './wire.ts';

const { Alert, TripDescriptor } = bindings.transit_realtime;

const RELATIONSHIPS = new Map(
  Object.entries(TripDescriptor.ScheduleRelationship).map(([name, code]) => [
    code,
    name.toLowerCase() as Relationship,
  ]),
);
const STATUSES = ['incoming_at', 'stopped_at', 'in_transit_to'] as const;
const STOP_RELATIONSHIPS = ['scheduled', 'skipped', 'no_data', 'unscheduled'] as const;
const MAX_ID_LENGTH = 400;

/** As seconds this is the year 5138, and as milliseconds 1973. */
export const MILLISECONDS_FROM = 1e11;

type WireTime = number | { toNumber(): number } | null | undefined;

/** The bindings give an absent field its type's zero, through the prototype. */
function own<T extends object, Key extends keyof T>(message: T | null | undefined, key: Key) {
  return message && Object.hasOwn(message, key) ? (message[key] ?? null) : null;
}

export function numberOf(time: WireTime): number {
  return typeof time === 'number' ? time : (time?.toNumber() ?? 0);
}

export function instantOf(time: WireTime): number | null {
  const value = numberOf(time);
  const seconds = value >= MILLISECONDS_FROM ? Math.floor(value / 1000) : value;

  return seconds > 0 && seconds < MILLISECONDS_FROM ? seconds : null;
}

export function idOf(text: string | null | undefined): string | null {
  if (!text) return null;

  return (text.includes('\0') ? text.replaceAll('\0', '') : text).trim().slice(0, MAX_ID_LENGTH) || null;
}

function sequenceOf(sequence: number | null): number | null {
  return sequence !== null && sequence < 2 ** 31 ? sequence : null;
}

function startOf(trip: Wire.ITripDescriptor | Wire.TripUpdate.ITripProperties) {
  return {
    tripId: idOf(trip.tripId),
    day: trip.startDate ? parseDay(trip.startDate) : null,
    start: trip.startTime ? parseTime(trip.startTime) : null,
  };
}

function directionOf(message: { directionId?: number | null }): number | null {
  const direction = own(message, 'directionId');

  return direction === 0 || direction === 1 ? direction : null;
}

function readTrip(trip: Wire.ITripDescriptor): TripName {
  const { tripId, day, start } = startOf(trip);

  return {
    tripId,
    routeId: idOf(trip.routeId),
    direction: directionOf(trip),
    day,
    start,
    relationship: RELATIONSHIPS.get(trip.scheduleRelationship ?? 0) ?? 'scheduled',
  };
}

/** A receiver with no fix gives two zeros. */
export function placeFrom(latitude: number, longitude: number): Pick<VehicleReport, 'lat' | 'lon'> {
  const isPlace =
    Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);

  return isPlace
    ? { lat: Math.round(latitude * 1e6) / 1e6, lon: Math.round(longitude * 1e6) / 1e6 }
    : { lat: null, lon: null };
}

/** The label and the licence plate are never read. */
export function readVehicle(entityId: string, vehicle: Wire.IVehiclePosition): VehicleReport {
  const { latitude = 0, longitude = 0 } = vehicle.position ?? {};
  const { lat, lon } = placeFrom(latitude, longitude);
  const bearing = own(vehicle.position, 'bearing');

  return {
    vehicleId: idOf(vehicle.vehicle?.id) ?? idOf(entityId) ?? '',
    trip: vehicle.trip ? readTrip(vehicle.trip) : null,
    at: instantOf(vehicle.timestamp),
    lat,
    lon,
    bearing: bearing !== null && Number.isFinite(bearing) ? Math.round(bearing) : null,
    status: STATUSES[Number(own(vehicle, 'currentStatus') ?? NaN)] ?? null,
    stopSequence: sequenceOf(own(vehicle, 'currentStopSequence')),
    stopId: idOf(vehicle.stopId),
  };
}

function readStopUpdate(stop: Wire.TripUpdate.IStopTimeUpdate): StopUpdate {
  const { arrival, departure } = stop;

  return {
    stopSequence: sequenceOf(own(stop, 'stopSequence')),
    stopId: idOf(stop.stopId),
    relationship: STOP_RELATIONSHIPS[stop.scheduleRelationship ?? 0] ?? 'no_data',
    arrivalTime: instantOf(arrival?.time),
    arrivalDelay: own(arrival, 'delay'),
    departureTime: instantOf(departure?.time),
    departureDelay: own(departure, 'delay'),
    scheduledTime: instantOf((arrival ?? departure)?.scheduledTime),
  };
}

export function readTripUpdate(update: WireUpdate, checksum: number): TripUpdate {
  const trip = readTrip(update.trip);

  return {
    trip,
    copy: trip.relationship === 'duplicated' && update.tripProperties ? startOf(update.tripProperties) : null,
    vehicleId: idOf(update.vehicle?.id),
    at: instantOf(update.timestamp),
    delay: update.delay ?? null,
    checksum,
    stops: () => decodeStops(update, readStopUpdate),
  };
}

function translations(text: Wire.ITranslatedString | null | undefined) {
  return (text?.translation ?? [])
    .filter((translation) => translation.text.trim())
    .map(({ language, text }) => ({ language: idOf(language)?.toLowerCase() ?? null, text }));
}

function readPeriods(ranges: Wire.ITimeRange[] | null | undefined): Period[] {
  return (ranges ?? []).map(({ start, end }) => ({ start: instantOf(start), end: instantOf(end) }));
}

function readSelector(entity: Wire.IEntitySelector): Selector {
  const trip = entity.trip ? readTrip(entity.trip) : null;

  return {
    agencyId: idOf(entity.agencyId),
    routeType: own(entity, 'routeType'),
    routeId: idOf(entity.routeId) ?? trip?.routeId ?? null,
    direction: directionOf(entity) ?? trip?.direction ?? null,
    trip,
    tripId: trip?.tripId ?? null,
    stopId: idOf(entity.stopId),
  };
}

export function readAlert(entityId: string, alert: Wire.IAlert): ServiceAlert {
  return {
    id: idOf(entityId) ?? '',
    header: translations(alert.headerText),
    description: translations(alert.descriptionText),
    url: translations(alert.url),
    cause: Alert.Cause[own(alert, 'cause') ?? -1]?.toLowerCase() ?? null,
    effect: Alert.Effect[own(alert, 'effect') ?? -1]?.toLowerCase() ?? null,
    periods: readPeriods(alert.activePeriod),
    communicationPeriods: readPeriods(alert.communicationPeriod),
    impactPeriods: readPeriods(alert.impactPeriod),
    informs: (alert.informedEntity ?? []).map(readSelector),
  };
}
