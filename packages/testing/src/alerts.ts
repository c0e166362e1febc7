import {
  type NewEvent,
  readAlertSettings,
  recordEvents,
  subscribe,
  subscriptionRequest,
} from '@mannerly/alerts';
import { createCourier } from '@mannerly/alerts/courier';
import { DAY, type Env, after, createLog, readSettings, simulatedClock } from '@mannerly/platform';
import type { TestDatabase } from './database.ts';
import { TEST_CONTACT } from './platform.ts';

/** A notice about line 1 that lasts a day. */
export function sampleEvent(now: Date, given: Partial<NewEvent> = {}): NewEvent {
  return {
    type: 'notice',
    action: 'new',
    subject: 'notice:1',
    topics: ['operator:city', 'line:city:1'],
    data: { title: 'Objazd linii 1' },
    push: {
      title: 'Objazd linii 1',
      body: 'Tramwaje kursują przez Żoliborz.',
      url: 'https://transit.example/1',
      source: 'City Transit',
      licence: { name: 'CC-BY-4.0', url: 'https://transit.example/terms' },
    },
    expiresAt: after(now, DAY),
    restricted: false,
    sourceIds: [],
    ...given,
  };
}

/** The outbox and a courier on a simulated clock. */
export async function alertSimulation({ db }: TestDatabase, env: Env = {}) {
  const clock = simulatedClock('2027-03-01T08:00:00Z');
  const general = readSettings({ MANNERLY_CONTACT: TEST_CONTACT, ...env });
  const settings = readAlertSettings(general);
  const courier = await createCourier({
    db,
    clock,
    settings: general,
    log: createLog(process.env.TEST_LOG_LEVEL ?? 'silent'),
  });

  const record = (...events: Partial<NewEvent>[]) =>
    recordEvents(
      db,
      events.map((event) => sampleEvent(clock.now(), event)),
      clock.now(),
    );

  return {
    db,
    clock,
    settings,
    courier,
    record,

    /** Follows line 1 unless the request says otherwise. */
    subscribe(request: { channel: string; [field: string]: unknown }, admin = request.channel === 'webhook') {
      const parsed = subscriptionRequest.parse({ topics: ['line:city:1'], ...request });

      return subscribe(db, parsed, { settings, admin, now: clock.now() });
    },

    async publish(...events: Partial<NewEvent>[]) {
      await record(...events);
      await courier.deliverDue();
    },

    async pass(ms: number) {
      clock.advance(ms);
      await courier.deliverDue();
    },
  };
}
