import { InputError } from '@mannerly/platform';
import type * as z from 'zod';
import type { Api } from './route.ts';

/** A misspelt filter would otherwise be dropped, and its answer taken for a filtered one. Pages take any, such as UTM tags. */
export function refuseUnknownParameters(app: Api): void {
  app.addHook('preValidation', async ({ routeOptions: { url, schema }, query }) => {
    if (!url?.startsWith('/api/')) return;

    const known = Object.keys((schema?.querystring as z.ZodObject | undefined)?.shape ?? {});
    const unknown = Object.keys(query as object).find((name) => !known.includes(name));
    if (unknown === undefined) return;

    throw new InputError(
      `Unknown parameter "${unknown.slice(0, 100)}". This route takes ${known.join(', ') || 'none'}.`,
    );
  });
}
