import { CONDUCT, MINUTE, after } from '@mannerly/platform';
import { readValue, sql } from '@mannerly/db';
import { licenceSchema } from '@mannerly/polling';
import type { Operator } from '@mannerly/sources';
import { z } from 'zod';
import { PUBLIC, type Routes, nextField, pageFields, pageOf } from '../http/route.ts';
import { readServerSettings } from '../settings.ts';
import { sourceKindSchema } from '@mannerly/bots';

const site = z.object({
  operator: z.string().nullable(),
  admin: z.boolean().describe('Whether the caller is the admin.'),
  hasContact: z.boolean().describe('Without one, no public site is asked anything.'),
  kinds: z.array(sourceKindSchema).describe('The kinds of source that the caller may see.'),
  simulated: z.boolean().describe('The data comes from the demo.'),
  tiles: z.object({ url: z.string(), attribution: z.string().nullable() }).nullable(),
});

const transitSource = z.object({
  id: z.string(),
  kind: sourceKindSchema.exclude(['store']),
  operator: z.string(),
  licence: licenceSchema,
  readAt: z.date().nullable().describe('The last good read of the feed that has waited longest for one.'),
  quiet: z.boolean().describe('It is paused or keeps failing, so what is shown of it may be out of date.'),
});

type Site = z.output<typeof site>;
type TransitSource = z.output<typeof transitSource>;

const QUIET_AFTER = { realtime: 10 * MINUTE, notices: 2 * CONDUCT.notices.controlFetchEvery };

export const siteRoutes: Routes = (api, { db, clock, settings }) => {
  const { tiles } = readServerSettings(settings.env);

  api.get(
    '/site',
    {
      config: PUBLIC,
      schema: { tags: ['Site'], summary: 'What the pages need to start', response: { 200: site } },
    },
    async ({ isAdmin }) => {
      const operator = await readValue<Operator>(db, 'operator');
      const [sources] = await db.query<Pick<Site, 'kinds' | 'simulated'>>(sql`
        SELECT ARRAY(SELECT DISTINCT kind FROM sources WHERE ${isAdmin} OR NOT restricted) AS kinds,
               EXISTS (SELECT FROM sources WHERE origin = 'demo') AS simulated`);

      return {
        ...sources!,
        operator: operator?.name ?? null,
        admin: isAdmin,
        hasContact: !!settings.contact,
        tiles,
      };
    },
  );

  api.get(
    '/operators',
    {
      config: PUBLIC,
      schema: {
        tags: ['Transit'],
        summary: 'The notice and transit sources, with their licences and whether they have gone quiet',
        querystring: z.object(pageFields),
        response: { 200: z.object({ operators: z.array(transitSource), next: nextField }) },
      },
    },
    async ({ query, isAdmin }) => {
      const since = (ms: number) => sql`${after(clock.now(), -ms)}::timestamptz`;
      const rows = await db.query<TransitSource>(sql`
        SELECT id, kind, name AS operator, licence, read_at,
               paused_by IS NOT NULL OR blind_since IS NOT NULL OR coalesce(overdue, false) AS quiet
        FROM sources, LATERAL (
          SELECT min(succeeded_at) AS read_at,
                 bool_or((succeeded_at IS NULL AND failures > 0) OR coalesce(succeeded_at, created_at) <
                   CASE feeds.kind WHEN 'realtime' THEN ${since(QUIET_AFTER.realtime)} ELSE ${since(QUIET_AFTER.notices)} END
                 ) AS overdue
          FROM feeds WHERE source_id = sources.id AND active AND feeds.kind IN ('realtime', 'notices')
        ) AS polls
        WHERE kind <> 'store' AND (${isAdmin} OR NOT restricted) AND id > ${query.after ?? ''}
        ORDER BY id LIMIT ${query.limit + 1}`);
      const { items, next } = pageOf(rows, query.limit, (last) => last.id);

      return { operators: items, next };
    },
  );
};
