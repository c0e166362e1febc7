import { drive, fixAt, progressAt, realtimeFeed, seeded } from '@mannerly/simweb';
import { type Timetable, type Tracking, decodeSnapshot, followFeed } from '@mannerly/transit';
import { type Figure, share } from './figure.ts';

const TRIALS = 300;
/** In seconds. The push follows the snapshot that opens a disruption by a few more. */
const FOUND_WITHIN = 285;
const FIX_EVERY = 20;
/** In metres. */
const NEAR_STOP = 40;
const NEAR_END = 300;

/** Halts one bus at a random moment of its trip, with no other in sight. Null if that is by a terminus. */
function haltOneBus(timetable: Timetable, random: () => number) {
  const { trips, startsOn } = timetable.schedule;
  const trip = trips[Math.floor(random() * trips.length)]!;
  const { path, stops } = timetable.course(trip.pattern)!;
  const road = { ...path, stops };
  const leavesAt = timetable.startOf(startsOn + 7) + trip.start;
  const calls = drive(road, leavesAt, random);

  const haltsAt = leavesAt + random() * (calls.at(-1)!.arrivedAt - leavesAt);
  const halt = progressAt(road, calls, haltsAt);
  if (Math.min(halt.along - stops[0]!, stops.at(-1)! - halt.along) < NEAR_END) return null;

  let tracking: Tracking | null = null;
  let isFound = false;

  for (let at = leavesAt; at <= haltsAt + FOUND_WITHIN; at += FIX_EVERY) {
    const { along, standing } = progressAt(road, calls, Math.min(at, haltsAt));
    const vehicle = {
      trip: { tripId: trip.id },
      position: fixAt(road, along, 10, random),
      currentStatus: standing ? 'STOPPED_AT' : 'IN_TRANSIT_TO',
    };
    const snapshot = decodeSnapshot(realtimeFeed(at, [{ id: '1', vehicle }]));
    const moment = { snapshot, timetables: [timetable], at, now: at, othersHaveVehicles: false };
    const followed = followFeed(tracking, moment);

    tracking = followed.tracking;
    isFound ||= followed.disruptions.some(({ kind }) => kind === 'stalled');
  }

  const isNear = stops.some((stop) => Math.abs(stop - halt.along) <= NEAR_STOP);

  return { where: halt.standing ? 'calling at a stop' : isNear ? 'beside a stop' : 'between stops', isFound };
}

export function blockages(timetable: Timetable): Figure[] {
  const random = seeded('blockages');
  const halts = Array.from({ length: TRIALS }, () => haltOneBus(timetable, random) ?? []).flat();

  return ['between stops', 'beside a stop', 'calling at a stop'].map((place) =>
    share(
      `a lone bus halted ${place}: found in time`,
      halts.filter(({ where }) => where === place).map(({ isFound }) => isFound),
    ),
  );
}
