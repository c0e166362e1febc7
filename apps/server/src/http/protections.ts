import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import { InputError, MINUTE } from '@mannerly/platform';
import type { FastifyRequest } from 'fastify';
import type { ServerSettings } from '../settings.ts';
import { HttpError } from './errors.ts';
import { refuseUnknownParameters } from './known-parameters.ts';
import type { Api } from './route.ts';
import { limitWork } from './work-limit.ts';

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

const isUnlimited = ({ isAdmin, socket }: FastifyRequest) => isAdmin || socket.remoteAddress === IN_PROCESS;

/** Files cost next to nothing, and a health check must not wait in line. */
const isCheap = ({ routeOptions: { config, url } }: FastifyRequest) =>
  config.rateLimit === false || url === '/healthz';

export async function addProtections(app: Api, settings: ServerSettings): Promise<void> {
  const { corsOrigins, requestsPerMinute, workSecondsPerMinute } = settings;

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
    allowList: isUnlimited,
    errorResponseBuilder: (_, { after }) => new HttpError(429, `Too many requests. Try again in ${after}.`),
  });

  limitWork(app, workSecondsPerMinute, (request) => isUnlimited(request) || isCheap(request));
  refuseUnknownParameters(app);

  // Postgres cannot take this character, and would answer with an error of its own.
  app.addHook('preValidation', async ({ url, body }) => {
    if (url.includes('%00') || JSON.stringify(body ?? null).includes('\\u0000')) {
      throw new InputError('The request holds a NUL character.');
    }
  });
}
