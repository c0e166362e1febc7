import { SOURCE_KINDS, sourceKindSchema } from '@mannerly/bots';
import { readValue } from '@mannerly/db';
import { SOURCE_STATES, licenceSchema, sourceStates } from '@mannerly/polling';
import type { Operator } from '@mannerly/sources';
import * as z from 'zod';
import { PUBLIC, type Routes, nextField, pageFields, pageOf } from '../http/route.ts';
import { readSiteSettings, siteName } from '../pages/settings.ts';
import { readServerSettings } from '../settings.ts';

const site = z.object({
  name: z.string(),
  logo: z.string().nullable(),
  language: z.string().describe('For visitors whose browser asks for none that the pages have.'),
  currency: z.string().nullable().describe('Shown first where a product has prices in several.'),
  operator: z.string().nullable(),
  admin: z.boolean().describe('Whether the caller is the admin.'),
  hasContact: z.boolean().describe('Without one, no public site is asked anything.'),
  kinds: z.array(sourceKindSchema).describe('The kinds of source that the caller may see.'),
  simulated: z.boolean().describe('The data comes from the demo.'),
  tiles: z.object({ url: z.string(), attribution: z.string().nullable() }).nullable(),
});

const RIDERS_KINDS = SOURCE_KINDS.filter((each) => each.forRiders).map(({ kind }) => kind);

const transitSource = z.object({
  id: z.string(),
  kind: z.enum(RIDERS_KINDS),
  operator: z.string(),
  licence: licenceSchema,
  readAt: z.date().nullable().describe('The last good read of the feed that has waited longest for one.'),
  dataAt: z.date().nullable().describe('How old its data is. For a frozen feed, this is before `readAt`.'),
  state: z.enum(SOURCE_STATES),
  quiet: z
    .boolean()
    .describe('It is paused, stopped, unread or failing, so what is shown of it may be out of date.'),
});

type TransitSource = z.output<typeof transitSource>;

const visibleTo = (isAdmin: boolean) => (isAdmin ? {} : { restricted: false });

export const siteRoutes: Routes = (api, { db, clock, settings }) => {
  const { tiles } = readServerSettings(settings.env);
  const own = readSiteSettings(settings.env);

  api.get(
    '/site',
    {
      config: PUBLIC,
      schema: { tags: ['Site'], summary: 'What the pages need to start', response: { 200: site } },
    },
    async ({ isAdmin }) => {
      const [operator, kinds] = await Promise.all([
        readValue<Operator>(db, 'operator'),
        db.prisma.source.groupBy({ by: ['kind', 'origin'], where: visibleTo(isAdmin) }),
      ]);

      return {
        name: siteName(own, operator),
        logo: own.logo,
        language: own.language,
        currency: own.currency,
        kinds: [...new Set(kinds.map(({ kind }) => kind))],
        simulated: kinds.some(({ origin }) => origin === 'demo'),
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
      const rows = await db.prisma.source.findMany({
        where: { kind: { in: RIDERS_KINDS }, ...visibleTo(isAdmin), id: { gt: query.after } },
        select: { id: true, kind: true, name: true, licence: true },
        orderBy: { id: 'asc' },
        take: query.limit + 1,
      });
      const { items, next } = pageOf(rows, query.limit, (last) => last.id);
      const states = await sourceStates(db, { ids: items.map(({ id }) => id), now: clock.now() });
      const operators = items.flatMap(({ name, ...source }) => {
        const found = states.get(source.id);
        if (!found) return [];

        const { state, quiet, readAt, dataAt } = found;

        return { ...source, operator: name, state, quiet, readAt, dataAt } as TransitSource;
      });

      return { operators, next };
    },
  );
};
