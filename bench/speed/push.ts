import { createECDH, randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { readAlertSettings, recordEvents, subscribe, subscriptionRequest } from '@mannerly/alerts';
import { SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { ALLOW_LOOPBACK, startSite, startWebhookReceiver } from '@mannerly/simweb';
import { sampleEvent, waitFor } from '@mannerly/testing';
import { type Rig, withRig } from './rig.ts';
import { type Section, figure, note, percentile } from './row.ts';

const SUBSCRIBERS = Number(process.env.BENCH_SUBSCRIBERS ?? 100_000);
const SERVICE_LATENCY_MS = 50;
const OTHER_ALERT_EVERY_MS = 430;
const LONGEST_RUN_MS = 1200 * SECOND;

/** Each gets a push encrypted afresh. They share their keys only to spare making so many. */
async function addSubscribers({ platform }: Rig, service: string, count: number, hookAddress: object) {
  const { db, settings } = platform;
  const how = {
    settings: { ...readAlertSettings(settings), pushServices: [service] },
    admin: true,
    now: new Date(),
  };
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  const add = (request: object) =>
    subscribe(db, subscriptionRequest.parse({ ...request, topics: ['line:quiet:1'] }), how);

  await add({ channel: 'web-push', address: { endpoint: `${service}/other`, keys } });
  await db.query(sql`
    WITH crowd AS (
      INSERT INTO subscriptions (channel, address, destination, receiver, origin, types, created_at)
      SELECT channel, address || jsonb_build_object('endpoint', ${service}::text || '/crowd/' || n), n, receiver, 'public', types, created_at
      FROM subscriptions, generate_series(1, ${count}) AS n
      RETURNING id)
    INSERT INTO subscription_topics SELECT 'line:city:1', id FROM crowd`);
  await add({ channel: 'webhook', address: hookAddress });
  // Subscribers gather over months. The deliveries' statistics are left as a real burst finds them: empty.
  await db.query(sql`ANALYZE`);
}

async function pushToCrowd(rig: Rig, count: number) {
  note(`one notice to ${count} subscribers`);
  const { db } = rig.platform;
  const reached = new Set<string>();
  let [crowdPushes, otherPushes] = [0, 0];

  const hook = await startWebhookReceiver();
  // It only counts: decrypting here would take the worker's core. The tests do that.
  const service = await startSite({
    latencyMs: SERVICE_LATENCY_MS,
    mostLogLines: 1000,
    content({ pathname }) {
      if (pathname === '/other') {
        otherPushes += 1;
      } else {
        crowdPushes += 1;
        reached.add(pathname);
      }

      return { status: 201, body: '' };
    },
  });

  await addSubscribers(rig, service.url, count, { url: hook.url, secret: hook.secret });
  await rig.run('scheduler');
  const worker = await rig.run('push-worker', ALLOW_LOOPBACK);
  const record = (given = {}) => recordEvents(db, [sampleEvent(new Date(), given)], new Date());
  const otherMs: number[] = [];

  /** One rider at the same push service, and a webhook. */
  async function timeOtherAlerts() {
    while (reached.size < count) {
      const [sent, startedAt] = [otherMs.length + 1, performance.now()];
      // Each from a source of its own, since a device gets only five from one in ten minutes.
      const push = { ...sampleEvent(new Date()).push, source: `Operator ${sent}` };
      await record({ subject: `notice:other:${sent}`, topics: ['line:quiet:1'], push });
      await waitFor(() => otherPushes >= sent && hook.received.length >= sent, LONGEST_RUN_MS);
      otherMs.push(performance.now() - startedAt);
      await delay(OTHER_ALERT_EVERY_MS);
    }
  }

  await record();
  const others = timeOtherAlerts();
  const used = await rig.measure(() => waitFor(() => reached.size === count, LONGEST_RUN_MS));
  await others;
  note(`CPU by part, in ms: ${JSON.stringify(used.parts)}`);

  const peakMb = worker.peakMb();
  await worker.stop();
  await Promise.all([service.close(), hook.close()]);

  return {
    perSecond: count / (used.wallMs / SECOND),
    cpuMs: used.cpuMs / count,
    peakMb,
    otherMs,
    repeats: crowdPushes - count,
  };
}

export const push: Section = async () => {
  const small = await withRig((rig) => pushToCrowd(rig, SUBSCRIBERS / 10));
  const large = await withRig((rig) => pushToCrowd(rig, SUBSCRIBERS));
  const both = (show: (run: typeof large) => string) => ({
    ours: show(large),
    beside: `${show(small)} at a tenth`,
  });

  return [
    {
      work: `One notice to ${figure(SUBSCRIBERS)} Web Push subscribers, one worker`,
      ...both(
        (run) =>
          `${figure(run.perSecond, 'a second')}, ${figure(run.cpuMs, 'ms')} CPU each, ${run.repeats} repeats`,
      ),
    },
    {
      work: "The push worker's peak memory",
      ...both((run) => figure(run.peakMb, 'MB')),
      target: 'Flat: within 20%',
      met: large.peakMb < small.peakMb * 1.2,
    },
    {
      work: 'Another alert meanwhile, from its commit to a phone and a webhook',
      ...both(
        (run) =>
          `median ${figure(percentile(run.otherMs, 0.5), 'ms')}, worst ${figure(Math.max(...run.otherMs), 'ms')}`,
      ),
      target: 'Under 2 s',
      met: Math.max(...large.otherMs) < 2 * SECOND,
    },
  ];
};
