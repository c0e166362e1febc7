import { SECOND, systemClock } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { z } from 'zod';
import { PUBLIC, type Routes } from './http/route.ts';
import { fleetQueues } from './queues.ts';

const PATIENCE_MS = 3 * SECOND;

/** BullMQ waits for ever for a server that is away, so silence has to count as failure. */
async function answers(question: Promise<unknown>): Promise<boolean> {
  const done = new AbortController();
  const answered = question.then(
    () => true,
    () => false,
  );
  const timedOut = systemClock.sleep(PATIENCE_MS, done.signal).then(() => false);

  return Promise.race([answered, timedOut]).finally(() => done.abort());
}

const health = z.object({ database: z.boolean(), queue: z.boolean() });

export const healthRoutes: Routes = (app, platform) => {
  app.get(
    '/healthz',
    {
      config: PUBLIC,
      schema: {
        tags: ['Site'],
        summary: 'Whether the database and the queue answer',
        response: { 200: health, 503: health },
      },
    },
    async (_, reply) => {
      const [database, queue] = await Promise.all([
        answers(platform.db.query(sql`SELECT 1`)),
        answers(fleetQueues(platform)[0]!.isPaused()),
      ]);

      return reply.code(database && queue ? 200 : 503).send({ database, queue });
    },
  );
};
