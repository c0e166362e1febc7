import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import type { Platform } from '@mannerly/polling';
import type { Api } from '../http/route.ts';
import { fleetQueues } from '../queues.ts';

/** Bull Board styles its page inline. Its web font stays blocked, so that it calls no other site. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

export async function addBoard(app: Api, platform: Platform): Promise<void> {
  const serverAdapter = new FastifyAdapter();

  createBullBoard({
    serverAdapter,
    queues: fleetQueues(platform).map((queue) => new BullMQAdapter(queue)),
    options: {
      uiConfig: {
        boardTitle: 'Mannerly',
        miscLinks: [{ text: 'Console', url: '/admin' }],
        // Workers are found by their connections' names, and the embedded database has only one connection.
        showWorkers: !platform.db.embedded,
        hideRedisDetails: !platform.settings.redisUrl,
      },
    },
  });

  await app.register(async (board) => {
    board.addHook('onRequest', async (_, reply) => void reply.header('content-security-policy', POLICY));
    await board.register(serverAdapter.registerPlugin(), { prefix: '/queues' });
  });
}
