import { expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { realtimeFeed, seeded, simulatedCity, simulatedFleet, zipFiles } from '@mannerly/simweb';
import { followFeed } from '../follow-feed.ts';
import { decodeSnapshot } from '../realtime/decode.ts';
import { readSchedule } from '../schedule/read-schedule.ts';
import { timetableOf } from '../schedule/timetable.ts';
import { packTracking, unpackTracking } from '../storage/packed-tracking.ts';

const T = Date.parse('2027-03-01T07:00:00Z') / 1000;

/** A trip update in one of the many manners that feeds have. */
function updateOf({ trip, calls }, at, random) {
  const late = random(400) - 100;
  const event = [
    (time) => ({ time: time + late }),
    () => ({ delay: late }),
    (time) => ({ time: time + late, delay: late }),
  ][random(3)];
  const [keptFor, every, naming] = [[0, 0, 900][random(3)], 1 + random(3), random(3)];

  const stopTimeUpdate = calls
    .map(({ stopId, arrivedAt }, place) => ({ stopId, place, time: Math.round(arrivedAt) }))
    .filter(({ time, place }) => time + late > at - keptFor && place % every === 0)
    .map(({ stopId, place, time }) => ({
      ...(naming !== 0 && { stopId }),
      ...(naming !== 1 && { stopSequence: place + 1 }),
      ...(random(5) > 0 && { arrival: event(time) }),
      ...(random(5) > 1 && { departure: event(time + 20) }),
      scheduleRelationship: random(12) === 0 ? 1 + random(2) : 0,
    }));

  return {
    id: trip.id,
    tripUpdate: {
      trip: { tripId: trip.id, scheduleRelationship: random(25) === 0 ? [3, 5][random(2)] : 0 },
      stopTimeUpdate,
      ...(random(2) === 0 && { timestamp: at }),
    },
  };
}

/** What a poll finds and leaves behind, but for the notes that only the shortcut reads. */
function outcomeOf({ tracking, ...found }) {
  const outcome = JSON.stringify({ ...found, ...tracking, runs: [...tracking.runs] });

  return outcome.replace(/,"(checksum|holdsUntil)":[^,}]+/g, '');
}

test.each([
  ['alone', false],
  ['beside positions that come and go', true],
])('skipping unchanged trip updates gives what reading them all gives: %s', async (name, hasVehicles) => {
  const fraction = seeded(name);
  const random = (below) => Math.floor(fraction() * below);
  const city = simulatedCity();
  const fleet = simulatedFleet(city);
  const { schedule } = await readSchedule(bodyOf(zipFiles(city.files)));
  const versions = [timetableOf(schedule, 1), timetableOf(schedule, 2)];
  const journeys = fleet.journeys(T - 1800, T + 3600);

  const published = new Map();
  const stored = { skipping: null, reading: null };
  const counts = { skipping: 0, reading: 0, calls: 0 };

  for (
    let poll = 0, at = T;
    poll < 400;
    poll++, at += random(50) === 0 ? [200, -40][random(2)] : 1 + random(15)
  ) {
    for (const journey of journeys)
      if (!published.has(journey) || random(20) === 0)
        published.set(journey, realtimeFeed(null, [updateOf(journey, at, random)]));

    const vehicles = hasVehicles && poll % 60 < 30 ? fleet.vehicles(at) : [];
    const listed = [...published.values()].filter(() => random(30) > 0);
    // Messages that are joined read as one, under the last header, so each update is encoded only once.
    const snapshot = decodeSnapshot(Buffer.concat([...listed, realtimeFeed(at, vehicles)]));

    const [skipping, reading] = ['skipping', 'reading'].map((way) => {
      const updates = snapshot.updates.map((update) => ({
        ...update,
        checksum: way === 'reading' ? poll : update.checksum,
        stops: () => (counts[way]++, update.stops()),
      }));
      const followed = followFeed(stored[way] && unpackTracking(stored[way]), {
        snapshot: { ...snapshot, updates },
        timetables: [versions[poll < 300 ? 0 : 1]],
        at,
        now: at,
        othersHaveVehicles: false,
      });
      stored[way] = packTracking(followed.tracking);

      return followed;
    });

    expect(outcomeOf(skipping)).toBe(outcomeOf(reading));
    counts.calls += reading.calls.length;
  }

  expect(counts.calls).toBeGreaterThan(200);
  expect(counts.skipping).toBeLessThan(counts.reading * 0.7);
});
