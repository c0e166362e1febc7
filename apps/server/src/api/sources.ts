import { InputError } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { type Platform, findSource, licenceSchema } from '@mannerly/polling';
import {
  addSource,
  changeSource,
  parseEntry,
  pauseSource,
  removeSource,
  resumeSource,
  sourceStatuses,
} from '@mannerly/sources';
import { z } from 'zod';
import { found } from '../http/errors.ts';
import { type Routes, nextField, pageFields, pageOf } from '../http/route.ts';
import { previewSchema } from '../previews/finding.ts';
import { previewSource } from '../previews/preview.ts';
import { SOURCE_KINDS, sourceKindSchema } from '@mannerly/bots';

const text = z.string().nullable();
const time = z.date().nullable();

const source = z.object({
  id: z.string(),
  kind: sourceKindSchema,
  name: z.string(),
  host: z.string(),
  origin: z.enum(['file', 'cli', 'api', 'demo']),
  licence: licenceSchema,
  restricted: z.boolean().describe('Its licence forbids passing the data on, so only the admin sees it.'),
  state: z.enum(['ok', 'waiting', 'failing', 'closed', 'paused', 'stopped']),
  stuck: text.describe('Why it yields nothing.'),
  warning: text,
  lastResult: text,
  lastVisitAt: time,
  nextVisitAt: time,
  closedUntil: time,
  coverage: z.number().nullable().describe('The share, from 0 to 1, that has been read.'),
  cycleSeconds: z.number().nullable().describe('How long reading all of it once takes.'),
  details: z.record(z.string(), z.unknown()),
  feeds: z.array(
    z.object({
      role: z.string(),
      url: z.string(),
      outcome: text,
      problem: text,
      failures: z.number(),
      polledAt: time,
      succeededAt: time,
      changedAt: time,
      dueAt: z.date(),
    }),
  ),
});

const draft = z.strictObject({
  kind: sourceKindSchema,
  entry: z.record(z.string(), z.unknown()).describe('The source, as it would stand in sources.yaml.'),
});

const change = z.strictObject({
  entry: z
    .record(z.string(), z.unknown())
    .describe('The keys to change, as a JSON Merge Patch: null removes one.'),
});

const tags = ['Sources'];
const BY_ID = { tags, params: z.object({ id: z.string() }) };
const ONE_SOURCE = { ...BY_ID, response: { 200: source } };

/** Otherwise the admin token would be enough to have the database's password sent to any site. */
function refuseOwnSettings(entry: object): void {
  const ours = /\$\{((?:MANNERLY_|DATABASE_|REDIS_|POSTGRES_|PG)\w*)\}/.exec(JSON.stringify(entry));
  if (ours) throw new InputError(`A source may not use \${${ours[1]}}. Give its key a variable of its own.`);
}

function readDraft({ settings }: Platform, given: z.output<typeof draft>) {
  const kind = SOURCE_KINDS.find((each) => each.kind === given.kind)!;
  refuseOwnSettings(given.entry);

  return { kind, entry: parseEntry(kind, given.entry, settings.env) };
}

export const sourceRoutes: Routes = (api, platform) => {
  const { db, clock, settings } = platform;
  const statuses = (ids: string[]) => sourceStatuses(db, { kinds: SOURCE_KINDS, ids, now: clock.now() });
  const statusOf = async (id: string) => found((await statuses([id]))[0], 'source');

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
      const rows = await db.query<{ id: string }>(sql`
        SELECT id FROM sources
        WHERE id > ${after ?? ''} AND kind = coalesce(${kind ?? null}, kind)
          AND strpos(lower(concat_ws(' ', id, name, host)), lower(${q})) > 0
        ORDER BY id LIMIT ${limit + 1}`);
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
    ({ body }) => previewSource(platform, body.kind, readDraft(platform, body).entry),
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
