import { MINUTE } from '@mannerly/platform';
import { MerchantRefusal, UPLOAD_LIMITS, reportOnFeed, shopOrigin } from '@mannerly/merchants';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { sendPage } from '../bot/frame.ts';
import { HttpError } from '../http/errors.ts';
import { PUBLIC, type Routes } from '../http/route.ts';
import { reportPage } from './report-page.ts';
import { viewFor } from './view.ts';

const RATE_LIMIT = { max: 20, timeWindow: 10 * MINUTE };
/** For one server process. Each holds its file in memory. */
const MOST_AT_ONCE = 4;
const ROOM_FOR_FORM_BYTES = 16 * 1024;

function formDataOf({ headers }: FastifyRequest, body: Buffer): Promise<FormData> {
  return new Response(new Uint8Array(body), { headers: { 'content-type': headers['content-type']! } })
    .formData()
    .catch(() => Promise.reject(new HttpError(400, 'The form is damaged.')));
}

function typedIn(form: FormData, name: string): string | undefined {
  const value = form.get(name);

  return (typeof value === 'string' && value.trim()) || undefined;
}

/** Reports on an uploaded feed. The file is never written anywhere. */
export const uploadRoutes: Routes = (app, { db, clock }) => {
  let underWay = 0;

  app.addContentTypeParser('multipart/form-data', { parseAs: 'buffer' }, formDataOf);

  app.post(
    '/merchants/report',
    {
      config: { ...PUBLIC, rateLimit: RATE_LIMIT },
      bodyLimit: UPLOAD_LIMITS.bytes + ROOM_FOR_FORM_BYTES,
      schema: { body: z.instanceof(FormData) },

      async preParsing(_, reply) {
        if (underWay >= MOST_AT_ONCE) throw new MerchantRefusal('busy');

        underWay += 1;
        reply.raw.once('close', () => (underWay -= 1));
      },
    },
    async (request, reply) => {
      const file = request.body.get('file');
      if (!file || typeof file === 'string') throw new MerchantRefusal('noFile');

      const shop = typedIn(request.body, 'shop');
      const report = await reportOnFeed(Buffer.from(await file.arrayBuffer()), {
        storeUrl: shop && shopOrigin(shop),
        currency: typedIn(request.body, 'currency')?.toUpperCase(),
        now: clock.now(),
      });

      return sendPage(reply, reportPage(await viewFor(db, request), report));
    },
  );
};
