import { MINUTE, SECOND } from '@mannerly/config';
import type { Platform } from '@mannerly/sources';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { HttpError } from '../http/errors.ts';
import { type Api, PUBLIC } from '../http/route.ts';
import { SESSION_MS, openCredentials } from './token.ts';

const COOKIE = 'mannerly_session';
const WRONG_TOKENS_PER_MINUTE = 100;

/** Browsers say where a request comes from; other clients say nothing. Another port counts as another site. */
function isCrossSite({ headers, host }: FastifyRequest, publicUrl: string | null): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site !== 'same-origin' && site !== 'none';
  if (!headers.origin) return false;

  const origin = URL.parse(headers.origin);

  return !origin || (origin.host !== host && origin.origin !== (publicUrl && new URL(publicUrl).origin));
}

function isBrowsing({ method, headers }: FastifyRequest): boolean {
  return method === 'GET' && headers['sec-fetch-mode'] === 'navigate';
}

/** Closes every route that is not marked public, and adds signing in and out. */
export async function guardRoutes(app: Api, platform: Platform): Promise<void> {
  const { publicUrl } = platform.settings;
  const credentials = await openCredentials(platform);
  const attempt = app.createRateLimit({ max: WRONG_TOKENS_PER_MINUTE, timeWindow: MINUTE, allowList: [] });

  async function checkToken(request: FastifyRequest, reply: FastifyReply, token: string): Promise<void> {
    const right = credentials.isToken(token);
    const limit = await attempt(request, { increment: !right });

    // Past the limit the right token is refused too, or guessing could go on.
    if (!limit.isAllowed && limit.isExceeded) {
      reply.header('retry-after', limit.ttlInSeconds);
      throw new HttpError(429, 'Too many wrong tokens. Try again in a minute.');
    }
    if (!right) throw new HttpError(401, 'That is not the admin token.');
  }

  function refuseCrossSite(request: FastifyRequest): void {
    if (isCrossSite(request, publicUrl)) throw new HttpError(403, 'Requests from other sites are refused.');
  }

  async function isAdmin(request: FastifyRequest, reply: FastifyReply): Promise<boolean> {
    if (isCrossSite(request, publicUrl)) return false;

    const bearer = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (bearer === undefined) return credentials.isSession(request.cookies[COOKIE] ?? '');

    await checkToken(request, reply, bearer);

    return true;
  }

  app.decorateRequest('isAdmin', false);

  app.addHook('onRequest', async (request, reply) => {
    request.isAdmin = await isAdmin(request, reply);
    if (request.isAdmin) reply.header('cache-control', 'no-store');
    if (request.isAdmin || request.routeOptions.config.public || request.is404) return;

    if (isBrowsing(request) && request.url.startsWith('/queues')) return reply.redirect('/admin?then=queues');
    refuseCrossSite(request);
    reply.header('www-authenticate', 'Bearer');
    throw new HttpError(401, 'This needs the admin token, sent as "Authorization: Bearer TOKEN".');
  });

  app.post(
    '/api/v1/session',
    {
      config: PUBLIC,
      schema: {
        tags: ['Site'],
        summary: 'Sign a browser in as the admin',
        body: z.object({ token: z.string().trim().max(1000) }),
      },
    },
    async (request, reply) => {
      refuseCrossSite(request);
      await checkToken(request, reply, request.body.token);

      return reply
        .setCookie(COOKIE, credentials.newSession(), {
          path: '/',
          httpOnly: true,
          sameSite: 'strict',
          secure: request.protocol === 'https' || request.headers.origin?.startsWith('https:'),
          maxAge: SESSION_MS / SECOND,
        })
        .code(204)
        .send();
    },
  );

  app.delete('/api/v1/session', { schema: { tags: ['Site'], summary: 'Sign a browser out' } }, (_, reply) =>
    reply.clearCookie(COOKIE, { path: '/' }).code(204).send(),
  );
}
