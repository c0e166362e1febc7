import { SECOND } from '@mannerly/platform';
import { startBusOperator } from '@mannerly/simweb';
import { transitBot, transitKind } from '@mannerly/transit';
import type { DemoPart } from './part.ts';

/** The operator's trip updates go on listing finished trips, which gives the charts some hours to show. */
const HISTORY_SECONDS = 5 * 3600;

export const buses: DemoPart = async (stage) => {
  // One round a moment ago brings in the schedule, so that the first live poll can use it.
  const past = stage.past(12 * SECOND, (platform) => transitBot(platform).works);
  let clock: { now(): Date } = past.clock;

  const site = await startBusOperator({
    now: () => clock.now(),
    lines: 4,
    headway: 360,
    publishEvery: 10,
    history: HISTORY_SECONDS,
    mostLogLines: 1000,
  });

  const startsAt = Math.floor(clock.now().getTime() / SECOND);
  // Line 3 was held up a little while ago, so it runs late from the start. Line 2 is about to be.
  site.fleet.block('3', startsAt - 1300, startsAt - 200);
  site.fleet.block('2', startsAt + 90, startsAt + 540);
  for (const { trip } of site.fleet.journeys(startsAt - 360, startsAt + 360)) {
    if (trip.line === '4' && trip.direction === 0) site.fleet.cancel(trip.id);
  }
  site.feeds.alerts.push({
    id: 'shelter',
    alert: {
      informedEntity: [{ routeId: 'R1', stopId: '1-5' }],
      headerText: { translation: [{ text: 'Line 1: the Foundry Lane stop has moved' }] },
      descriptionText: {
        translation: [{ text: 'While its shelter is rebuilt, buses stop 20 m further on.' }],
      },
    },
  });

  await past.add(transitKind, {
    id: 'buses',
    operator: 'City Transit (simulated)',
    schedule: `${site.url}/gtfs.zip`,
    realtime: ['vehicles', 'updates', 'alerts'].map((feed) => `${site.url}/${feed}.pb`),
  });
  await past.pass(0);
  clock = stage.platform.clock;

  return site.close;
};
