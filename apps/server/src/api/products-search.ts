import {
  searchAnswerSchema,
  searchFields,
  searchProducts,
  storeAnswer,
  storeAnswerSchema,
  suggest,
  suggestionsSchema,
} from '@mannerly/products';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField } from '../http/route.ts';

const tags = ['Products'];

export const searchRoutes: Routes = (api, { db, clock }) => {
  const viewerOf = (request: FastifyRequest) => ({ now: clock.now(), admin: request.isAdmin });

  api.get(
    '/products',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'Search, filter and sort products',
        querystring: searchFields.extend({ limit: limitField(20, 100) }),
        response: { 200: searchAnswerSchema },
      },
    },
    (request) => searchProducts(db, request.query, viewerOf(request)),
  );

  api.get(
    '/products/suggestions',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'Products and categories for a query that is being typed',
        querystring: z.object({ q: z.string().max(300).default('') }),
        response: { 200: suggestionsSchema },
      },
    },
    (request) => suggest(db, request.query.q, viewerOf(request)),
  );

  api.get(
    '/stores/:id',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'A store',
        params: z.object({ id: z.string().max(200) }),
        response: { 200: storeAnswerSchema },
      },
    },
    async (request) => found(await storeAnswer(db, request.params.id, viewerOf(request)), 'store'),
  );
};
