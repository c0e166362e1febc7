import { InputError } from '@mannerly/platform';
import { SOURCE_KINDS } from '@mannerly/bots';
import { capped, spool } from '@mannerly/net/body';
import { findSource } from '@mannerly/polling';
import { kindOf } from '@mannerly/sources';
import * as z from 'zod';
import { found } from '../http/errors.ts';
import type { Api, Routes } from '../http/route.ts';
import { BY_ID } from './source-schemas.ts';

const TYPE = 'application/octet-stream';

/** In a scope of its own, so that no other route takes a body of any size. */
export const sourceFileRoutes: Routes = (outer, platform) =>
  void outer.register(async (api: Api) => {
    api.removeAllContentTypeParsers();
    // It parses nothing, and leaves the body to be streamed.
    api.addContentTypeParser(TYPE, (_request, _stream, done) => done(null));

    api.put(
      '/sources/:id/file',
      {
        schema: {
          ...BY_ID,
          summary: `Import a catalog or a schedule that has no address, sent as ${TYPE}`,
          response: { 200: z.object({ result: z.string() }) },
        },
      },
      async (request) => {
        const source = found(await findSource(platform.db, request.params.id), 'source');
        const { upload } = kindOf(SOURCE_KINDS, source);
        if (!upload?.isFor(source.config))
          throw new InputError('This source is read from the web, and takes no file.');
        if (!request.headers['content-type']) throw new InputError('No file was sent.');

        const { body } = await spool(capped(request.raw, upload.maxBytes));

        return { result: await upload.run(platform, source, body).finally(() => body.close()) };
      },
    );
  });
