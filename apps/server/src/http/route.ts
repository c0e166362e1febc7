import type { Platform } from '@mannerly/polling';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Without this, a route answers only the admin. */
    public?: boolean;
  }

  interface FastifyRequest {
    isAdmin: boolean;
  }
}

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export type Routes = (api: Api, platform: Platform) => void;

/** A route's `config` when anyone may call it. */
export const PUBLIC = { public: true };

export function limitField(usual = 50, most = 500) {
  return z.coerce.number().int().min(1).max(most).default(usual).describe('The most items to return.');
}

/** Query fields of a paginated list. Its answer holds `next`, to be passed back as `after`. */
export const pageFields = {
  limit: limitField(),
  after: z.string().max(500).optional().describe("The previous answer's `next`."),
};

export const nextField = z.string().nullable().describe('Pass as `after` for more. Null on the last page.');

/** Cuts rows that were fetched with `limit + 1` down to one page. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (last: Row) => string) {
  const items = rows.slice(0, limit);

  return { items, next: rows.length > limit ? cursorOf(items.at(-1)!) : null };
}
