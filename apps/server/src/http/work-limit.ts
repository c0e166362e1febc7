// Requests differ in cost a thousandfold, so counting them does not stop one client from taking the whole server.
import { setTimeout as delay } from 'node:timers/promises';
import { normalizeIP } from '@fastify/rate-limit';
import { MINUTE, SECOND } from '@mannerly/platform';
import type { FastifyRequest } from 'fastify';
import pLimit, { type LimitFunction } from 'p-limit';
import { HttpError } from './errors.ts';
import type { Api } from './route.ts';

const AT_ONCE = 2;
/** A request that takes longer is waiting for a database that is busy or away, which is not its client's doing. */
const LONGEST_TURN_MS = SECOND;
/** A client that is this much work ahead of its share has one request at a time, and lets other clients' finish first. */
const HEAVY_MS = SECOND / 2;
const MOST_WAITING = 200;
const RETRY_AFTER_S = 10;

interface Client {
  inTurn: LimitFunction;
  /** When its allowance will have covered the work done for it so far. It may run a minute ahead. */
  paidAt: number;
}

/**
 * Gives each client's reads `secondsPerMinute` of the server's time, and makes them wait for more. A slow machine makes
 * every request look costly, so none is refused for its cost: only for the length of its own client's line.
 */
export function limitWork(
  app: Api,
  secondsPerMinute: number,
  isExempt: (request: FastifyRequest) => boolean,
): void {
  const share = (secondsPerMinute * SECOND) / MINUTE;
  const clients = new Map<string, Client>();
  const lightTurns = new Set<Promise<void>>();
  const endings = new WeakMap<FastifyRequest, () => void>();
  const isHeavy = ({ paidAt }: Client) => (paidAt - performance.now()) * share > HEAVY_MS;

  function clientOf({ ip }: FastifyRequest): Client {
    const address = normalizeIP(ip);
    if (!clients.has(address)) clients.set(address, { inTurn: pLimit(AT_ONCE), paidAt: 0 });

    return clients.get(address)!;
  }

  /** A turn lasts from `begin` until the answer is ready to send. */
  async function takeTurn(request: FastifyRequest, client: Client, begin: () => void): Promise<void> {
    const owedMs = client.paidAt - MINUTE - performance.now();
    if (owedMs > 0 && !request.socket.destroyed) await delay(owedMs, null, { ref: false });
    if (isHeavy(client)) await Promise.all(lightTurns);
    if (request.socket.destroyed) return begin();

    const startedAt = performance.now();
    let overdue: NodeJS.Timeout | undefined;

    const turn = new Promise<void>((end) => {
      overdue = setTimeout(end, LONGEST_TURN_MS);
      endings.set(request, end);
      begin();
    });
    if (!isHeavy(client)) lightTurns.add(turn);
    await turn;
    lightTurns.delete(turn);
    clearTimeout(overdue);

    const usedMs = Math.min(performance.now() - startedAt, LONGEST_TURN_MS);
    client.paidAt = Math.max(client.paidAt, startedAt) + usedMs / share;
    client.inTurn.concurrency = isHeavy(client) ? 1 : AT_ONCE;
  }

  app.addHook('preHandler', async (request, reply) => {
    // Writes have limits of their own, and some wait for another site. A request that finds nothing comes by twice.
    if (!['GET', 'HEAD'].includes(request.method) || isExempt(request) || endings.has(request)) return;

    const client = clientOf(request);
    if (client.inTurn.pendingCount < MOST_WAITING)
      await new Promise<void>((begin) => void client.inTurn(takeTurn, request, client, begin));
    if (endings.has(request)) return;

    // Its line is full, or it has hung up while it waited.
    reply.header('retry-after', RETRY_AFTER_S);
    throw new HttpError(429, `Too many of your requests are waiting. Try again in ${RETRY_AFTER_S} seconds.`);
  });

  app.addHook('onSend', async (request) => endings.get(request)?.());

  const forgetting = setInterval(() => {
    for (const [address, { inTurn, paidAt }] of clients) {
      if (inTurn.activeCount === 0 && paidAt < performance.now()) clients.delete(address);
    }
  }, MINUTE).unref();
  app.addHook('onClose', async () => clearInterval(forgetting));
}
