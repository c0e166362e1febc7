import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { installPath } from '@mannerly/platform';
import type { ApiAnswer, Renderer } from '@mannerly/web/contract';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { IN_PROCESS } from '../http/protections.ts';
import type { Api } from '../http/route.ts';

const POLICY = 'content-security-policy';

function loadPages() {
  return Promise.all([
    readFile(installPath('dist/web/index.html'), 'utf8'),
    import(pathToFileURL(installPath('dist/web/server/render.js')).href) as Promise<Renderer>,
  ]);
}

/** It sends no credentials, whoever the visitor is, so a page never holds what only the admin may see. */
export async function askAsAnyone(app: Api, path: string): Promise<ApiAnswer> {
  const { pathname, search } = new URL(`http://site/api/v1${path}`);
  // An id such as `..` must not lead out of the API.
  if (!pathname.startsWith('/api/v1/')) return { status: 404, body: {} };

  const answer = await app.inject({ url: pathname + search, remoteAddress: IN_PROCESS });
  if (answer.statusCode !== 308) return { status: answer.statusCode, body: answer.json() };

  const moved = new URL(String(answer.headers.location), `http://site${path}`);

  return askAsAnyone(app, moved.pathname + moved.search);
}

export function originOf(request: FastifyRequest, publicUrl: string | null): string {
  return publicUrl ?? URL.parse(`${request.protocol}://${request.host}`)?.origin ?? 'http://localhost';
}

/** A handler that answers with the page at the request's address, drawn from the browser's own components. */
export function pageHandler(app: Api, site: { publicUrl: string | null; language: string }) {
  let pages: ReturnType<typeof loadPages> | undefined;

  return async (request: FastifyRequest, reply: FastifyReply) => {
    const [template, { renderPage }] = await (pages ??= loadPages());
    const { url, cookies, headers, isAdmin } = request;
    // Browsers list languages in order of preference.
    const wished = [cookies.language, headers['accept-language'], site.language].join(',');

    const page = await renderPage(template, {
      url,
      origin: originOf(request, site.publicUrl),
      languages: wished.split(/\s*,\s*/),
      ask: (path) => askAsAnyone(app, path),
    });

    // Prices, names and licences change, so neither a page nor a redirect is reused unasked.
    reply.headers({ 'cache-control': isAdmin ? 'no-store' : 'no-cache', vary: 'accept-language, cookie' });
    if ('location' in page) return reply.redirect(page.location, page.status);

    if (page.styles) {
      const hash = createHash('sha256').update(page.styles).digest('base64');
      reply.header(POLICY, `${String(reply.getHeader(POLICY))};style-src 'self' 'sha256-${hash}'`);
    }

    return reply.code(page.status).type('text/html; charset=utf-8').send(page.html);
  };
}
