import { readFile } from 'node:fs/promises';
import files from '@fastify/static';
import { installPath } from '@mannerly/platform';
import { HttpError } from './http/errors.ts';
import { type Api, PUBLIC } from './http/route.ts';

const APP_PATHS = [
  '/',
  '/products/*',
  '/notices',
  '/map',
  '/lines',
  '/lines/*',
  '/alerts',
  '/admin',
  '/admin/*',
];
/** Vite puts a hash of the content in these files' names. */
const FOR_EVER = { maxAge: '1y', immutable: true };

/** The built pages. They hold no data, so the console's are as public as the rest. */
export async function addPages(app: Api): Promise<void> {
  await app.register(files, {
    root: installPath('dist/web'),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  const config = { ...PUBLIC, rateLimit: false as const };
  for (const path of APP_PATHS) app.get(path, { config }, (_, reply) => reply.sendFile('index.html'));

  app.get<{ Params: { file: string } }>('/:file(^[\\w-]+\\.\\w+$)', { config }, ({ params }, reply) =>
    reply.sendFile(params.file),
  );
  app.get<{ Params: { file: string } }>('/assets/:file', { config }, ({ params }, reply) =>
    reply.sendFile(`assets/${params.file}`, FOR_EVER),
  );

  app.setNotFoundHandler(async ({ method, url, headers }, reply) => {
    const isPage = method === 'GET' && !url.startsWith('/api/') && headers.accept?.includes('text/html');
    if (!isPage) throw new HttpError(404, 'There is nothing at this address.');

    return reply
      .code(404)
      .type('text/html')
      .send(await readFile(installPath('dist/web/index.html')));
  });
}
