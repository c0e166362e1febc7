import { describe, expect, test } from '@jest/globals';
import { DAY, MINUTE, SECOND } from '@mannerly/platform';
import { heldChanges } from '@mannerly/polling';
import { realtimeFeed, streetSchedule } from '@mannerly/simweb';
import { decideHeld } from '@mannerly/sources';
import {
  asked,
  events,
  follow,
  lineNames,
  seconds,
  serve,
  site,
  system,
  useCollector,
} from '../../test/collector.ts';
import { findVehicles, scopeOf, transitBot, transitKind } from '../index.ts';

useCollector();

const reasons = async () => (await heldChanges(system.db)).map(({ reason }) => reason);
const decide = (decision) =>
  decideHeld(system.db, [transitKind], { id: 'city', decision }, system.clock.now());
const disruptions = async () => (await events()).filter(({ type }) => type === 'disruption');

describe('a schedule that loses most of its service', () => {
  async function shrink() {
    await follow([]);
    await system.pass(0);
    serve(streetSchedule());
    await system.pass(DAY + MINUTE);

    expect(await lineNames()).toEqual(['1', '2']);
    expect(await reasons()).toEqual([expect.stringMatching(/has 2 trips .* has 576/)]);
  }

  test("is held until the next day's answer agrees", async () => {
    await shrink();
    await system.pass(DAY);

    expect([await lineNames(), await reasons()]).toEqual([['7'], []]);
  });

  test('is forgotten if the next archive is whole', async () => {
    await shrink();
    site.unset('/gtfs.zip');
    await system.pass(DAY);

    expect([await lineNames(), await reasons()]).toEqual([['1', '2'], []]);
  });

  test('stays out once it is refused, and comes in with no download once it is accepted', async () => {
    await shrink();
    await decide('refuse');
    await system.pass(DAY);
    expect(await lineNames()).toEqual(['1', '2']);

    const { length } = site.log;
    await decide('accept');
    await transitBot(system).importArchives();
    expect([await lineNames(), site.log.length]).toEqual([['7'], length]);
  });
});

describe('a snapshot that cancels every trip', () => {
  const cancelling = (at) => {
    const trips = site.fleet
      .journeys(at, at + 1200)
      .map(({ trip }) => ({ tripId: trip.id, scheduleRelationship: 'CANCELED' }));

    return {
      body: realtimeFeed(
        at,
        trips.map((trip) => ({ id: trip.tripId, tripUpdate: { trip } })),
      ),
    };
  };

  async function cancelAll(content) {
    await follow(['updates']);
    await system.pass(0);
    site.set('/updates.pb', content);
    await system.pass(25 * SECOND);

    expect(await reasons()).toEqual([expect.stringMatching(/cancels (\d+) of the \1 trips/)]);
    expect(await disruptions()).toEqual([]);
  }

  test('leaves no trace if the feed takes it back', async () => {
    await cancelAll(() => cancelling(seconds()));
    site.unset('/updates.pb');
    await system.pass(MINUTE);

    expect([await reasons(), await disruptions()]).toEqual([[], []]);
    expect(await system.db.prisma.tripOutcome.count({ where: { outcome: 'cancelled' } })).toBe(0);
  });

  test('is pushed, in every language, once later answers agree, even if they are 304s', async () => {
    await cancelAll(cancelling(seconds() + 5));
    await system.pass(2 * MINUTE);
    const pushes = (await disruptions()).map(({ push }) => push.inLanguage.pl.title);

    expect(asked('/updates.pb').at(-1).status).toBe(304);
    expect(pushes.sort()).toEqual(['Linia 1: odwołane kursy', 'Linia 2: odwołane kursy']);
  });

  test('is pushed at the next poll once it is accepted', async () => {
    await cancelAll(() => cancelling(seconds()));
    await decide('accept');
    await system.pass(30 * SECOND);

    expect([await reasons(), (await disruptions()).length]).toEqual([[], 2]);
  });
});

test('a snapshot that drops every vehicle empties the map only once later ones agree', async () => {
  const shown = async () =>
    (await findVehicles(await scopeOf(system.db, { admin: true }, system.clock.now()), {})).vehicles.length;
  const fleet = Array.from({ length: 6 }, (_, id) => ({
    id: `${id}`,
    vehicle: { position: { latitude: 1, longitude: 1 } },
  }));

  site.set('/vehicles.pb', { body: realtimeFeed(seconds(), fleet) });
  await follow(['vehicles'], { schedule: undefined });
  await system.pass(0);
  site.set('/vehicles.pb', () => ({ body: realtimeFeed(seconds(), []) }));
  await system.pass(40 * SECOND);
  expect([await shown(), await reasons()]).toEqual([
    6,
    ['A realtime feed lists 0 vehicles, where it had 6.'],
  ]);

  await system.pass(90 * SECOND);
  expect([await shown(), await reasons()]).toEqual([0, []]);
});
