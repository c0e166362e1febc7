import { InputError } from '@mannerly/platform';
import { SOURCE_KINDS, kindSummarySchema, previewSchema, sourceKindSchema } from '@mannerly/bots';
import { type Platform, findSource } from '@mannerly/polling';
import {
  addSource,
  changeSource,
  decideHeld,
  kindOf,
  parseEntry,
  pauseSource,
  removeSource,
  resumeSource,
  sourceStatuses,
} from '@mannerly/sources';
import { z } from 'zod';
import { found } from '../http/errors.ts';
import { type Routes, nextField, pageFields, pageOf } from '../http/route.ts';
import { change, decision, draft, source } from './source-schemas.ts';

const tags = ['Sources'];
const BY_ID = { tags, params: z.object({ id: z.string() }) };
const ONE_SOURCE = { ...BY_ID, response: { 200: source } };

/** Otherwise the admin token would be enough to have the database's password sent to any site. */
function refuseOwnSettings(entry: object): void {
  const ours = /\$\{((?:MANNERLY_|DATABASE_|REDIS_|POSTGRES_|PG)\w*)\}/.exec(JSON.stringify(entry));
  if (ours) throw new InputError(`A source may not use \${${ours[1]}}. Give its key a variable of its own.`);
}

function readDraft({ settings }: Platform, given: z.output<typeof draft>) {
  const kind = kindOf(SOURCE_KINDS, given);
  refuseOwnSettings(given.entry);

  return { kind, entry: parseEntry(kind, given.entry, settings.env) };
}

export const sourceRoutes: Routes = (api, platform) => {
  const { db, clock, settings } = platform;
  const statuses = (ids: string[]) => sourceStatuses(db, { kinds: SOURCE_KINDS, ids, now: clock.now() });
  const statusOf = async (id: string) => found((await statuses([id]))[0], 'source');

  api.get(
    '/kinds',
    {
      schema: {
        tags,
        summary: 'The kinds of source',
        response: { 200: z.object({ kinds: z.array(kindSummarySchema) }) },
      },
    },
    () => ({ kinds: SOURCE_KINDS }),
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

      return { sources: await statuses(items.map((row) => row.id)), next };
    },
  );

  api.post(
    '/sources',
    { schema: { tags, summary: 'Add a source', body: draft, response: { 201: source } } },
    async ({ body }, reply) => {
      const { id } = await addSource(db, { ...readDraft(platform, body), origin: 'api' }, clock.now());

      return reply.code(201).send(await statusOf(id));
    },
  );

  api.post(
    '/previews',
    {
      schema: {
        tags,
        summary: 'What would be read from a source, without adding it',
        body: draft,
        response: { 200: previewSchema },
      },
    },
    ({ body }) => {
      const { kind, entry } = readDraft(platform, body);
      if (!kind.preview) throw new InputError('This kind of source has no preview.');

      return kind.preview(platform, entry);
    },
  );

  api.get('/sources/:id', { schema: { ...ONE_SOURCE, summary: "One source's health" } }, ({ params }) =>
    statusOf(params.id),
  );

  api.patch(
    '/sources/:id',
    { schema: { ...ONE_SOURCE, summary: 'Change a source that is not in sources.yaml', body: change } },
    async ({ params: { id }, body }) => {
      refuseOwnSettings(body.entry);
      await changeSource(db, { kinds: SOURCE_KINDS, id, patch: body.entry, env: settings.env }, clock.now());

      return statusOf(id);
    },
  );

  api.delete(
    '/sources/:id',
    { schema: { ...BY_ID, summary: 'Delete a source and all of its data, for good' } },
    async ({ params: { id } }, reply) => {
      await removeSource(platform, SOURCE_KINDS, found(await findSource(db, id), 'source'));

      return reply.code(204).send();
    },
  );

  api.post(
    '/sources/:id/held',
    { schema: { ...ONE_SOURCE, summary: 'Accept or refuse a held change', body: decision } },
    async ({ params: { id }, body }) => {
      found(await findSource(db, id), 'source');
      await decideHeld(db, SOURCE_KINDS, { id, ...body }, clock.now());

      return statusOf(id);
    },
  );

  api.post(
    '/sources/:id/pause',
    { schema: { ...ONE_SOURCE, summary: 'Stop reading a source and keep its data' } },
    async ({ params }) => {
      await pauseSource(db, params.id, clock.now());

      return statusOf(params.id);
    },
  );

  api.post(
    '/sources/:id/resume',
    { schema: { ...ONE_SOURCE, summary: 'Read a paused source again' } },
    async ({ params }) => {
      await resumeSource(db, SOURCE_KINDS, params.id, clock.now());

      return statusOf(params.id);
    },
  );
};
