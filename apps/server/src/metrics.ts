import { summariseDeliveries } from '@mannerly/alerts';
import { DAY } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import type { Platform } from '@mannerly/polling';
import { Counter, Gauge, Registry } from 'prom-client';
import { z } from 'zod';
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

/** Everything is read from the database and the queues, so any one server speaks for the whole fleet. */
async function measure(platform: Platform): Promise<Metric[]> {
  const { db, clock } = platform;
  const now = sql`${clock.now()}::timestamptz`;
  const midnight = new Date(Math.floor(clock.now().getTime() / DAY) * DAY);
  const deliveries = await summariseDeliveries(db);
  const jobs = await unlessSilent(jobCounts(platform));

  return [
    { name: 'queue_up', help: 'Whether the queue answers.', samples: [{ value: jobs ? 1 : 0 }] },
    { name: 'queue_jobs', help: 'Jobs in each queue.', samples: jobs?.value ?? [] },
    {
      name: 'queue_lag_seconds',
      help: 'How long the longest-waiting host has been due with no worker on it.',
      samples: await db.query(sql`
        SELECT kind, coalesce(extract(epoch FROM ${now} - min(greatest(due_at, closed_until)) FILTER (
                 WHERE due_at < ${now} AND coalesce(closed_until < ${now}, true) AND stopped IS NOT TRUE
                   AND coalesce(lease_expires_at < clock_timestamp(), true))), 0)::float8 AS value
        FROM lanes LEFT JOIN hosts USING (host) GROUP BY kind`),
    },
    {
      name: 'fetches_total',
      help: 'Requests by outcome. It starts again from zero at midnight UTC.',
      samples: await db.query(sql`
        SELECT bot, outcome, sum(requests) AS value FROM traffic WHERE hour >= ${midnight} GROUP BY bot, outcome`),
    },
    {
      name: 'hosts_closed',
      help: 'Hosts that we are staying away from, after a refusal or errors.',
      samples: await db.query(
        sql`SELECT kind, count(*) FILTER (WHERE closed_until > ${now}) AS value FROM lanes GROUP BY kind`,
      ),
    },
    {
      name: 'data_age_seconds',
      help: "Time since a running source's last good read: of its stalest feed of that role, or of any product page.",
      samples: await db.query(sql`
        SELECT id AS source, role, extract(epoch FROM ${now} - min(coalesce(read_at, created_at)))::float8 AS value
        FROM sources JOIN (
          SELECT source_id, role, succeeded_at AS read_at FROM feeds WHERE active AND role <> 'sitemap'
          UNION ALL
          SELECT source_id, 'pages', last_product_at FROM stores JOIN sources ON id = source_id WHERE config -> 'catalog' IS NULL
        ) AS reads ON source_id = id
        WHERE paused_by IS NULL GROUP BY id, role`),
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
