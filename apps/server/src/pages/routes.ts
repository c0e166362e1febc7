import { basename, dirname } from 'node:path';
import files from '@fastify/static';
import { readValue } from '@mannerly/db';
import { installPath } from '@mannerly/platform';
import type { Platform } from '@mannerly/polling';
import type { Operator } from '@mannerly/sources';
import { HttpError } from '../http/errors.ts';
import { type Api, PUBLIC } from '../http/route.ts';
import { pageHandler } from './draw.ts';
import { readSiteSettings, siteName } from './settings.ts';
import { sitemapRoutes } from './sitemap.ts';

/** Vite puts a hash of the content in these files' names. */
const FOR_EVER = { maxAge: '1y', immutable: true };
const FOR_PROGRAMS = /^\/(api|assets|gtfs-rt|\.well-known)\//;

const MANIFEST = {
  start_url: '/',
  display: 'standalone',
  background_color: '#f6f5f1',
  theme_color: '#0b6b62',
  icons: [192, 512].map((size) => ({
    src: `/icon-${size}.png`,
    sizes: `${size}x${size}`,
    type: 'image/png',
  })),
};

/** The pages and their files. Any address that no other route takes goes to the pages, which know their own. */
export async function addPages(app: Api, platform: Platform): Promise<void> {
  const { db, settings } = platform;
  const site = readSiteSettings(settings.env);
  const sendPage = pageHandler(app, { publicUrl: settings.publicUrl, language: site.language });
  const config = { ...PUBLIC, rateLimit: false as const };

  await app.register(files, {
    root: installPath('dist/web'),
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  app.get<{ Params: { file: string } }>('/:file(^[\\w-]+\\.\\w+$)', { config }, ({ params }, reply) =>
    params.file === 'index.html' ? reply.redirect('/', 301) : reply.sendFile(params.file),
  );
  app.get<{ Params: { file: string } }>('/assets/:file', { config }, ({ params }, reply) =>
    reply.sendFile(`assets/${params.file}`, FOR_EVER),
  );

  const { logo, logoFile } = site;
  if (logo && logoFile)
    app.get(logo, { config }, (_, reply) => reply.sendFile(basename(logoFile), dirname(logoFile)));

  app.get('/manifest.webmanifest', { config: PUBLIC }, async (_, reply) => {
    const name = siteName(site, await readValue<Operator>(db, 'operator'));

    return reply.type('application/manifest+json').send({ name, short_name: name, ...MANIFEST });
  });

  sitemapRoutes(app, platform);

  app.get('/*', { config: PUBLIC }, (request, reply) =>
    FOR_PROGRAMS.test(request.url) ? reply.callNotFound() : sendPage(request, reply),
  );

  app.setNotFoundHandler(async (request, reply) => {
    const { method, url, headers } = request;
    const isPage = method === 'GET' && !FOR_PROGRAMS.test(url) && headers.accept?.includes('text/html');
    if (!isPage) throw new HttpError(404, 'There is nothing at this address.');

    return sendPage(request, reply);
  });
}
