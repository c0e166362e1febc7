import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import type { Platform } from '@mannerly/polling';
import type { Api } from '../http/route.ts';
import { fleetQueues } from '../queues.ts';

/** Bull Board styles its page inline. Its web font stays blocked, so that it calls no other site. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

/** Workers are found by their connections' names. The embedded database has one connection, so there it cannot be told. */
class UnknownWorkersAdapter extends BullMQAdapter {
  override getWorkers() {
    return Promise.resolve(null);
  }
}

export async function addBoard(app: Api, platform: Platform): Promise<void> {
  const serverAdapter = new FastifyAdapter();
  const Adapter = platform.db.embedded ? UnknownWorkersAdapter : BullMQAdapter;

  createBullBoard({
    serverAdapter,
    queues: fleetQueues(platform).map((queue) => new Adapter(queue)),
    options: { uiConfig: { boardTitle: 'Mannerly', miscLinks: [{ text: 'Console', url: '/admin' }] } },
  });

  await app.register(async (board) => {
    board.addHook('onRequest', async (_, reply) => void reply.header('content-security-policy', POLICY));
    await board.register(serverAdapter.registerPlugin(), { prefix: '/queues' });
  });
}
