import { readValue } from '@mannerly/db';
import { DIRECTORY_PATH, keyDirectory, readIdentities, signingOrigin } from '@mannerly/fetcher';
import type { Operator } from '@mannerly/sources';
import { z } from 'zod';
import { HttpError } from '../http/errors.ts';
import { PUBLIC, type Routes } from '../http/route.ts';
import { type Language, WORDS, botPage } from './page.ts';

/** Browsers list languages in order of preference. */
function firstKnown(wishes: string): Language {
  const codes = wishes.split(',').map((wish) => wish.trim().slice(0, 2).toLowerCase());

  return codes.find((code): code is Language => Object.hasOwn(WORDS, code)) ?? 'en';
}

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
    async ({ query, headers }, reply) => {
      const page = botPage(firstKnown(`${query.lang},${headers['accept-language'] ?? ''}`), {
        identities: await readIdentities(db),
        operator: (await readValue<Operator>(db, 'operator')) ?? {},
        signedFrom,
        contact: settings.contact,
        environment: settings.environment,
      });

      return reply.type('text/html; charset=utf-8').header('vary', 'accept-language').send(page);
    },
  );
};
