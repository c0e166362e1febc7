import {
  currentProductId,
  decideNearMatch,
  editProduct,
  historyAnswerSchema,
  listNearMatches,
  nearMatchSchema,
  mergeProducts,
  priceHistory,
  productAnswer,
  productAnswerSchema,
  setHidden,
  setStruck,
  splitProduct,
} from '@mannerly/products';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField } from '../http/route.ts';
import { categoryRoutes } from './products-categories.ts';
import { clickRoutes } from './products-clicks.ts';
import { searchRoutes } from './products-search.ts';

const tags = ['Products'];
const idField = z.coerce.number().int().positive();
const params = z.object({ id: idField });
const MERGED = 'The id of a merged product redirects, with 308, to the product that took it in.';

const comparisonRoutes: Routes = (api, { db, clock }) => {
  const viewerOf = (request: FastifyRequest) => ({ now: clock.now(), admin: request.isAdmin });
  const knownId = async (id: number) => found(await currentProductId(db, id), 'product');
  const answerFor = async (id: number, request: FastifyRequest) =>
    found(await productAnswer(db, id, viewerOf(request)), 'product');

  /** For a product with no offer to show, which a merged one never has. */
  async function redirectIfMerged(request: FastifyRequest<{ Params: { id: number } }>, reply: FastifyReply) {
    const current = await currentProductId(db, request.params.id);
    const id = found(current === request.params.id ? null : current, 'product');

    // Relative, so that it also holds behind a proxy that adds a path.
    const [, below = '', query = ''] = /\/products\/[^/?]+(\/history)?[^?]*(\?.*)?/.exec(request.url) ?? [];

    return reply.redirect(`${below ? '../' : ''}${id}${below}${query}`, 308);
  }

  api.get(
    '/products/:id',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'A product, its offers and its lowest price in 30 days',
        description: MERGED,
        params,
        response: { 200: productAnswerSchema },
      },
    },
    async (request, reply) =>
      (await productAnswer(db, request.params.id, viewerOf(request))) ?? redirectIfMerged(request, reply),
  );

  api.get(
    '/products/:id/history',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'The price history of each of a product’s offers',
        description: MERGED,
        params,
        querystring: z.object({ days: z.coerce.number().int().min(1).max(3660).default(90) }),
        response: { 200: historyAnswerSchema },
      },
    },
    async (request, reply) =>
      (await priceHistory(db, request.params.id, request.query.days, viewerOf(request))) ??
      redirectIfMerged(request, reply),
  );

  api.patch(
    '/products/:id',
    {
      schema: {
        tags,
        summary: 'Set a product’s name, picture or category',
        description: 'Null gives a field back to the offers.',
        params,
        body: z.strictObject({
          name: z.string().trim().min(1).max(300).nullish(),
          image: z
            .url({ protocol: /^https?$/ })
            .max(2000)
            .nullish(),
          categoryId: z.int32().positive().nullish(),
        }),
        response: { 200: productAnswerSchema },
      },
    },
    async (request) => {
      const id = await knownId(request.params.id);
      await editProduct(db, id, request.body, clock.now());

      return answerFor(id, request);
    },
  );

  api.post(
    '/products/:id/merge',
    {
      schema: {
        tags,
        summary: 'Merge a product into another, for good',
        params,
        body: z.strictObject({ into: z.int().positive() }),
        response: { 200: productAnswerSchema },
      },
    },
    async (request) =>
      answerFor(
        await mergeProducts(db, await knownId(request.params.id), request.body.into, clock.now()),
        request,
      ),
  );

  api.post(
    '/products/:id/split',
    {
      schema: {
        tags,
        summary: 'Make a new product of some of a product’s offers, for good',
        params,
        body: z.strictObject({ offerIds: z.array(z.int().positive()).min(1).max(1000) }),
        response: { 200: productAnswerSchema },
      },
    },
    async (request) =>
      answerFor(
        await splitProduct(db, await knownId(request.params.id), request.body.offerIds, clock.now()),
        request,
      ),
  );

  api.get(
    '/near-matches',
    {
      schema: {
        tags,
        summary: 'Pairs of offers that the matcher nearly joined, the likeliest first',
        querystring: z.object({ limit: limitField(20, 100) }),
        response: { 200: z.object({ nearMatches: z.array(nearMatchSchema) }) },
      },
    },
    async ({ query }) => ({ nearMatches: await listNearMatches(db, query.limit, clock.now()) }),
  );

  api.post(
    '/near-matches',
    {
      schema: {
        tags,
        summary: 'Accept or refuse a near match, for good',
        body: z.strictObject({ offerId: z.int().positive(), otherId: z.int().positive(), same: z.boolean() }),
      },
    },
    async ({ body }, reply) => {
      found(
        (await decideNearMatch(db, body.offerId, body.otherId, body.same, clock.now())) || null,
        'near match',
      );

      return reply.code(204).send();
    },
  );

  api.patch(
    '/offers/:id',
    {
      schema: {
        tags,
        summary: 'Hide an offer from shoppers, or show it again',
        params,
        body: z.strictObject({ hidden: z.boolean() }),
      },
    },
    async ({ params: { id }, body }, reply) => {
      found((await setHidden(db, id, body.hidden, clock.now())) || null, 'offer');

      return reply.code(204).send();
    },
  );

  api.patch(
    '/offers/:id/prices',
    {
      schema: {
        tags,
        summary: 'Strike a wrong price from an offer’s history, or restore it',
        params,
        body: z.strictObject({
          since: z.iso.datetime({ offset: true }).describe('As the product’s history gives it.'),
          struck: z.boolean(),
        }),
      },
    },
    async ({ params: { id }, body }, reply) => {
      found((await setStruck(db, id, new Date(body.since), body.struck, clock.now())) || null, 'price');

      return reply.code(204).send();
    },
  );
};

export const productRoutes: Routes = (api, platform) => {
  for (const routes of [searchRoutes, comparisonRoutes, categoryRoutes, clickRoutes]) routes(api, platform);
};
