import { clickTotals, clicksAnswerSchema, countClick } from '@mannerly/products';
import * as z from 'zod';
import { PUBLIC, type Routes } from '../http/route.ts';

const tags = ['Products'];

export const clickRoutes: Routes = (api, { db, clock }) => {
  api.post(
    '/offers/:id/clicks',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'Count a click on an offer’s link',
        description: 'Takes no body, and keeps nothing about the caller.',
        params: z.object({ id: z.coerce.number().int().positive() }),
      },
    },
    async ({ params }, reply) => {
      await countClick(db, params.id, clock.now());

      return reply.code(204).send();
    },
  );

  api.get(
    '/clicks',
    {
      schema: {
        tags,
        summary: 'Clicks by store, day and offer',
        querystring: z.object({
          source: z.string().max(200).optional(),
          days: z.coerce.number().int().min(1).max(3660).default(30),
        }),
        response: { 200: clicksAnswerSchema },
      },
    },
    ({ query: { source, days } }) => clickTotals(db, source ? [source] : null, days, clock.now()),
  );
};
