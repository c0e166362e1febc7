import { HOLDER_TOKEN_PREFIX } from '@mannerly/alerts';
import { MINUTE, SECOND } from '@mannerly/platform';
import type { Platform } from '@mannerly/polling';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { HttpError } from '../http/errors.ts';
import { type Api, PUBLIC } from '../http/route.ts';
import { SESSION_MS, openCredentials } from './token.ts';

const COOKIE = 'mannerly_session';
const WRONG_TOKENS_PER_MINUTE = 100;

const ANONYMOUS = new HttpError(401, 'This needs the admin token, sent as "Authorization: Bearer TOKEN".');
const WRONG_TOKEN = new HttpError(401, 'That is not the admin token.');
const CROSS_SITE = new HttpError(403, 'Requests from other sites are refused.');
const GUESSING = new HttpError(429, 'Too many wrong tokens. Try again in a minute.');

/** Browsers say where a request comes from; other clients say nothing. Another port counts as another site. */
function isCrossSite({ headers, host }: FastifyRequest, publicUrl: string | null): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site !== 'same-origin' && site !== 'none';
  if (!headers.origin) return false;

  const origin = URL.parse(headers.origin);

  return !origin || (origin.host !== host && origin.origin !== (publicUrl && new URL(publicUrl).origin));
}

export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
}

function isBrowsing({ method, headers }: FastifyRequest): boolean {
  return method === 'GET' && Boolean(headers.accept?.includes('text/html'));
}

/** Closes every route that is not marked public, and adds signing in and out. */
export async function guardRoutes(app: Api, platform: Platform): Promise<void> {
  const { publicUrl } = platform.settings;
  const credentials = await openCredentials(platform);
  const attempt = app.createRateLimit({ max: WRONG_TOKENS_PER_MINUTE, timeWindow: MINUTE, allowList: [] });

  async function isSignedIn({ cookies, routeOptions }: FastifyRequest): Promise<boolean> {
    const cookie = cookies[COOKIE];
    if (!cookie) return false;

    // Pages and /healthz must still answer while the database is away.
    return credentials.isSession(cookie).catch((error: unknown) => {
      if (routeOptions.config.public) return false;
      throw error;
    });
  }

  /** Why the caller is not the admin, or null if they are. */
  async function refusalOf(request: FastifyRequest, token: string | undefined): Promise<HttpError | null> {
    if (isCrossSite(request, publicUrl)) return CROSS_SITE;
    if (token === undefined) return (await isSignedIn(request)) ? null : ANONYMOUS;

    // Riders who share an address must not use up the admin's tries.
    if (token.startsWith(HOLDER_TOKEN_PREFIX)) return WRONG_TOKEN;

    const right = credentials.isToken(token);
    const limit = await attempt(request, { increment: !right });
    // Past the limit the right token is refused too, or guessing could go on.
    if (!limit.isAllowed && limit.isExceeded) return GUESSING;

    return right ? null : WRONG_TOKEN;
  }

  app.decorateRequest('isAdmin', false);

  app.addHook('onRequest', async (request, reply) => {
    const bearer = bearerOf(request);
    const refusal = await refusalOf(request, bearer);

    request.isAdmin = !refusal;
    if (!refusal) reply.header('cache-control', 'no-store');
    if (!refusal || request.routeOptions.config.public || request.is404) return;
    if (isBrowsing(request) && request.url.startsWith('/queues')) return reply.redirect('/admin?then=queues');

    reply.header('www-authenticate', 'Bearer');
    throw refusal;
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
      const refusal = await refusalOf(request, request.body.token);
      if (refusal) throw refusal;

      return reply
        .setCookie(COOKIE, await credentials.startSession(), {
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

  app.delete(
    '/api/v1/session',
    { schema: { tags: ['Site'], summary: 'Sign a browser out' } },
    async ({ cookies }, reply) => {
      await credentials.endSession(cookies[COOKIE] ?? '');

      return reply.clearCookie(COOKIE, { path: '/' }).code(204).send();
    },
  );
}
