import {
  categoryAnswer,
  categoryAnswerSchema,
  categoryIdField,
  categoryPaths,
  categorySchema,
  categoryTree,
  editCategory,
  mapPath,
  mergeCategories,
} from '@mannerly/products';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes } from '../http/route.ts';

const tags = ['Categories'];
const params = z.object({ id: categoryIdField });
const categoryId = z.int32().positive();

export const categoryRoutes: Routes = (api, { db, clock }) => {
  api.get(
    '/categories',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'The category tree',
        querystring: z.object({
          empty: z.stringbool().default(false).describe('For the admin: also those with no public product.'),
          limit: z.coerce
            .number()
            .int()
            .min(1)
            .max(100_000)
            .optional()
            .describe('Only the fullest so many, at any depth.'),
        }),
        response: { 200: z.object({ categories: z.array(categorySchema) }) },
      },
    },
    async ({ query, isAdmin }) => ({
      categories: await categoryTree(db, isAdmin && query.empty, query.limit),
    }),
  );

  api.get(
    '/categories/:id',
    {
      config: PUBLIC,
      schema: {
        tags,
        summary: 'A category, with those above it and straight below it',
        description: 'A merged category is answered as the one that it joined.',
        params,
        response: { 200: categoryAnswerSchema },
      },
    },
    async ({ params: { id } }) => found(await categoryAnswer(db, id), 'category'),
  );

  api.patch(
    '/categories/:id',
    {
      schema: {
        tags,
        summary: 'Rename a category, or move it under another',
        params,
        body: z.strictObject({
          name: z.string().trim().min(1).max(80).optional(),
          parentId: categoryId.nullish().describe('Null for the top of the tree.'),
        }),
      },
    },
    async ({ params: { id }, body }, reply) => {
      await editCategory(db, id, body, clock.now());

      return reply.code(204).send();
    },
  );

  api.post(
    '/categories/:id/merge',
    {
      schema: {
        tags,
        summary: 'Merge a category into another',
        params,
        body: z.strictObject({ into: categoryId }),
      },
    },
    async ({ params: { id }, body }, reply) => {
      await mergeCategories(db, id, body.into, clock.now());

      return reply.code(204).send();
    },
  );

  api.get(
    '/category-paths',
    {
      schema: {
        tags,
        summary: 'The stores’ paths, and the category to which each leads',
        response: {
          200: z.object({
            paths: z.array(z.object({ id: z.number(), path: z.string(), categoryId: z.number() })),
          }),
        },
      },
    },
    async () => ({ paths: await categoryPaths(db) }),
  );

  api.patch(
    '/category-paths/:id',
    {
      schema: {
        tags,
        summary: 'Map a store’s path to a category',
        description: 'Mapping it to its own id makes it a category again.',
        params,
        body: z.strictObject({ categoryId }),
      },
    },
    async ({ params: { id }, body }, reply) => {
      await mapPath(db, id, body.categoryId, clock.now());

      return reply.code(204).send();
    },
  );
};
