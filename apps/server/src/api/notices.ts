import { InputError } from '@mannerly/platform';
import { MODES, NOTICE_STATUSES, type Notice, findNotices, revisionsOf } from '@mannerly/notices';
import { licenceSchema } from '@mannerly/polling';
import { z } from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField, nextField, pageFields, pageOf } from '../http/route.ts';

const wording = {
  url: z.string().nullable().describe('The original.'),
  title: z.string(),
  headline: z.string().describe('What to show first: the title, unless that only lists lines.'),
  summary: z.string().nullable(),
  text: z.string().describe('As written. Struck-out passages stand between `~~` marks.'),
  html: z.string().describe('Sanitised, with absolute links. Struck-out passages are in `<s>`.'),
  lines: z.array(z.string()),
  stops: z.array(z.string()),
  modes: z.array(z.enum(MODES)),
  periods: z.array(z.object({ start: z.string().nullable(), end: z.string().nullable() })),
  translations: z.array(z.object({ language: z.string(), title: z.string(), text: z.string() })),
};

const credit = { source: z.string(), operator: z.string(), licence: licenceSchema };

const noticeSchema = z.object({
  id: z.string(),
  revision: z.int(),
  ...credit,
  ...wording,
  status: z.enum(NOTICE_STATUSES),
  publishedAt: z.date(),
  updatedAt: z.date(),
  alsoReportedBy: z.array(z.object(credit)),
}) satisfies z.ZodType<Notice>;

const revisionSchema = z.object({ revision: z.int(), createdAt: z.date(), ended: z.boolean(), ...wording });

const name = z.string().max(200).optional();
const params = z.object({ id: z.uuid() });
const tags = ['Notices'];

const filters = z.object({
  ...pageFields,
  status: z.enum(NOTICE_STATUSES).optional(),
  source: name,
  line: name,
  stop: name,
  mode: z.enum(MODES).optional(),
  since: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()])
    .optional()
    .describe('Changed at or after this time.'),
});

function cursorOf({ updatedAt, id }: Notice): string {
  return `${updatedAt.getTime()}_${id}`;
}

function placeOf(cursor: string): Pick<Notice, 'id' | 'updatedAt'> {
  const [, time, id = ''] = /^(\d{1,14})_(.*)$/.exec(cursor) ?? [];
  if (!params.safeParse({ id }).success)
    throw new InputError('`after` must be the `next` of an earlier answer.');

  return { id, updatedAt: new Date(Number(time)) };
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
        response: { 200: z.object({ notices: z.array(noticeSchema), next: nextField }) },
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
    '/notices/:id',
    { config: PUBLIC, schema: { tags, summary: 'One notice', params, response: { 200: noticeSchema } } },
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
        response: { 200: z.object({ revisions: z.array(revisionSchema) }) },
      },
    },
    async (request) => ({
      revisions: await revisionsOf(db, (await noticeFor(request)).id, request.query.limit),
    }),
  );
};
