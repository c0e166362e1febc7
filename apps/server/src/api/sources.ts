import { SOURCE_KINDS, formOf, kindSummarySchema, sourceKindSchema } from '@mannerly/bots';
import { type Platform, findSource } from '@mannerly/polling';
import {
  decideHeld,
  pauseSource,
  removeSource,
  resumeSource,
  sourceStatuses,
  tryNow,
} from '@mannerly/sources';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { type Routes, nextField, pageFields, pageOf } from '../http/route.ts';
import { BY_ID, ONE_SOURCE, decision, overriding, source } from './source-schemas.ts';

const tags = ['Sources'];

export function statusesOf({ db, clock }: Platform, ids?: string[]) {
  return sourceStatuses(db, { kinds: SOURCE_KINDS, ids, now: clock.now() });
}

export async function statusOf(platform: Platform, id: string) {
  return found((await statusesOf(platform, [id]))[0], 'source');
}

export const sourceRoutes: Routes = (api, platform) => {
  const { db, clock } = platform;

  api.get(
    '/kinds',
    {
      schema: {
        tags,
        summary: 'The kinds of source',
        response: { 200: z.object({ kinds: z.array(kindSummarySchema) }) },
      },
    },
    () => ({ kinds: SOURCE_KINDS.map((kind) => ({ ...kind, settings: formOf(kind.entry) })) }),
  );

  api.get(
    '/sources',
    {
      schema: {
        tags,
        summary: "Every source's health",
        querystring: z.object({
          ...pageFields,
          kind: sourceKindSchema.optional(),
          q: z.string().trim().max(200).default('').describe('Part of its id, name or host.'),
        }),
        response: { 200: z.object({ sources: z.array(source), next: nextField }) },
      },
    },
    async ({ query: { q, kind, after, limit } }) => {
      // Prisma passes the text on as a LIKE pattern.
      const matches = { contains: q.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const;
      const rows = await db.prisma.source.findMany({
        where: { id: { gt: after }, kind, OR: [{ id: matches }, { name: matches }, { host: matches }] },
        select: { id: true },
        orderBy: { id: 'asc' },
        take: limit + 1,
      });
      const { items, next } = pageOf(rows, limit, (last) => last.id);

      return {
        sources: await statusesOf(
          platform,
          items.map((row) => row.id),
        ),
        next,
      };
    },
  );

  api.get('/sources/:id', { schema: { ...ONE_SOURCE, summary: "One source's health" } }, ({ params }) =>
    statusOf(platform, params.id),
  );

  api.delete(
    '/sources/:id',
    {
      schema: { ...BY_ID, summary: 'Delete a source and all of its data, for good', querystring: overriding },
    },
    async ({ params: { id }, query }, reply) => {
      await removeSource(platform, SOURCE_KINDS, found(await findSource(db, id), 'source'), query);

      return reply.code(204).send();
    },
  );

  api.post(
    '/sources/:id/held',
    { schema: { ...ONE_SOURCE, summary: 'Accept or refuse a held change', body: decision } },
    async ({ params: { id }, body }) => {
      found(await findSource(db, id), 'source');
      await decideHeld(db, SOURCE_KINDS, { id, ...body }, clock.now());

      return statusOf(platform, id);
    },
  );

  api.post(
    '/sources/:id/try',
    { schema: { ...ONE_SOURCE, summary: 'Bring its next visit as far forward as the promises allow' } },
    async ({ params: { id } }) => {
      await tryNow(db, SOURCE_KINDS, found(await findSource(db, id), 'source'), clock.now());

      return statusOf(platform, id);
    },
  );

  api.post(
    '/sources/:id/pause',
    { schema: { ...ONE_SOURCE, summary: 'Stop reading a source and keep its data' } },
    async ({ params }) => {
      await pauseSource(db, params.id, clock.now());

      return statusOf(platform, params.id);
    },
  );

  api.post(
    '/sources/:id/resume',
    { schema: { ...ONE_SOURCE, summary: 'Read a paused source again' } },
    async ({ params }) => {
      await resumeSource(db, SOURCE_KINDS, params.id, clock.now());

      return statusOf(platform, params.id);
    },
  );
};
