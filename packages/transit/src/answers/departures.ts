import { findStopNotices, linesNamed, stopTopic } from '@mannerly/notices';
import { SECOND } from '@mannerly/platform';
import { nextDepartures } from '../departures/board.ts';
import { type StopDeparture, headsignAt } from '../departures/departure.ts';
import { modeOf } from '../schedule/modes.ts';
import { isoDate, isoInstant } from '../schedule/service-day.ts';
import { type Timetable, inForce } from '../schedule/timetable.ts';
import type { LiveService } from '../storage/live-service.ts';
import type { Board, Departure, LineVehicle, Realtime } from './departure-shapes.ts';
import type { Scope } from './scope.ts';

export interface DepartureFilter {
  limit: number;
  /** A line's name. Where no line has that name, a route's id. */
  line?: string | undefined;
  direction?: number | undefined;
}

export function realtimeOf({ dataAt, isStale, scores }: LiveService): Realtime {
  return { state: dataAt === null ? 'none' : isStale ? 'stale' : 'live', dataAt: isoInstant(dataAt), scores };
}

function recordOf(departure: StopDeparture, timetable: Timetable): Omit<Departure, 'noticeIds'> {
  const { status, at, day, scheduledAt, headway, prediction, ...named } = departure;
  const route = timetable.routes.get(named.routeId ?? '');

  return {
    ...named,
    status,
    line: route?.name ?? named.routeId,
    mode: modeOf(route?.type ?? null),
    color: route?.color ?? null,
    serviceDate: isoDate(day),
    stopName: timetable.stops.get(named.stopId)?.name ?? null,
    scheduledAt: isoInstant(scheduledAt),
    expectedAt: isoInstant(prediction || status === 'scheduled' ? at : null),
    earliest: isoInstant(prediction?.earliest ?? null),
    latest: isoInstant(prediction?.latest ?? null),
    delaySeconds: prediction && scheduledAt !== null && headway === null ? at - scheduledAt : null,
    predictedBy: prediction?.by ?? null,
    headwaySeconds: headway,
  };
}

function filterOf({ line, direction }: DepartureFilter, timetables: Timetable[]) {
  const named = line ? timetables.flatMap(({ schedule }) => linesNamed(schedule.routes, line)) : [];
  const routeIds: unknown[] = named.length > 0 ? named.map(({ id }) => id) : [line];

  return (way: Pick<StopDeparture, 'routeId' | 'direction'>) =>
    (!line || routeIds.includes(way.routeId)) && (direction === undefined || way.direction === direction);
}

/** The scope is one source, and `loading` is that source's service. Null if no schedule of it has the stop. */
export async function findBoard(
  { db, now, admin, sources }: Scope,
  loading: Promise<LiveService>,
  stopId: string,
  filter: DepartureFilter,
): Promise<Board | null> {
  const { id: source, operator, licence } = sources[0]!;
  const [service, { notices, ofRide }] = await Promise.all([
    loading,
    findStopNotices(db, { operator, stop: stopId, admin }, now),
  ]);
  const { trips, timetables } = service;
  const stop = timetables.map(({ stops }) => stops.get(stopId)).find(Boolean);
  if (!stop) return null;

  const seconds = Math.floor(now.getTime() / SECOND);
  const request = { stopId, now: seconds, limit: filter.limit, isWanted: filterOf(filter, timetables) };

  const departures = nextDepartures(trips, timetables, request).map((each) => {
    const record = recordOf(each, inForce(timetables, each.day)!);
    const applying = ofRide({
      line: record.line ?? '',
      stop: each.stopId,
      direction: each.direction ?? undefined,
      trip: each.tripId,
      at: new Date(each.at * SECOND),
    });

    return { ...record, noticeIds: applying.map(({ id }) => id) };
  });

  return {
    stop: { ...stop, source, topic: stopTopic(source, stopId), licence },
    now: now.toISOString(),
    realtime: realtimeOf(service),
    timetableEnded: timetables.every((each) => each.schedule.endsOn < each.dayAt(seconds)),
    departures,
    notices,
  };
}

/** A line's trips that are under way. The next trip of a vehicle that is still on another is not one. */
export function vehiclesOfLine(service: LiveService, routeId: string): LineVehicle[] {
  const reporting = new Set(service.vehicles().map(({ id, tripId }) => `${id} ${tripId}`));

  return [...service.trips.values()].flatMap((trip) => {
    const { plan, vehicleId, tripId, direction } = trip;
    const calls = trip.routeId === routeId ? trip.calls().filter(({ skipped }) => !skipped) : [];
    const [next] = calls;
    if (!next || (trip.nextPlace === 0 && !reporting.has(`${vehicleId} ${tripId}`))) return [];

    const scheduledAt = plan?.startsAt ? plan.startsAt + plan.timing[2 * next.place]! : null;

    return {
      id: vehicleId,
      tripId,
      direction,
      headsign: plan && headsignAt(plan, next.place),
      comingStopIds: calls.map(({ stopId }) => stopId),
      delaySeconds: scheduledAt && next.expectedAt - scheduledAt,
    };
  });
}
