// The rules of MobilityData's GTFS Realtime validator, by its codes, and what the reference requires besides.
// E028 and E029, on where a vehicle really is, are not here: positions are passed on as the operator gives them.
import bindings from 'gtfs-realtime-bindings';
import { parseDay, parseTime } from '../src/schedule/service-day.ts';

const { FeedMessage } = bindings.transit_realtime;

export const decode = (bytes) =>
  FeedMessage.toObject(FeedMessage.decode(bytes), { longs: Number, enums: String, arrays: true });

const isPosix = (time) => time === undefined || (time > 1.1e9 && time < 1e10);
const isRising = (numbers) => numbers.every((each, index) => index === 0 || each > numbers[index - 1]);
const areDistinct = (values) => new Set(values).size === values.length;

function* tripRules(
  { tripId, routeId, directionId, startDate, startTime, scheduleRelationship: kind },
  timetable,
) {
  const trip = timetable.trips.get(tripId);
  const [frequency] = trip?.frequencies ?? [];

  yield ['E003', !tripId || trip || kind === 'ADDED'];
  yield ['E004', !routeId || timetable.routes.has(routeId)];
  yield ['E006', !frequency || (startDate && startTime)];
  yield ['E013', !frequency || frequency.exact || kind === 'UNSCHEDULED'];
  yield ['E016', kind !== 'ADDED' || !trip];
  yield ['E019', !frequency?.exact || (parseTime(startTime) - frequency.from) % frequency.every === 0];
  yield ['E020', !startTime || /^\d\d:[0-5]\d:[0-5]\d$/.test(startTime)];
  yield ['E021', !startDate || (/^\d{8}$/.test(startDate) && parseDay(startDate))];
  yield ['E023', !trip || frequency || !startTime || parseTime(startTime) === trip.start];
  yield ['E024', !trip || directionId === undefined || directionId === trip.direction];
  yield ['E035', !trip || !routeId || timetable.schedule.routes[trip.route].id === routeId];
}

function* updateRules({ trip, stopTimeUpdate: stops }, timetable) {
  const { patterns, stops: scheduled } = timetable.schedule;
  const pattern = patterns[timetable.trips.get(trip.tripId)?.pattern];
  const timed = stops.filter(({ arrival }) => arrival);

  yield* tripRules(trip, timetable);
  yield ['W006 W009', trip.tripId && trip.scheduleRelationship];
  yield ['E002 E009 E036 E040', isRising([-1, ...stops.map(({ stopSequence }) => stopSequence)])];
  yield [
    'E022',
    timed.every(({ arrival }, index) => index === 0 || arrival.time > timed[index - 1].departure.time),
  ];
  yield ['E037', stops.every(({ stopId }, index) => !stopId || stopId !== stops[index - 1]?.stopId)];
  yield ['E041', stops.length > 0 || trip.scheduleRelationship === 'CANCELED'];

  for (const { stopId, stopSequence, arrival, departure, scheduleRelationship: kind } of stops) {
    const planned = scheduled[pattern?.stops[pattern.sequences.indexOf(stopSequence)]];

    yield ['E001', isPosix(arrival?.time) && isPosix(departure?.time)];
    yield ['E011', !stopId || timetable.stops.has(stopId)];
    yield ['E025', !arrival || departure.time >= arrival.time];
    yield ['E042', kind !== 'NO_DATA' || !(arrival || departure)];
    yield ['E043 E044 E046', kind === 'NO_DATA' || kind === 'SKIPPED' || arrival?.time];
    yield ['E015 E045 E051', !pattern || (planned && (stopId ?? planned.id) === planned.id)];
    yield [
      'UNSCHEDULED on both',
      !arrival || (kind === 'UNSCHEDULED') === (trip.scheduleRelationship === 'UNSCHEDULED'),
    ];
  }
}

function* vehicleRules({ vehicle, trip, position: { latitude, longitude, bearing = 0 } }, timetable) {
  if (trip) yield* tripRules(trip, timetable);
  yield ['W002', vehicle.id];
  yield ['E026', Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180];
  yield ['E027', bearing >= 0 && bearing <= 360];
}

function* alertRules({ informedEntity, activePeriod, headerText, descriptionText }, timetable) {
  yield ['E032', informedEntity.length > 0];
  yield ['E001', activePeriod.every(({ start, end }) => (start || end) && isPosix(start) && isPosix(end))];

  for (const { translation } of [headerText, descriptionText])
    yield [
      'one text a language',
      translation.every(({ text }) => text) && areDistinct(translation.map(({ language }) => language)),
    ];

  for (const { agencyId, routeId, routeType, directionId, stopId, trip } of informedEntity) {
    if (trip) yield* tripRules(trip, timetable);
    yield ['E004', !routeId || timetable.routes.has(routeId)];
    yield ['E011', !stopId || timetable.stops.has(stopId)];
    yield ['E030 E031', !(trip && routeId)];
    yield ['E033', agencyId || routeId || stopId || trip || routeType !== undefined];
    yield ['E034', !agencyId || timetable.schedule.routes.some((route) => route.agencyId === agencyId)];
    yield ['a direction needs a route', directionId === undefined || routeId];
  }
}

function* feedRules({ header, entity }, timetable, now) {
  yield ['E038 E049', header.gtfsRealtimeVersion === '2.0' && header.incrementality === 'FULL_DATASET'];
  yield ['E048 E050 W008', header.timestamp <= now + 60 && header.timestamp >= now - 65];
  yield ['E052', areDistinct(entity.flatMap(({ vehicle }) => vehicle?.vehicle.id ?? []))];
  yield ['distinct ids', areDistinct(entity.map(({ id }) => id))];

  for (const { isDeleted, tripUpdate, vehicle, alert } of entity) {
    yield ['E039', isDeleted === undefined];
    yield ['E012 W001', alert || (tripUpdate ?? vehicle).timestamp <= header.timestamp];

    if (tripUpdate) yield* updateRules(tripUpdate, timetable);
    if (vehicle) yield* vehicleRules(vehicle, timetable);
    if (alert) yield* alertRules(alert, timetable);
  }
}

/** The codes of the rules that a feed breaks. */
export function brokenRules(bytes, timetable, now) {
  return [
    ...new Set([...feedRules(decode(bytes), timetable, now)].flatMap(([code, holds]) => (holds ? [] : code))),
  ];
}
