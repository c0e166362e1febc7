import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE, after } from '@mannerly/platform';
import { startPushService } from '@mannerly/simweb';
import { alertSimulation, testDatabase } from '@mannerly/testing';
import {
  UNTIL_FURTHER_NOTICE,
  changeSubscription,
  listDeliveries,
  pruneAlerts,
  reviseHolding,
} from '../index.ts';
import { openingOf } from './hours.ts';

const hoursOf = (days, from, to) => ({ timeZone: 'Europe/Warsaw', windows: [{ days, from, to }] });

test.each([
  ['inside a window', ['mon'], '07:00', '10:00', '2027-03-01T08:00Z', '2027-03-01T06:00Z'],
  ['at its end', ['mon'], '07:00', '09:00', '2027-03-01T08:00Z', '2027-03-08T06:00Z'],
  ['past midnight', ['sun'], '22:00', '02:00', '2027-03-01T00:30Z', '2027-02-28T21:00Z'],
  ['over a change of the clocks', ['mon'], '07:00', '09:00', '2027-03-26T12:00Z', '2027-03-29T05:00Z'],
])('the opening, %s', (_, days, from, to, now, opening) => {
  expect(openingOf(hoursOf(days, from, to), new Date(now))).toEqual(new Date(opening));
});

// The clock starts on a Monday, at 09:00 in Warsaw.
describe('a device that may be told on Fridays from 09:00 to 10:00', () => {
  let database, alerts, push, device;

  beforeAll(async () => (database = await testDatabase()));
  beforeEach(async () => {
    await database.reset();
    push = await startPushService();
    alerts = await alertSimulation(database, push.env);
    await database.db.prisma.source.create({
      data: {
        id: 'city',
        kind: 'notices',
        name: 'City',
        host: 'city.example',
        config: {},
        origin: 'api',
        createdAt: alerts.clock.now(),
      },
    });
    const hours = hoursOf(['fri'], '09:00', '10:00');
    device = await alerts.subscribe({ channel: 'web-push', address: push.subscribe(), hours });
  });
  afterEach(() => Promise.all([alerts.courier.stop(), push.close()]));
  afterAll(() => database.close());

  const notice = (title, more = {}) => ({
    subject: `notice:${title}`,
    push: { title, body: '', url: null, source: 'City', licence: null },
    sourceIds: ['city'],
    expiresAt: after(alerts.clock.now(), HOUR),
    holdsUntil: UNTIL_FURTHER_NOTICE,
    ...more,
  });
  const told = () => push.received.map(({ message }) => message.title);

  test('is told then of what still holds, and of nothing else', async () => {
    const tomorrow = after(alerts.clock.now(), DAY);
    await alerts.publish(
      ...['lasts', 'ends', 'is lost from sight', 'scrolls off'].map((title) => notice(title)),
      notice('runs out', { holdsUntil: tomorrow }),
    );
    await alerts.publish(
      notice('ends', { action: 'ended', holdsUntil: null }),
      notice('is lost from sight', { action: 'ended', holdsUntil: null, silent: true }),
    );
    await reviseHolding(alerts.db, [{ subject: 'notice:scrolls off', holdsUntil: tomorrow }]);

    await alerts.pass(4 * DAY - MINUTE);
    await pruneAlerts(alerts.db, alerts.settings, alerts.clock.now());
    expect(told()).toEqual([]);

    await alerts.pass(MINUTE);
    expect([told(), await listDeliveries(alerts.db, { limit: 9 })]).toEqual([['lasts'], []]);

    await alerts.publish(notice('lasts', { action: 'ended', holdsUntil: null }));
    expect(told()).toHaveLength(2);
  });

  test('is not told of what a source said before it was paused', async () => {
    await alerts.publish(notice('lasts'));
    await alerts.db.prisma.source.updateMany({ data: { pausedBy: 'file' } });
    await alerts.pass(4 * DAY);

    expect(told()).toEqual([]);
  });

  test('gets a price drop at any time, and what waits once its hours are removed', async () => {
    await alerts.publish(notice('waits'), notice('cheaper', { type: 'price-drop' }));
    expect(told()).toEqual(['cheaper']);

    const how = { settings: alerts.settings, now: alerts.clock.now() };
    expect((await changeSubscription(alerts.db, device, { hours: null }, how)).hours).toBeNull();
    await alerts.pass(0);
    expect(told()).toEqual(['cheaper', 'waits']);
  });

  test('cannot be a webhook', async () => {
    const webhook = { channel: 'webhook', address: { url: 'https://app.example/hook' }, hours: device.hours };

    await expect(alerts.subscribe(webhook)).rejects.toThrow('"hours" are for one device');
  });
});
