import { BOTS, DAY, WORK_KINDS, after } from '@mannerly/platform';
import {
  LONGEST_DELAY_MS,
  hostConduct,
  parseHost,
  pathPatterns,
  recordOwnerRequest,
} from '@mannerly/fetcher';
import { listHosts } from '@mannerly/sources';
import * as z from 'zod';
import { type Routes, nextField, pageFields, pageOf } from '../http/route.ts';

const asked = z.object({
  host: z.string(),
  stopped: z.boolean(),
  delayMs: z.number().describe('The least time between two requests. 0 if none was asked for.'),
  excluded: z.array(z.string()),
});

const hostSummary = asked.extend({
  requests: z.number().describe('In the last 24 hours.'),
  closedUntil: z.date().nullable(),
});

const conduct = asked.extend({
  since: z.date(),
  requests: z.number(),
  bytes: z.number().describe('After decompression.'),
  peakConcurrency: z.number().describe('The most requests that one kind of work had in flight.'),
  notModifiedShare: z.number().nullable().describe('The share of requests answered 304.'),
  outcomes: z.record(z.string(), z.number()),
  backOffs: z.array(
    z.object({ kind: z.enum(WORK_KINDS), until: z.date(), reason: z.string(), strikes: z.number() }),
  ),
  hours: z.array(
    z.object({
      hour: z.date(),
      bot: z.enum(BOTS),
      outcome: z.string(),
      requests: z.number(),
      bytes: z.number(),
      peak: z.number(),
    }),
  ),
});

const ownerRequest = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('slow'), delayMs: z.int().min(0).max(LONGEST_DELAY_MS) }),
  z.strictObject({
    action: z.enum(['exclude', 'include']),
    paths: z.array(z.string().trim().min(1).max(2000)).min(1).max(100),
  }),
  z.strictObject({ action: z.enum(['stop', 'resume']) }),
]);

const tags = ['Hosts'];
const ONE_HOST = {
  tags,
  params: z.object({ host: z.string() }),
  querystring: z.object({ days: z.coerce.number().int().min(1).max(90).default(7) }),
  response: { 200: conduct },
};

/** What to search for: the host of a pasted address or a whole name, as it is stored, or else a part of one as typed. */
function hostPart(typed: string): string {
  const isWhole = typed.includes('://')
    ? URL.canParse(typed)
    : /\.\p{L}/u.test(typed) && URL.canParse(`https://${typed}`);

  return isWhole ? parseHost(typed) : typed.toLowerCase().replace(/\/.*/, '');
}

export const hostRoutes: Routes = (api, { db, clock }) => {
  const conductAt = (host: string, days: number) => hostConduct(db, host, after(clock.now(), -days * DAY));

  api.get(
    '/hosts',
    {
      schema: {
        tags,
        summary: 'The hosts that the bots visit',
        querystring: z.object({ ...pageFields, q: z.string().trim().max(2000).default('') }),
        response: { 200: z.object({ hosts: z.array(hostSummary), next: nextField }) },
      },
    },
    async ({ query }) => {
      const rows = await listHosts(
        db,
        { part: hostPart(query.q), after: query.after, limit: query.limit + 1 },
        clock.now(),
      );
      const { items, next } = pageOf(rows, query.limit, (last) => last.host);

      return { hosts: items, next };
    },
  );

  api.get(
    '/hosts/:host',
    { schema: { ...ONE_HOST, summary: 'The record of our conduct at a host' } },
    ({ params, query }) => conductAt(parseHost(params.host), query.days),
  );

  api.post(
    '/hosts/:host/requests',
    { schema: { ...ONE_HOST, summary: "Record a site owner's request", body: ownerRequest } },
    async ({ params, query, body }) => {
      const host = parseHost(params.host);
      const request = 'paths' in body ? { ...body, paths: pathPatterns(host, body.paths) } : body;
      await recordOwnerRequest(db, host, request, clock.now());

      return conductAt(host, query.days);
    },
  );
};
