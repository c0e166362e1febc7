import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { startBusOperator, startNoticeBoard, startPushService, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation } from '@mannerly/testing';
import { managedWorld } from '../../test/managed-world.ts';

const { world, now, started, add, remove } = managedWorld();

const licenceOf = (redistribute) => ({ name: 'Terms', redistribute });
const relicense = (id, redistribute) =>
  world.admin.patch(`/api/v1/sources/${id}`, { entry: { licence: licenceOf(redistribute) } });

describe('a notice that two sources report', () => {
  const WORDS = { city: /On the site|Told by the site/, buses: /An alert|Ein Hinweis|S77/ };
  const notices = async (who = world.anyone) => (await who.get('/api/v1/notices')).body.notices;

  /** Every notice that the public sees, with all that it said before. */
  async function publicRecord() {
    const shown = await notices();
    const histories = shown.map(({ id }) => world.anyone.get(`/api/v1/notices/${id}/revisions`));

    return JSON.stringify([shown, (await Promise.all(histories)).map(({ body }) => body)]);
  }

  async function reportedByBoth(redistribute) {
    const board = await started(startNoticeBoard({ now }));
    const buses = await started(startBusOperator({ now, lines: 1 }));
    const licence = licenceOf(redistribute);

    const entry = board.publish({ headline: 'Told by the site', lines: ['1'] });
    await add('notices', { id: 'city', operator: 'City', feed: board.feedUrl, licence });
    await world.system.pass(0);

    const headerText = {
      translation: [
        { text: 'An alert', language: 'en' },
        { text: 'Ein Hinweis', language: 'de' },
      ],
    };
    const url = { translation: [{ text: (await notices(world.admin))[0].url }] };
    buses.feeds.alerts.push({ id: 'same', alert: { headerText, url, informedEntity: [{ stopId: 'S77' }] } });
    await add('transit', { id: 'buses', operator: 'City', realtime: `${buses.url}/alerts.pb`, licence });
    await world.system.pass(0);
    board.edit(entry, { headline: 'On the site' });
    await world.system.pass(MINUTE);

    const [notice] = await notices(world.admin);
    expect(notice).toMatchObject({ stops: ['S77'], alsoReportedBy: [{ source: 'buses' }] });

    return notice;
  }

  describe.each([
    ['buses', 'city'],
    ['city', 'buses'],
  ])('shows nothing of %s, and all of %s,', (hidden, open) => {
    test.each([
      ['the first is restricted', true, () => relicense(hidden, false)],
      [
        'the first is restricted and removed',
        true,
        () => relicense(hidden, false).then(() => remove(hidden)),
      ],
      ['the second alone is no longer restricted', false, () => relicense(open, true)],
      [
        'the first is removed and the second opened',
        false,
        () => remove(hidden).then(() => relicense(open, true)),
      ],
    ])('once %s', async (_, redistribute, change) => {
      const { id } = await reportedByBoth(redistribute);
      const events = () => world.database.db.query(sql`SELECT id FROM events ORDER BY serial`);
      const announced = await events();

      await change();

      for (const wait of [0, MINUTE]) {
        await world.system.pass(wait);
        expect(await publicRecord()).not.toMatch(WORDS[hidden]);
        expect(await publicRecord()).toMatch(WORDS[open]);
        expect(await notices()).toMatchObject([{ id, source: open, status: 'active', alsoReportedBy: [] }]);
      }
      expect(await events()).toEqual(announced);
    });
  });

  test('becomes two for the admin, who keeps its history', async () => {
    const { id } = await reportedByBoth(true);
    await relicense('buses', false);

    const restricted = (await notices(world.admin)).find((notice) => notice.id !== id);
    const { body } = await world.admin.get(`/api/v1/notices/${restricted.id}/revisions`);

    expect(restricted).toMatchObject({ source: 'buses', stops: ['S77'], status: 'active' });
    expect(JSON.stringify(body)).toContain('Told by the site');
  });

  test('keeps its history, and loses the other’s stops, when a public source is removed', async () => {
    await reportedByBoth(true);
    await remove('buses');

    expect(await notices()).toMatchObject([{ stops: [], translations: [] }]);
    expect(await publicRecord()).toContain('Told by the site');
  });
});

describe('a push that waits for a retry', () => {
  let alerts, push, hook;

  beforeEach(async () => {
    [push, hook] = [await started(startPushService()), await started(startWebhookReceiver())];
    alerts = await alertSimulation(world.database, push.env);
  });
  afterEach(() => alerts.courier.stop());

  async function receivedAfter(change) {
    push.fault({ status: 500, times: 1 });
    hook.fault({ status: 500, times: 1 });
    await alerts.pass(0);
    await change();
    await alerts.pass(5 * MINUTE);

    return { pushes: push.received.length, webhooks: hook.received.length };
  }

  async function follow(topic) {
    await alerts.subscribe({ channel: 'web-push', address: push.subscribe(), topics: [topic] });
    await alerts.subscribe({
      channel: 'webhook',
      address: { url: hook.url, secret: hook.secret },
      topics: [topic],
    });
  }

  test.each([
    ['is sent if its source is still public', 1, () => relicense('city', true)],
    ['is withheld once its source is restricted', 0, () => relicense('city', false)],
    ['is withheld once its source is removed', 0, () => relicense('city', false).then(() => remove('city'))],
  ])('%s', async (_, pushes, change) => {
    const board = await started(startNoticeBoard({ now }));
    await add('notices', { id: 'city', operator: 'City', feed: board.feedUrl });
    await follow('operator:city');
    await world.system.pass(0);
    board.publish({ headline: 'Trams are diverted', lines: ['4'] });
    await world.system.pass(MINUTE);
    alerts.clock.advance(now() - alerts.clock.now());

    expect(await receivedAfter(change)).toEqual({ pushes, webhooks: 1 });
  });

  test.each([
    [true, 1],
    [false, 0],
  ])('follows its store to a new id (redistribute: %s)', async (redistribute, pushes) => {
    const store = { url: 'https://shop.example' };
    await world.system.apply({ stores: [{ ...store, id: 'old' }] });
    await follow('store:old');
    await alerts.record({ type: 'price-drop', topics: ['store:old'], sourceIds: ['old'] });

    const rename = () =>
      world.system.apply({ stores: [{ ...store, id: 'new', licence: licenceOf(redistribute) }] });

    expect(await receivedAfter(rename)).toEqual({ pushes, webhooks: 1 });
  });
});
