// Buses on the simulated street, followed through the live logic with the state stored between polls.
import { bodyOf } from '@mannerly/net';
import {
  realtimeFeed,
  streetSchedule,
  streetSpot,
  streetTimes,
  warsawFeed,
  zipFiles,
} from '@mannerly/simweb';
import { decodeSnapshot, followFeed, readSchedule, serviceOf, timetableOf } from '../src/index.ts';
import { packTracking, unpackTracking } from '../src/storage/packed-tracking.ts';

/** 08:00 in Warsaw on a Monday. The tests' times are seconds from then. */
export const T = Date.parse('2027-03-01T07:00:00Z') / 1000;

/** Each trip is its id, start, stops and brigade. */
export async function street(trips) {
  const files = streetSchedule();
  files['trips.txt'] = 'route_id,service_id,trip_id,block_short_name\n';
  files['stop_times.txt'] = 'trip_id,arrival_time,departure_time,stop_id,stop_sequence\n';

  for (const [id, start, stops = 'ABCDEF', brigade = ''] of trips) {
    files['trips.txt'] += `R7,daily,${id},${brigade}\n`;
    files['stop_times.txt'] += streetTimes(id, start, stops);
  }

  const timetables = [timetableOf((await readSchedule(bodyOf(zipFiles(files)))).schedule, 1)];
  const feeds = { vehicles: null, updates: null };
  const calls = [];
  let last;

  function poll(feed, bytes, seconds) {
    const at = T + seconds;
    const othersRuns = () => (feed === 'vehicles' && feeds.updates ? [feeds.updates.runs] : []);
    const moment = { snapshot: decodeSnapshot(bytes), timetables, at, now: at, othersHaveVehicles: false };

    last = followFeed(feeds[feed], { ...moment, othersRuns });
    feeds[feed] = unpackTracking(packTracking(last.tracking));
    calls.push(...last.calls);

    return last;
  }

  const service = (at) => serviceOf(Object.values(feeds).filter(Boolean), timetables, T + at);

  return {
    feeds,
    service,
    timetables,

    /** Each bus has `east`, and either a `tripId` or nothing but its line and perhaps a `brigade`. */
    see(at, ...buses) {
      const placed = buses.map(({ id = 'bus', east, north, ...rest }) => ({
        id,
        position: streetSpot(east, north),
        ...rest,
      }));
      const bytes = buses[0].tripId
        ? realtimeFeed(
            T + at,
            placed.map(({ id, tripId, position }) => ({ id, vehicle: { trip: { tripId }, position } })),
          )
        : warsawFeed(
            placed.map(({ id, brigade, position }) => ({
              vehicle: id,
              line: '7',
              brigade,
              at: T + at,
              ...position,
            })),
          );

      return poll('vehicles', bytes, at);
    },

    announce: (at, tripId, stopTimeUpdate, trip = {}) =>
      poll(
        'updates',
        realtimeFeed(T + at, [{ id: '1', tripUpdate: { trip: { tripId, ...trip }, stopTimeUpdate } }]),
        at,
      ),

    /** The stops at which each trip has an arrival or a departure. */
    stopsByTrip: () =>
      calls.reduce(
        (all, { run, stopId }) => ({ ...all, [run.tripId]: (all[run.tripId] ?? '') + stopId }),
        {},
      ),

    served: (at, tripId) =>
      [...service(at).trips.values()].find((trip) => trip.tripId === tripId)?.calls() ?? [],
  };
}

/** Calls `each` every 20 s with the time and the place of a bus that drives at a steady speed. */
export function drive({ at, from = 0, to = 2500, speed = 8 }, each) {
  const steps = Math.ceil(Math.abs(to - from) / speed / 20);

  for (let step = 0; step <= steps; step++)
    each(at + 20 * step, step === steps ? to : from + Math.sign(to - from) * speed * 20 * step);
}
