import swagger from '@fastify/swagger';
import { VERSION } from '@mannerly/platform';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { errorSchema } from './errors.ts';
import { type Api, PUBLIC } from './route.ts';

/** Describes every route registered after it, from the schemas that validate them. */
export async function describeRoutes(app: Api): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Mannerly', version: VERSION },
      components: { securitySchemes: { adminToken: { type: 'http', scheme: 'bearer' } } },
    },

    transform(given) {
      const { schema, route } = given;
      if (!schema?.summary) return { schema: { hide: true }, url: given.url };

      const response = {
        ...(schema.response ?? { 204: z.undefined().describe('Done') }),
        default: errorSchema,
      };
      const security = route.config?.public ? [] : [{ adminToken: [] }];

      return jsonSchemaTransform({
        ...given,
        schema: { ...schema, response, security },
      });
    },
    transformObject: jsonSchemaTransformObject,
  });

  app.get('/api/openapi.json', { config: PUBLIC }, () => app.swagger());
}
