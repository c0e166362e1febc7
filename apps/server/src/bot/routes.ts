import { readValue } from '@mannerly/db';
import { DIRECTORY_PATH, keyDirectory, readIdentities, signingOrigin } from '@mannerly/fetcher';
import type { Operator } from '@mannerly/sources';
import * as z from 'zod';
import { HttpError } from '../http/errors.ts';
import { PUBLIC, type Routes } from '../http/route.ts';
import { languageOf, sendPage } from './frame.ts';
import { botPage } from './page.ts';

export const botRoutes: Routes = (app, { db, settings }) => {
  const signedFrom = signingOrigin(settings);

  app.get(DIRECTORY_PATH, { config: PUBLIC }, async (_, reply) => {
    if (!signedFrom) throw new HttpError(404, 'These bots do not sign their requests.');

    const { headers, body } = await keyDirectory(db, signedFrom, new Date());

    return reply.headers(headers).send(body);
  });

  app.get(
    '/bot',
    { config: PUBLIC, schema: { querystring: z.object({ lang: z.string().default('') }) } },
    async (request, reply) => {
      const page = botPage(languageOf(request), {
        identities: await readIdentities(db),
        operator: (await readValue<Operator>(db, 'operator')) ?? {},
        signedFrom,
        contact: settings.contact,
        environment: settings.environment,
      });

      return sendPage(reply, page);
    },
  );
};
