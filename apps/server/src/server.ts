import cookie from '@fastify/cookie';
import type { Platform } from '@mannerly/polling';
import { plainWords } from '@mannerly/sources';
import { SECOND } from '@mannerly/platform';
import fastify from 'fastify';
import { type ZodTypeProvider, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { addBoard } from './admin/board.ts';
import { guardRoutes } from './admin/guard.ts';
import { API_ROUTES } from './api/index.ts';
import { liveTransitRoutes } from './api/transit-live.ts';
import { botRoutes } from './bot/routes.ts';
import { healthRoutes } from './health.ts';
import { errorHandler } from './http/errors.ts';
import { describeRoutes } from './http/openapi.ts';
import { addProtections } from './http/protections.ts';
import type { Api } from './http/route.ts';
import { shareAnswers } from './http/shared-answers.ts';
import { merchantPages } from './merchants/routes.ts';
import { metricRoutes } from './metrics.ts';
import { addPages } from './pages/routes.ts';
import { readServerSettings } from './settings.ts';

const MAX_BODY_BYTES = 128 * 1024;
const REQUEST_TIMEOUT_MS = 30 * SECOND;

export async function createServer(platform: Platform): Promise<Api> {
  const settings = readServerSettings(platform.settings.env);
  const onError = errorHandler(platform.log);

  const app = fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    // Node goes by the longer of its two time-outs, and by default looks only every 30 seconds.
    http: { headersTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: SECOND },
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    routerOptions: { maxParamLength: 500 },
    frameworkErrors: onError,
  }).withTypeProvider<ZodTypeProvider>();

  // The console shows these messages as they are.
  z.config({ customError: plainWords });
  app
    .setValidatorCompiler(validatorCompiler)
    .setSerializerCompiler(serializerCompiler)
    .setErrorHandler(onError);
  // Another site's form can send plain text without asking first; JSON it cannot.
  app.removeContentTypeParser('text/plain');

  await app.register(cookie);
  await addProtections(app, settings);
  await describeRoutes(app);
  await guardRoutes(app, platform);
  shareAnswers(app);

  for (const routes of [healthRoutes, metricRoutes, botRoutes, merchantPages, liveTransitRoutes])
    routes(app, platform);
  await addBoard(app, platform);
  await app.register(async (api: Api) => API_ROUTES.forEach((routes) => routes(api, platform)), {
    prefix: '/api/v1',
  });

  await addPages(app, platform);

  return app;
}
