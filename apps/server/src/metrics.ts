import { summariseDeliveries } from '@mannerly/alerts';
import { DAY, SECOND, WORK_KINDS, groupBy } from '@mannerly/platform';
import { unattendedLanes } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import { Counter, Gauge, Registry } from 'prom-client';
import * as z from 'zod';
import type { Routes } from './http/route.ts';
import { fleetQueues, unlessSilent } from './queues.ts';

type Sample = { value: number } & Record<string, string | number>;

interface Metric {
  /** One that ends in `_total` is a counter. */
  name: string;
  help: string;
  samples: Sample[];
}

async function jobCounts(platform: Platform): Promise<Sample[]> {
  const counts = fleetQueues(platform).map(async (queue) =>
    Object.entries(await queue.getJobCounts('waiting', 'active', 'delayed')).map(([state, value]) => ({
      queue: queue.name,
      state,
      value,
    })),
  );

  return (await Promise.all(counts)).flat();
}

const secondsSince = (time: Date, now: Date) => (now.getTime() - time.getTime()) / SECOND;

/** A source that has never been read is as old as its row. */
async function dataAges({ db }: Platform, now: Date): Promise<Sample[]> {
  const sources = await db.prisma.source.findMany({
    where: { pausedBy: null },
    select: {
      id: true,
      createdAt: true,
      config: true,
      feeds: { where: { active: true, named: true }, select: { role: true, dataAt: true } },
      store: { select: { lastProductAt: true } },
    },
  });

  return sources.flatMap(({ id, createdAt, config, feeds, store }) => {
    const isCrawled = store && !(config as { catalog?: unknown }).catalog;
    const reads = isCrawled ? [{ role: 'pages', dataAt: store.lastProductAt }] : feeds;

    return [...groupBy(reads, (read) => read.role)].map(([role, own]) => ({
      source: id,
      role,
      value: Math.max(...own.map(({ dataAt }) => secondsSince(dataAt ?? createdAt, now))),
    }));
  });
}

/** Everything is read from the database and the queues, so any one server speaks for the whole fleet. */
async function measure(platform: Platform): Promise<Metric[]> {
  const { db, clock } = platform;
  const now = clock.now();
  const midnight = new Date(Math.floor(now.getTime() / DAY) * DAY);
  const deliveries = await summariseDeliveries(db);
  const jobs = await unlessSilent(jobCounts(platform));
  const waiting = await unattendedLanes(db, now);
  const fetches = await db.prisma.traffic.groupBy({
    by: ['bot', 'outcome'],
    where: { hour: { gte: midnight } },
    _sum: { requests: true },
  });
  const closed = await db.prisma.lane.groupBy({
    by: ['kind'],
    where: { closedUntil: { gt: now } },
    _count: true,
  });

  return [
    { name: 'queue_up', help: 'Whether the queue answers.', samples: [{ value: jobs ? 1 : 0 }] },
    { name: 'queue_jobs', help: 'Jobs in each queue.', samples: jobs?.value ?? [] },
    {
      name: 'queue_lag_seconds',
      help: 'How long the longest-waiting host has been due with no worker on it.',
      samples: WORK_KINDS.map((kind) => ({
        kind,
        value: waiting.reduce(
          (lag, lane) => (lane.kind === kind ? Math.max(lag, secondsSince(lane.dueAt, now)) : lag),
          0,
        ),
      })),
    },
    {
      name: 'fetches_total',
      help: 'Requests by outcome. It starts again from zero at midnight UTC.',
      samples: fetches.map(({ _sum, ...labels }) => ({ ...labels, value: _sum.requests ?? 0 })),
    },
    {
      name: 'hosts_closed',
      help: 'Hosts that we are staying away from, after a refusal or errors.',
      samples: WORK_KINDS.map((kind) => ({
        kind,
        value: closed.find((row) => row.kind === kind)?._count ?? 0,
      })),
    },
    {
      name: 'data_age_seconds',
      help: "The age of a running source's data: of its stalest feed of that role, or of the product page last read.",
      samples: await dataAges(platform, now),
    },
    {
      name: 'deliveries_total',
      help: 'What became of deliveries.',
      samples: deliveries.totals.map(({ total, ...labels }) => ({ ...labels, value: total })),
    },
    {
      name: 'deliveries_open',
      help: 'Deliveries that have not arrived.',
      samples: deliveries.open.map(({ count, ...labels }) => ({ ...labels, value: count })),
    },
  ];
}

export const metricRoutes: Routes = (app, platform) => {
  app.get(
    '/metrics',
    { schema: { tags: ['Site'], summary: 'The whole fleet, for Prometheus', response: { 200: z.string() } } },
    async (_, reply) => {
      const registry = new Registry();

      for (const { name, help, samples } of await measure(platform)) {
        const labelNames = Object.keys(samples[0] ?? {}).filter((key) => key !== 'value');
        const options = { name: `mannerly_${name}`, help, labelNames, registers: [registry] };
        const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);

        for (const { value, ...labels } of samples) metric.inc(labels, value);
      }

      return reply.type(registry.contentType).send(await registry.metrics());
    },
  );
};
