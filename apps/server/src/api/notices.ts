import { InputError } from '@mannerly/platform';
import {
  MODES,
  NOTICE_STATUSES,
  type Notice,
  findFollowableLines,
  findFollowableOperators,
  findNotices,
  noticeRecord,
  revisionRecord,
  revisionsOf,
} from '@mannerly/notices';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField, nextField, pageFields, pageOf } from '../http/route.ts';

const name = z.string().max(200).optional();
export const directionField = z.enum(['0', '1']).transform(Number).optional();

const params = z.object({ id: z.uuid() });
const tags = ['Notices'];

const filters = z.object({
  ...pageFields,
  status: z
    .enum([...NOTICE_STATUSES, 'current'])
    .optional()
    .describe('`current` is `active` or `planned`.'),
  source: name,
  operator: name.describe('Any of the sources with this `operator`.'),
  line: name.describe('A line’s name. It finds all that the line’s followers are told of.'),
  stop: name.describe('A stop’s or a station’s id. It finds all that its followers are told of.'),
  direction: directionField.describe('With `line`: one direction of it.'),
  mode: z.enum(MODES).optional(),
  since: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()])
    .optional()
    .describe('Changed at or after this time.'),
});

const followableLine = z.object({
  operator: z.string(),
  source: z.string(),
  name: z.string().describe('As the operator spells it.'),
  routeId: z.string().nullable().describe('Null unless a schedule has the line.'),
  topic: z.string(),
  known: z.boolean().describe('A schedule or a notice names it. Otherwise a notice only could.'),
});

const followableOperator = z.object({
  operator: z.string(),
  topic: z.string(),
  modes: z.array(z.object({ mode: z.enum(MODES), topic: z.string() })),
});

function cursorOf({ updatedAt, id }: Notice): string {
  return `${Date.parse(updatedAt)}_${id}`;
}

function placeOf(cursor: string): Pick<Notice, 'id' | 'updatedAt'> {
  const [, time, id = ''] = /^(\d{1,14})_(.*)$/.exec(cursor) ?? [];
  if (!params.safeParse({ id }).success)
    throw new InputError('`after` must be the `next` of an earlier answer.');

  return { id, updatedAt: new Date(Number(time)).toISOString() };
}

export const noticeRoutes: Routes = (api, { db, clock }) => {
  async function noticeFor(request: { params: { id: string }; isAdmin: boolean }): Promise<Notice> {
    const [notice] = await findNotices(
      db,
      { ids: [request.params.id], admin: request.isAdmin },
      { limit: 1 },
      clock.now(),
    );

    return found(notice, 'notice');
  }

  api.get(
    '/notices',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'Notices, the most recently changed first',
        querystring: filters,
        response: { 200: z.object({ notices: z.array(noticeRecord), next: nextField }) },
      },
    },
    async ({ query: { limit, after, since, ...filter }, isAdmin }) => {
      const rows = await findNotices(
        db,
        { ...filter, since: since ? new Date(since) : undefined, admin: isAdmin },
        { limit: limit + 1, after: after ? placeOf(after) : undefined },
        clock.now(),
      );
      const { items, next } = pageOf(rows, limit, cursorOf);

      return { notices: items, next };
    },
  );

  api.get(
    '/notices/lines',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'The line of a name at each operator, with the topic that follows it',
        querystring: z.object({ name, operator: name, limit: limitField() }),
        response: { 200: z.object({ lines: z.array(followableLine) }) },
      },
    },
    async ({ query, isAdmin: admin }) => {
      const lines = query.name
        ? await findFollowableLines(db, query.name, { operator: query.operator, admin })
        : [];

      return { lines: lines.slice(0, query.limit) };
    },
  );

  api.get(
    '/notices/operators',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'Operators and their modes, with the topics that follow them',
        querystring: z.object({ limit: limitField() }),
        response: { 200: z.object({ operators: z.array(followableOperator) }) },
      },
    },
    async ({ query: { limit }, isAdmin: admin }) => ({
      operators: await findFollowableOperators(db, { admin, limit }),
    }),
  );

  api.get(
    '/notices/:id',
    { config: PUBLIC, schema: { tags, summary: 'One notice', params, response: { 200: noticeRecord } } },
    noticeFor,
  );

  api.get(
    '/notices/:id/revisions',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'What a notice said at each revision, the latest first',
        params,
        querystring: z.object({ limit: limitField() }),
        response: { 200: z.object({ revisions: z.array(revisionRecord) }) },
      },
    },
    async (request) => ({
      revisions: await revisionsOf(db, (await noticeFor(request)).id, request.query.limit),
    }),
  );
};
