// A source's live trips and vehicles as GTFS Realtime entities, with the ids of its own schedule.
import bindings, { type transit_realtime as Wire } from 'gtfs-realtime-bindings';
import { headwayOf } from '../departures/departure.ts';
import type { ComingCall, LiveTrip, Service } from '../prediction/service.ts';
import { isoDate } from '../schedule/service-day.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { journeyOf } from '../tracking/run.ts';
import type { MapVehicle } from '../tracking/vehicles.ts';

const TRIP = bindings.transit_realtime.TripDescriptor.ScheduleRelationship;
const STOP = bindings.transit_realtime.TripUpdate.StopTimeUpdate.ScheduleRelationship;

type StopUpdate = Wire.TripUpdate.IStopTimeUpdate;

function clockTime(seconds: number): string {
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, '0'))
    .join(':');
}

/** Null for a trip that a reader could not place: an added one on an unknown route, or under a scheduled trip's id. */
function describe(trip: LiveTrip, timetable: Timetable): Wire.ITripDescriptor | null {
  const { plan, tripId, routeId, direction, instance } = trip;
  const named = { tripId, routeId, directionId: direction, startDate: isoDate(trip.day).replaceAll('-', '') };
  // Older readers do not know DELETED, and would take the trip for one that runs.
  const cancelled = trip.cancelled || trip.deleted ? TRIP.CANCELED : null;

  if (plan?.trip.id !== tripId) {
    const isPlaceable = timetable.routes.has(routeId ?? '') && !timetable.trips.has(tripId);

    return isPlaceable && !cancelled ? { ...named, scheduleRelationship: TRIP.ADDED } : null;
  }
  if (plan.trip.frequencies && instance < 0) return null;

  return {
    ...named,
    startTime: plan.trip.frequencies ? clockTime(instance) : null,
    scheduleRelationship: cancelled ?? (headwayOf(plan.trip, instance) ? TRIP.UNSCHEDULED : TRIP.SCHEDULED),
  };
}

/** The coming calls. A reader carries a delay on to later stops, so a stop with no prediction has to say so. */
function withGaps(
  { plan, calls }: LiveTrip,
  { stops }: Timetable,
): (ComingCall | { stopSequence: number })[] {
  const known = calls();
  if (!plan || known.length === 0) return known.filter(({ stopId }) => stops.has(stopId));

  const byPlace = new Map(known.map((call) => [call.place, call]));
  const first = known[0]!.place;

  return plan.pattern.sequences
    .slice(first)
    .map((stopSequence, ahead) => byPlace.get(first + ahead) ?? { stopSequence });
}

function stopUpdates(trip: LiveTrip, timetable: Timetable, isUnscheduled: boolean): StopUpdate[] {
  let leftAt = 0;
  let lastStopId = '';

  return withGaps(trip, timetable).map((call) => {
    if (!('stopId' in call)) return { ...call, scheduleRelationship: STOP.NO_DATA };

    // Validators refuse one stop's id twice in a row, and two stops at one time.
    const place = {
      stopSequence: call.stopSequence,
      stopId: call.stopId === lastStopId ? null : call.stopId,
    };
    lastStopId = call.stopId;
    if (call.skipped) return { ...place, scheduleRelationship: STOP.SKIPPED };

    const arrivesAt = Math.max(call.expectedAt, leftAt + 1);
    const uncertainty = Math.round((call.latest - call.earliest) / 2) || null;
    leftAt = Math.max(call.departsAt, arrivesAt);

    return {
      ...place,
      arrival: { time: arrivesAt, uncertainty },
      departure: { time: leftAt, uncertainty },
      scheduleRelationship: isUnscheduled ? STOP.UNSCHEDULED : STOP.SCHEDULED,
    };
  });
}

/** A trip whose data is stale is left out, which tells a reader to use the timetable. */
export function tripUpdates(trips: Service['trips'], timetable: Timetable, now: number): Wire.IFeedEntity[] {
  return [...trips.values()].flatMap((live) => {
    const trip = describe(live, timetable);
    if (!trip) return [];

    const stopTimeUpdate = stopUpdates(live, timetable, trip.scheduleRelationship === TRIP.UNSCHEDULED);
    if (stopTimeUpdate.length === 0 && trip.scheduleRelationship !== TRIP.CANCELED) return [];

    const vehicle = live.vehicleId === null ? null : { id: live.vehicleId };

    return {
      id: journeyOf(live),
      tripUpdate: { trip, vehicle, stopTimeUpdate, timestamp: Math.min(live.dataAt, now) },
    };
  });
}

/** A vehicle that is on no trip is given with its route alone. */
export function vehiclePositions(
  vehicles: MapVehicle[],
  trips: Service['trips'],
  timetable: Timetable,
  now: number,
): Wire.IFeedEntity[] {
  const driven = new Map(
    [...trips.values()]
      .toSorted((a, b) => a.dataAt - b.dataAt)
      .map((trip) => [`${trip.vehicleId} ${trip.tripId}`, trip]),
  );
  // Two feeds of a source may report one vehicle.
  const latest = new Map(vehicles.toSorted((a, b) => a.at - b.at).map((vehicle) => [vehicle.id, vehicle]));

  return [...latest.values()].map(({ id, tripId, routeId, lat, lon, bearing, at }) => {
    const live = driven.get(`${id} ${tripId}`);
    const onRoute = timetable.routes.has(routeId ?? '') ? { routeId } : null;

    return {
      id,
      vehicle: {
        vehicle: { id },
        trip: (live && describe(live, timetable)) ?? onRoute,
        position: { latitude: lat, longitude: lon, bearing: bearing && ((bearing % 360) + 360) % 360 },
        timestamp: Math.min(at, now),
      },
    };
  });
}
