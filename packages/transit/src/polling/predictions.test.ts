import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { realtimeFeed } from '@mannerly/simweb';
import {
  arrivals,
  follow,
  restart,
  seconds,
  site,
  status,
  system,
  useCollector,
} from '../../test/collector.ts';
import { liveServices } from '../index.ts';

useCollector();

test('a JSON feed with no trip ids gives arrivals and predictions, and what it taught outlasts a restart', async () => {
  site.feeds.publishEvery = 60;
  await system.clock.advance(56 * MINUTE);
  await follow([], { realtime: [`${site.url}/vehicles.json`] });
  await system.pass(6 * MINUTE);
  await restart();
  await system.pass(4 * MINUTE);

  const truth = new Map(
    site.fleet.journeys(seconds() - 3600, seconds()).map(({ trip, calls }) => [trip.id, calls]),
  );
  const errorOf = (tripId, sequence, time) => Math.abs(truth.get(tripId)[sequence - 1].arrivedAt - time);
  const stored = (await arrivals()).filter(({ arrivedAt }) => arrivedAt);
  const { trips } = await liveServices(system.db)('city', system.clock.now());
  const errors = [...trips.values()].flatMap(({ tripId, calls }) =>
    calls().map(({ stopSequence, expectedAt }) => errorOf(tripId, stopSequence, expectedAt)),
  );

  expect(stored.length).toBeGreaterThan(8);
  for (const { tripId, stopSequence, arrivedAt } of stored)
    expect(errorOf(tripId, stopSequence, Date.parse(arrivedAt) / 1000)).toBeLessThan(40);
  expect(errors.length).toBeGreaterThan(3);
  expect(Math.max(...errors)).toBeLessThan(180);
  expect((await status()).details.realtime[0].assignedShare).toBeGreaterThan(0.3);
  expect(await system.db.prisma.travelHistory.findMany()).toMatchObject([{ slot: 8 }]);
});

test('a stop that is announced as skipped loses the arrival that a prediction stood for', async () => {
  const start = seconds();
  let second = { arrival: { time: start + 10 } };
  site.set('/updates.pb', () => {
    const stopTimeUpdate = [
      { stopSequence: 2, ...second },
      { stopSequence: 3, arrival: { time: start + 900 } },
    ];

    return {
      body: realtimeFeed(seconds(), [
        { id: '1', tripUpdate: { trip: { tripId: '1-0-28800' }, stopTimeUpdate } },
      ]),
    };
  });
  await follow(['updates']);
  await system.pass(3 * MINUTE);
  expect(await arrivals()).toMatchObject([{ stopSequence: 2, basis: 'prediction' }]);

  second = { scheduleRelationship: 'SKIPPED' };
  await system.pass(2 * MINUTE);
  expect(await arrivals()).toEqual([]);
});
