import { DAY, InputError, after } from '@mannerly/platform';
import {
  type Scope,
  findDisruptions,
  findLine,
  findLines,
  findShapes,
  findStops,
  findVehicles,
  lineReport,
  scopeOf,
  stopReport,
  transitShapes as shapes,
} from '@mannerly/transit';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField, nextField, pageFields, pageOf } from '../http/route.ts';

const LONGEST_PERIOD_DAYS = 400;

const text = z.string().trim().max(400).optional();
const source = text.describe("Only this source's.");
export const lineField = text.describe("A line's name. Where no line has that name, a route's id.");
export const named = z.object({ source: z.string(), id: z.string() });

const afterField = pageFields.after.pipe(
  z
    .string()
    .regex(/^\d{1,9}$/, 'must be the `next` of an earlier answer')
    .optional(),
);

function listFields(usual: number, most: number) {
  return { source, limit: limitField(usual, most), after: afterField };
}

const bbox = z
  .string()
  .regex(/^(-?\d+(\.\d+)?,){3}-?\d+(\.\d+)?$/, 'must be west,south,east,north in degrees')
  .optional();

const time = z.union([z.iso.date(), z.iso.datetime({ offset: true })]).optional();
const periodFields = {
  since: time.describe('24 hours before `until` by default.'),
  until: time.describe('Now by default.'),
  by: z.enum(['hour', 'day']).default('hour'),
};

function periodOf(query: z.output<z.ZodObject<typeof periodFields>>, now: Date) {
  const until = query.until ? new Date(query.until) : now;
  const since = query.since ? new Date(query.since) : after(until, -DAY);
  if (since > until || since < after(until, -LONGEST_PERIOD_DAYS * DAY))
    throw new InputError(`since: must be before until, and by at most ${LONGEST_PERIOD_DAYS} days`);

  return { since, until, by: query.by };
}

/** A public route whose answer credits its sources. */
export function route<Query extends z.ZodRawShape, Answer extends z.ZodRawShape>(
  summary: string,
  query: Query,
  answer: Answer,
) {
  const response = { 200: z.object({ ...answer, sources: z.array(shapes.credit) }) };

  return { tags: ['Transit'], summary, querystring: z.object(query), response };
}

async function paged<Row>(
  { limit, after = '0' }: { limit: number; after?: string | undefined },
  find: (page: { limit: number; offset: number }) => Promise<Row[]>,
) {
  const offset = Number(after);

  return pageOf(await find({ limit: limit + 1, offset }), limit, () => String(offset + limit));
}

export const transitRoutes: Routes = (api, { db, clock }) => {
  async function credited<T>(
    admin: boolean,
    source: string | undefined,
    answer: (scope: Scope) => Promise<T>,
  ) {
    const scope = await scopeOf(db, { admin, source }, clock.now());

    return { ...(await answer(scope)), sources: scope.sources };
  }

  const next = nextField;

  api.get(
    '/vehicles',
    {
      config: PUBLIC,
      schema: route(
        'Vehicles now, with their delays',
        { source, line: lineField, after: afterField },
        { vehicles: z.array(shapes.vehicle), next },
      ),
    },
    ({ isAdmin, query }) => credited(isAdmin, query.source, (scope) => findVehicles(scope, query)),
  );

  api.get(
    '/lines',
    {
      config: PUBLIC,
      schema: route(
        'Lines, with their last 24 hours',
        { ...listFields(500, 2000), q: text },
        { lines: z.array(shapes.line), next },
      ),
    },
    ({ isAdmin, query }) =>
      credited(isAdmin, query.source, async (scope) => {
        const { items, next } = await paged(query, (page) => findLines(scope, { ...query, ...page }));

        return { lines: items, next };
      }),
  );

  api.get(
    '/shapes',
    {
      config: PUBLIC,
      schema: route("Each line's path, for a map", listFields(500, 1000), {
        shapes: z.array(shapes.lineShape),
        next,
      }),
    },
    ({ isAdmin, query }) =>
      credited(isAdmin, query.source, async (scope) => {
        const { items, next } = await paged(query, (page) => findShapes(scope, page));

        return { shapes: items, next };
      }),
  );

  const stopFields = { ...listFields(100, 2000), q: text, line: text.describe("A line's id."), bbox };
  api.get(
    '/stops',
    {
      config: PUBLIC,
      schema: route('Stops, by name, line or area', stopFields, { stops: z.array(shapes.stop), next }),
    },
    ({ isAdmin, query }) =>
      credited(isAdmin, query.source, async (scope) => {
        const wanted = { ...query, bbox: query.bbox?.split(',').map(Number) };
        const { items, next } = await paged(query, (page) => findStops(scope, { ...wanted, ...page }));

        return { stops: items, next };
      }),
  );

  const disruptionFields = {
    ...listFields(50, 500),
    line: lineField,
    status: shapes.disruption.shape.status.optional(),
  };
  api.get(
    '/disruptions',
    {
      config: PUBLIC,
      schema: route('Trouble that we measured, newest first', disruptionFields, {
        disruptions: z.array(shapes.disruption),
        next,
      }),
    },
    ({ isAdmin, query }) =>
      credited(isAdmin, query.source, async (scope) => {
        const { items, next } = await paged(query, (page) => findDisruptions(scope, { ...query, ...page }));

        return { disruptions: items, next };
      }),
  );

  const lineDetail = shapes.line.extend({ directions: z.array(shapes.direction) });
  api.get(
    '/lines/:source/:id',
    {
      config: PUBLIC,
      schema: {
        ...route('A line, with its stops and path each way', {}, { line: lineDetail }),
        params: named,
      },
    },
    ({ isAdmin, params }) =>
      credited(isAdmin, params.source, async (scope) => ({
        line: found(await findLine(scope, params.id), 'line'),
      })),
  );

  api.get(
    '/stops/:source/:id',
    { config: PUBLIC, schema: { ...route('A stop', {}, { stop: shapes.stop }), params: named } },
    ({ isAdmin, params }) =>
      credited(isAdmin, params.source, async (scope) => {
        const [stop] = await findStops(scope, { ids: [params.id], limit: 1, offset: 0 });

        return { stop: found(stop, 'stop') };
      }),
  );

  // A line or stop that has left the schedule keeps its history, so only the source must exist.
  const reportFields = { ...periodFields, stop: text.describe('The hours of this stop alone.') };
  api.get(
    '/lines/:source/:id/punctuality',
    {
      config: PUBLIC,
      schema: {
        ...route("A line's delays, headways and missing trips", reportFields, shapes.report.shape),
        params: named,
      },
    },
    ({ isAdmin, params, query }) =>
      credited(isAdmin, params.source, (scope) => {
        found(scope.sources[0], 'source');

        return lineReport(scope, params.id, { ...periodOf(query, scope.now), stopId: query.stop });
      }),
  );

  api.get(
    '/stops/:source/:id/punctuality',
    {
      config: PUBLIC,
      schema: { ...route("A stop's delays and headways", periodFields, shapes.report.shape), params: named },
    },
    ({ isAdmin, params, query }) =>
      credited(isAdmin, params.source, (scope) => {
        found(scope.sources[0], 'source');

        return stopReport(scope, params.id, periodOf(query, scope.now));
      }),
  );
};
