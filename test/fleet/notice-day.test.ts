import { expect, test } from '@jest/globals';
import { brokenReaderPromises } from '@mannerly/simweb';
import { BODY, useReader } from '../../packages/notices/test/reader.ts';

const reader = useReader();

/** By the hour of the day. Each lasts ten minutes. */
const FAULTS = {
  3: { status: 503 },
  6: { reset: 'at-once' },
  9: { status: 403 },
  12: { status: 429, headers: { 'retry-after': '900' } },
  15: { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } },
  18: { status: 500 },
};

test('over a day of incidents and outages, each site’s log shows the promises kept, and riders hear each turn once', async () => {
  const [city, rail] = [reader.board, await reader.newBoard()];
  const expected = [];

  await reader.sim.apply({
    notices: [
      { id: 'city', operator: 'City Transit', feed: city.feedUrl, body: BODY },
      { id: 'rail', operator: 'Regional Rail', page: rail.listUrl, body: BODY },
    ],
  });
  await reader.minutes(0);

  for (let hour = 0; hour < 24; hour++) {
    const metro = city.publish({
      headline: `Awaria metra ${hour}`,
      lines: ['M1'],
      body: `<p>Zamknięta stacja ${hour}.</p>`,
    });
    const train = rail.publish({
      headline: `Pociąg ${9100 + hour} odwołany`,
      body: `<p>Usterka składu ${hour}.</p>`,
    });
    expected.push(
      `new ${metro.headline}`,
      `new ${train.headline}`,
      `ended ZAKOŃCZONO: ${metro.headline}`,
      `ended ${train.headline}`,
    );

    for (const board of [city, rail])
      if (FAULTS[hour]) board.fault(/^\/(feed|disruptions|notices)/, FAULTS[hour]);
    await reader.minutes(10);
    for (const board of [city, rail]) board.heal();
    await reader.minutes(35);

    city.edit(metro, { headline: `ZAKOŃCZONO: ${metro.headline}`, body: `<s>${metro.body}</s>` });
    rail.withdraw(train);
    await reader.minutes(15);
  }

  const asked = (board, method, path) =>
    board.log.filter((request) => request.method === method && request.path.startsWith(path)).length;
  const inOrder = (pushes) => pushes.toSorted((one, other) => one.localeCompare(other));

  expect([brokenReaderPromises(city), brokenReaderPromises(rail)]).toEqual([[], []]);
  expect(inOrder(await reader.pushes())).toEqual(inOrder(expected));
  expect([asked(city, 'GET', '/notices/'), asked(rail, 'GET', '/notices/')]).toEqual([48, 24]);
  expect(Math.min(asked(city, 'GET', '/feed/'), asked(rail, 'HEAD', '/disruptions'))).toBeGreaterThan(1300);
}, 600_000);
