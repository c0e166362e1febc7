import { bodyOf } from '@mannerly/net';
import { streetSchedule, zipFiles } from '@mannerly/simweb';
import { readSchedule } from '../src/schedule/read-schedule.ts';
import { parseDay } from '../src/schedule/service-day.ts';
import { timetableOf } from '../src/schedule/timetable.ts';
import { journeyOf, planOf, stopIdAt } from '../src/tracking/run.ts';

export const MONDAY = parseDay('20270301');

/** A time on Monday 1 March 2027 in Warsaw, such as `08:05`, in Unix seconds. */
export function at(time) {
  const [hours, minutes] = time.split(':').map(Number);

  return Date.parse('2027-03-01T00:00:00+01:00') / 1000 + hours * 3600 + minutes * 60;
}

/** `more` gives rows to add to the street's files, and `replaced` whole files. */
export async function streetTimetable(more = {}, replaced = {}) {
  const { schedule } = await readSchedule(bodyOf(zipFiles({ ...streetSchedule(more), ...replaced })));

  return timetableOf(schedule, 1);
}

export function comingCall(place, stopId, time, more = {}) {
  const range = { earliest: time - 30, latest: time + 90 };

  return {
    place,
    stopId,
    stopSequence: place + 1,
    expectedAt: time,
    departsAt: time,
    ...range,
    skipped: false,
    by: 'ours',
    ...more,
  };
}

/** A scheduled trip on Monday that runs `delay` seconds late. `change` edits its coming calls. */
export function liveTrip(timetable, tripId, { delay = 0, change = (calls) => calls, ...more } = {}) {
  const { instance = -1, nextPlace = 0 } = more;
  const trip = timetable.trips.get(tripId);
  const startsAt = timetable.startOf(MONDAY) + (instance < 0 ? trip.start : instance);
  const plan = planOf({ tripId, version: 1, startsAt }, [timetable]);
  const calls = plan.pattern.stops.map((_, place) =>
    comingCall(place, stopIdAt(plan, place), startsAt + plan.timing[2 * place] + delay),
  );

  return {
    tripId,
    day: MONDAY,
    instance,
    routeId: timetable.schedule.routes[trip.route].id,
    direction: trip.direction,
    startsAt,
    plan,
    vehicleId: `bus of ${tripId}`,
    cancelled: false,
    deleted: false,
    nextPlace,
    dataAt: startsAt,
    calls: () => (more.cancelled || more.deleted ? [] : change(calls.slice(nextPlace))),
    ...more,
  };
}

export const byJourney = (trips) => new Map(trips.map((trip) => [journeyOf(trip), trip]));
