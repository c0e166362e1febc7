import { SECOND } from '@mannerly/platform';
import type { FastifyRequest } from 'fastify';
import type { Api } from './route.ts';

/** The routes whose answer to the public depends on nothing but the URL. */
const SAME_FOR_EVERYONE =
  /^\/api\/v1\/(products|categories|stores|notices|stops|lines|shapes|vehicles|disruptions)\b/;

/** No change, such as a new price, shows later than this. */
const KEPT_MS = SECOND;
/** Until this many ask for an answer at once, it is always made afresh. */
const CROWD = 4;

interface Kept {
  /** When the reading of the database began. */
  madeAt: number;
  body?: Buffer;
}

/** Makes a public answer that is in demand once a second. What the admin sees is never kept, nor taken from here. */
export function shareAnswers(api: Api): void {
  const asking = new Map<string, Set<FastifyRequest>>();
  const kept = new Map<string, Kept>();
  const making = new WeakMap<FastifyRequest, Kept>();

  api.addHook('onRequest', async (request) => {
    const { method, isAdmin, url } = request;

    if (method === 'GET' && !isAdmin && SAME_FOR_EVERYONE.test(url))
      asking.set(url, (asking.get(url) ?? new Set()).add(request));
  });

  api.addHook('preHandler', async (request, reply) => {
    const crowd = asking.get(request.url);
    if (!crowd?.has(request)) return;

    const known = kept.get(request.url);
    const isFresh = known && performance.now() - known.madeAt < KEPT_MS;
    if (isFresh && known.body) return reply.type('application/json; charset=utf-8').send(known.body);
    if (isFresh || crowd.size < CROWD) return;

    const answer = { madeAt: performance.now() };
    kept.set(request.url, answer);
    making.set(request, answer);
    setTimeout(() => kept.get(request.url) === answer && kept.delete(request.url), KEPT_MS).unref();
  });

  api.addHook('onSend', async (request, reply, payload) => {
    const [crowd, answer] = [asking.get(request.url), making.get(request)];

    if (crowd?.delete(request) && crowd.size === 0) asking.delete(request.url);
    if (answer && reply.statusCode === 200 && typeof payload === 'string') answer.body = Buffer.from(payload);
    // Whoever changes something here, such as the operator or a site's owner, sees it at once.
    if (request.method !== 'GET' && reply.statusCode < 400) kept.clear();
  });
}
