import { decideRequest, merchantRequestSchema, openMerchantRequests } from '@mannerly/merchants';
import * as z from 'zod';
import type { Routes } from '../http/route.ts';

const tags = ['Merchants'];

export const merchantRequestRoutes: Routes = (api, platform) => {
  api.get(
    '/merchant-requests',
    {
      schema: {
        tags,
        summary: 'The oldest 200 requests of merchants that wait for a decision',
        response: { 200: z.object({ requests: z.array(merchantRequestSchema) }) },
      },
    },
    async () => ({ requests: await openMerchantRequests(platform.db) }),
  );

  api.post(
    '/merchant-requests/:id',
    {
      schema: {
        tags,
        summary: "Approve or decline a merchant's request",
        params: z.object({ id: z.coerce.number().pipe(z.int32()) }),
        body: z.strictObject({
          decision: z.enum(['approve', 'decline']),
          note: z.string().trim().max(500).optional().describe('Shown to the merchant.'),
          currency: z
            .string()
            .max(10)
            .optional()
            .describe('The store’s currency, for prices that name none.'),
        }),
      },
    },
    async ({ params, body }, reply) => {
      await decideRequest(platform, params.id, body);

      return reply.code(204).send();
    },
  );
};
