import { Readable } from 'node:stream';
import type { Platform } from '@mannerly/polling';
import { type Category, lastProductId, publicProducts } from '@mannerly/products';
import { categoryPath, productPath, storePath } from '@mannerly/web/addresses';
import { escapeUTF8 } from 'entities';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { HttpError } from '../http/errors.ts';
import { type Api, PUBLIC } from '../http/route.ts';
import { askAsAnyone, originOf } from './draw.ts';

/** The most that the sitemap protocol allows in one file. */
const MOST_ADDRESSES = 50_000;

/** Searches, sortings and filters are endless, and are kept from crawlers as we keep from other sites'. */
const CLOSED = [
  '/admin',
  '/queues',
  '/merchants/',
  '/search',
  ...[
    'q',
    'sort',
    'category',
    'brand',
    'store',
    'inStock',
    'condition',
    'currency',
    'minPrice',
    'maxPrice',
  ].flatMap((name) => ['/categories/', '/brands/', '/stores/'].map((folder) => `${folder}*${name}=`)),
];

const PAGES_OF_KIND: Record<string, string[]> = {
  store: ['/', '/merchants'],
  notices: ['/notices'],
  transit: ['/notices', '/lines', '/stops', '/map'],
};

type Paths = Iterable<string[]> | AsyncIterable<string[]>;

const pathsBelow = (categories: Category[]): string[] =>
  categories.flatMap((category) => [categoryPath(category), ...pathsBelow(category.children)]);

/** Every listed page but the products'. */
async function otherPaths(app: Api, { db }: Platform): Promise<string[]> {
  const sources = await db.prisma.source.findMany({
    where: { restricted: false },
    select: { id: true, kind: true },
    orderBy: { id: 'asc' },
  });
  const { status, body } = await askAsAnyone(app, '/categories');
  if (status >= 500) throw new HttpError(503, 'The categories cannot be read. Try again shortly.');

  const { categories = [] } = body as { categories?: Category[] };

  return [
    ...new Set(['/bot', ...sources.flatMap(({ kind }) => PAGES_OF_KIND[kind] ?? [])]),
    ...sources.filter(({ kind }) => kind === 'store').map(({ id }) => storePath(id)),
    ...(categories.length > 0 ? ['/categories', ...pathsBelow(categories)] : []),
  ];
}

async function* xmlOf(root: 'urlset' | 'sitemapindex', origin: string, lists: Paths[]) {
  const entry = root === 'urlset' ? 'url' : 'sitemap';

  yield `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n`;
  for (const list of lists) {
    for await (const paths of list)
      yield paths.map((path) => `<${entry}><loc>${escapeUTF8(origin + path)}</loc></${entry}>\n`).join('');
  }
  yield `</${root}>\n`;
}

/**
 * One sitemap while everything fits, and past that an index. Products are cut into files by ranges of ids, so no file
 * needs a count or an offset. The files are at the root, because one may list only addresses below its own folder.
 */
export function sitemapRoutes(app: Api, platform: Platform): void {
  const { db, clock, settings } = platform;
  const filesUpTo = (last: number) =>
    Array.from({ length: Math.ceil(last / MOST_ADDRESSES) }, (_, at) => at + 1);

  async function* productPaths(file: number) {
    const ids = { from: (file - 1) * MOST_ADDRESSES + 1, to: file * MOST_ADDRESSES + 1 };

    for await (const products of publicProducts(db, ids, clock.now())) yield products.map(productPath);
  }

  function send(
    request: FastifyRequest,
    reply: FastifyReply,
    root: 'urlset' | 'sitemapindex',
    ...lists: Paths[]
  ) {
    const xml = xmlOf(root, originOf(request, settings.publicUrl), lists);

    return reply.type('application/xml; charset=utf-8').send(Readable.from(xml, { objectMode: false }));
  }

  app.get('/robots.txt', { config: PUBLIC }, (request) => {
    const rules = CLOSED.map((path) => `Disallow: ${path}\n`).join('');

    return `User-agent: *\n${rules}\nSitemap: ${originOf(request, settings.publicUrl)}/sitemap.xml\n`;
  });

  app.get('/sitemap.xml', { config: PUBLIC }, async (request, reply) => {
    const [others, lastId] = await Promise.all([otherPaths(app, platform), lastProductId(db)]);
    if (others.length + lastId <= MOST_ADDRESSES)
      return send(request, reply, 'urlset', [others], productPaths(1));

    return send(request, reply, 'sitemapindex', [
      filesUpTo(others.length).map((file) => `/sitemap-pages-${file}.xml`),
      filesUpTo(lastId).map((file) => `/sitemap-products-${file}.xml`),
    ]);
  });

  const options = {
    config: PUBLIC,
    schema: { params: z.object({ file: z.coerce.number().int().min(1).max(1e9) }) },
  };

  app.get('/sitemap-pages-:file.xml', options, async (request, reply) => {
    const end = request.params.file * MOST_ADDRESSES;

    return send(request, reply, 'urlset', [
      (await otherPaths(app, platform)).slice(end - MOST_ADDRESSES, end),
    ]);
  });

  app.get('/sitemap-products-:file.xml', options, (request, reply) =>
    send(request, reply, 'urlset', productPaths(request.params.file)),
  );
}
