// What is answered from a source's live service: departures, a line's vehicles and the GTFS Realtime feeds.
import { SECOND } from '@mannerly/platform';
import {
  type Credit,
  PUBLISHED_FEEDS,
  departureShapes as shapes,
  feedPublisher,
  findBoard,
  liveServices,
  realtimeOf,
  scopeOf,
  vehiclesOfLine,
} from '@mannerly/transit';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField } from '../http/route.ts';
import { directionField } from './notices.ts';
import { lineField, named, route } from './transit.ts';

const PROTOBUF = 'application/x-protobuf';

/** GTFS Realtime has no field for a credit. A header takes only ASCII. */
function creditHeaders({ operator, licence }: Credit) {
  const terms = licence?.url && URL.parse(licence.url);

  return {
    'x-source': encodeURIComponent(operator),
    ...(licence && { 'x-licence': encodeURIComponent(licence.name) }),
    ...(terms && { link: `<${terms.href}>; rel="license"` }),
  };
}

/** RFC 9110: the date counts only where there is no tag, and a proxy may have marked a tag as weak. */
function isUnchanged({ headers }: FastifyRequest, etag: string, modifiedAt: Date): boolean {
  const tags = headers['if-none-match'];

  return tags
    ? tags === '*' || tags.includes(etag)
    : new Date(headers['if-modified-since'] ?? '') >= modifiedAt;
}

/** They are in two places in the tree of addresses, so these routes are registered at its root. */
export const liveTransitRoutes: Routes = (api, { db, clock }) => {
  const serviceAt = liveServices(db);
  const publish = feedPublisher();

  /** Answers 404 for a source that the caller may not see. */
  async function open({ isAdmin: admin, params }: { isAdmin: boolean; params: { source: string } }) {
    const scope = await scopeOf(db, { admin, source: params.source }, clock.now());
    const { id } = found(scope.sources[0], 'source');

    return { scope, loading: serviceAt(id, scope.now) };
  }

  const boardFields = { limit: limitField(20, 200), line: lineField, direction: directionField };
  api.get(
    '/api/v1/stops/:source/:id/departures',
    {
      config: PUBLIC,
      schema: {
        ...route('The next departures from a stop or a station', boardFields, shapes.board.shape),
        params: named,
      },
    },
    async (request) => {
      const { scope, loading } = await open(request);
      const board = await findBoard(scope, loading, request.params.id, request.query);

      return { ...found(board, 'stop'), sources: scope.sources };
    },
  );

  const underWay = { vehicles: z.array(shapes.lineVehicle), realtime: shapes.realtime };
  api.get(
    '/api/v1/lines/:source/:id/vehicles',
    {
      config: PUBLIC,
      schema: {
        ...route("A line's trips under way, with the stops ahead of each", {}, underWay),
        params: named,
      },
    },
    async (request) => {
      const { scope, loading } = await open(request);
      const service = await loading;
      const { id } = request.params;
      found(
        service.timetables.find(({ routes }) => routes.has(id)),
        'line',
      );

      return { vehicles: vehiclesOfLine(service, id), realtime: realtimeOf(service), sources: scope.sources };
    },
  );

  for (const name of PUBLISHED_FEEDS)
    api.get(
      `/gtfs-rt/:source/${name}`,
      { config: PUBLIC, schema: { params: named.pick({ source: true }) } },
      async (request, reply) => {
        const { scope, loading } = await open(request);
        const { bytes, at, contentHash } = found(await publish(scope, await loading, name), 'schedule');
        const [etag, modifiedAt] = [`"${at}-${contentHash}"`, new Date(at * SECOND)];

        reply.headers({
          ...creditHeaders(scope.sources[0]!),
          etag,
          'last-modified': modifiedAt.toUTCString(),
          ...(!scope.admin && { 'cache-control': 'no-cache' }),
        });

        return isUnchanged(request, etag, modifiedAt)
          ? reply.code(304).send()
          : reply.type(PROTOBUF).send(bytes);
      },
    );
};
