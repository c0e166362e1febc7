import * as z from 'zod';
import { PUBLIC, type Routes } from './http/route.ts';
import { fleetQueues, unlessSilent } from './queues.ts';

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
        unlessSilent(platform.db.prisma.storedValue.findFirst({ select: { key: true } })),
        unlessSilent(fleetQueues(platform)[0]!.isPaused()),
      ]);

      return reply.code(database && queue ? 200 : 503).send({ database: !!database, queue: !!queue });
    },
  );
};
