import { InputError } from '@mannerly/platform';
import { MerchantRefusal } from '@mannerly/merchants';
import type { FastifyError } from 'fastify';
import { sendPage } from '../bot/frame.ts';
import { type Api, PUBLIC, type Routes } from '../http/route.ts';
import { frontPage } from './front-page.ts';
import { privateLinkRoutes } from './private-link.ts';
import { uploadRoutes } from './upload.ts';
import { viewFor } from './view.ts';
import type { Words } from './words-en.ts';

/** A private link's secret is in its address, so no page under /merchants/ may be kept, indexed or named as a referrer. */
const PRIVATE = { 'cache-control': 'no-store', 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex' };

const STATUS_OF: Partial<Record<MerchantRefusal['reason'], number>> = { tooLarge: 413, busy: 429 };

function statusOf(error: FastifyError): number {
  if (error instanceof MerchantRefusal) return STATUS_OF[error.reason] ?? 400;

  return error instanceof InputError ? 400 : (error.statusCode ?? 500);
}

function explain(error: FastifyError, { refusals, proof }: Words): string {
  if (error instanceof MerchantRefusal) return refusals[error.reason];

  return { 404: proof.unknown, 413: refusals.tooLarge, 429: refusals.busy }[statusOf(error)] ?? refusals.form;
}

/** The pages for shops. They take HTML forms, which no other route does, so they have a scope of their own. */
export const merchantPages: Routes = (server, platform) => {
  server.get('/merchants', { config: PUBLIC }, async (request, reply) =>
    sendPage(reply, frontPage(await viewFor(platform.db, request))),
  );

  void server.register(async (app: Api) => {
    app.removeAllContentTypeParsers();
    app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body, done) =>
      done(null, Object.fromEntries(new URLSearchParams(body as string))),
    );
    app.addHook('onSend', async (_, reply) => void reply.headers(PRIVATE));

    app.setErrorHandler(async (error: FastifyError, request, reply) => {
      if (statusOf(error) >= 500) throw error;

      const view = await viewFor(platform.db, request);

      return sendPage(reply.code(statusOf(error)), frontPage(view, explain(error, view.words)));
    });

    privateLinkRoutes(app, platform);
    await app.register(async (uploads: Api) => uploadRoutes(uploads, platform));
  });
};
