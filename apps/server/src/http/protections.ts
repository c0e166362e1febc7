import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import { InputError, MINUTE } from '@mannerly/platform';
import type { ServerSettings } from '../settings.ts';
import { HttpError } from './errors.ts';
import { refuseUnknownParameters } from './known-parameters.ts';
import type { Api } from './route.ts';

const POLICY = {
  defaultSrc: ["'self'"],
  // Product pictures come from the stores, and map tiles from the operator's tile server.
  imgSrc: ["'self'", 'data:', 'https:', 'http:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** The address of the calls that the server makes to its own API to draw a page. The page is what counts toward the limit. */
export const IN_PROCESS = 'in-process';

export async function addProtections(app: Api, settings: ServerSettings): Promise<void> {
  const { corsOrigins, requestsPerMinute } = settings;

  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    // Whoever terminates TLS decides this for the domain.
    strictTransportSecurity: false,
    // Stores should see that a visitor came from us, but not from which page.
    // Under "no-referrer", browsers may blank the Origin header that the admin guard reads.
    referrerPolicy: { policy: 'strict-origin-when-cross-origin' },
  });

  if (corsOrigins.length > 0) {
    await app.register(cors, {
      origin: corsOrigins.includes('*') ? '*' : corsOrigins,
      methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    });
  }

  await app.register(rateLimit, {
    max: requestsPerMinute,
    timeWindow: MINUTE,
    allowList: (request) => request.isAdmin || request.socket.remoteAddress === IN_PROCESS,
    errorResponseBuilder: (_, { after }) => new HttpError(429, `Too many requests. Try again in ${after}.`),
  });

  refuseUnknownParameters(app);

  // Postgres cannot take this character, and would answer with an error of its own.
  app.addHook('preValidation', async ({ url, body }) => {
    if (url.includes('%00') || JSON.stringify(body ?? null).includes('\\u0000')) {
      throw new InputError('The request holds a NUL character.');
    }
  });
}
