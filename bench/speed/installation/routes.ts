import got, { type Method } from 'got';
import { good } from '../made-up-goods.ts';
import { percentile } from '../row.ts';

export const ADMIN_TOKEN = 'a-token-for-the-benchmark-only';
const REPEATS = 5;

/** Routes that the OpenAPI document leaves out. */
const UNLISTED =
  `/ /search?q=${good(1).words[0]} /products/{id} /categories /categories/{id} /stores/{id} /notices /lines
  /stops /stops/buses-0?id=S1-1 /sitemap.xml /bot /merchants /queues /queues/api/queues /api/openapi.json
  /gtfs-rt/buses-0/trip-updates.pb /gtfs-rt/buses-0/vehicles.pb /gtfs-rt/buses-0/alerts.pb`.split(/\s+/);

/** These act on a state that the installation lacks, such as a held change, so only their refusal is timed. */
const REFUSED =
  /\/(held|override|file|secret|\{id\}\/previews)$|merchant-requests\/|offers\/\{id\}\/prices|^POST .*near-matches/;

/** Other ways to ask a route, which take another path through it. */
const QUERIES: Record<string, string[]> = {
  notices: ['status=active', 'source=board-1', 'line=7', 'mode=ferry'],
  'notices/lines': ['name=7'],
  products: [`q=${good(1).words[0]}`],
  'products/suggestions': [`q=${good(1).words[0]!.slice(0, 3)}`],
  vehicles: ['source=buses-0', 'line=10'],
  lines: ['source=buses-0'],
  shapes: ['source=buses-0'],
  stops: [`q=${good(1).words[0]!.slice(0, 4)}`, 'line=L1', 'bbox=1,1,1.02,1.02'],
  disruptions: ['status=active', 'line=L1'],
  sources: ['kind=store', 'q=shop-3'],
  events: ['type=source-health'],
};

interface Listed {
  paths: Record<string, Record<string, { security: unknown[] }>>;
}

/** What a route is given. Anything that changes data is sent once, and the removal last. */
function inputs(ids: { product: number; offer: number; subscription: string }, sites: OwnSites) {
  const named: Record<string, string> = {
    notices: '00000000-0000-4000-8000-000000000001',
    products: String(ids.product),
    offers: String(ids.offer),
    categories: '2',
    'category-paths': '1',
    'merchant-requests': '1',
    stores: 'shop-1',
    subscriptions: ids.subscription,
    sources: 'shop-0',
    hosts: 'shop-0.example',
    lines: 'buses-0/L1',
    stops: 'buses-0/S1-1',
  };
  const bodies: Record<string, object> = {
    'POST session': { token: ADMIN_TOKEN },
    'POST products/{id}/merge': { into: ids.product + 1 },
    'POST products/{id}/split': { offerIds: [ids.offer] },
    'PATCH products/{id}': { name: 'Renamed' },
    'PATCH offers/{id}': { hidden: false },
    'PATCH categories/{id}': { name: 'Renamed' },
    'POST categories/{id}/merge': { into: 1 },
    'PATCH category-paths/{id}': { categoryId: 1 },
    'POST topics/current': { topics: [`product:${ids.product}`] },
    'PUT operator': { name: 'The benchmark' },
    'POST subscriptions': { channel: 'webhook', address: { url: `${sites.hookUrl}?second` } },
    'PATCH subscriptions/{id}': { topics: ['line:board-0:1'] },
    'POST sources': { kind: 'store', entry: { id: 'added', url: 'https://added.example' } },
    'PATCH sources/{id}': { entry: { name: 'Renamed' } },
    'POST previews': { kind: 'notices', entry: { id: 'tried', operator: 'Board', feed: sites.feedUrl } },
    'POST hosts/{host}/requests': { action: 'slow', delayMs: 1000 },
  };

  return { named, bodies };
}

export interface OwnSites {
  hookUrl: string;
  feedUrl: string;
  shopUrl: string;
}

/** The time that each route takes, by its name. That of a GET is the median of five. Public routes are asked as anyone. */
export async function timeRoutes(origin: string, ids: Parameters<typeof inputs>[0], sites: OwnSites) {
  const { paths } = await got(`${origin}/api/openapi.json`).json<Listed>();
  const { named, bodies } = inputs(ids, sites);
  const listed = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => ({
      route: `${method.toUpperCase()} ${path}`,
      admin: security.length > 0 || path.includes('/subscriptions'),
    })),
  );
  const unlisted = UNLISTED.map((path) => ({
    route: `GET ${path}`,
    admin: /^\/(queues|api\/openapi)/.test(path),
  }));
  const turn = ({ route }: { route: string }) =>
    route.startsWith('GET') ? 0 : route.startsWith('DELETE') ? 2 : 1;
  const times = new Map<string, number>();

  for (const { route, admin } of [...unlisted, ...listed].toSorted((a, b) => turn(a) - turn(b))) {
    const [method, path] = route.split(' ') as [Method, string];
    const short = path.replace(/^\/(api\/v1\/)?/, '');
    // A running source from the file can be neither changed nor removed here.
    const id = short === 'sources/{id}' && method !== 'GET' ? 'added' : named[short.split('/')[0]!];
    const filled = path.replace(/\{.*\}/, id ?? '');
    const queries =
      method === 'GET' && path.startsWith('/api/') ? (QUERIES[short] ?? []).map((query) => `?${query}`) : [];

    for (const query of ['', ...queries]) {
      const taken: number[] = [];

      while (taken.length < (method === 'GET' ? REPEATS : 1)) {
        const startedAt = performance.now();
        const { ok, body } = await got(`${origin}${filled}${query}`, {
          method,
          json: bodies[`${method} ${short}`],
          headers: admin ? { authorization: `Bearer ${ADMIN_TOKEN}` } : {},
          throwHttpErrors: false,
          retry: { limit: 0 },
        });
        if (!ok && !REFUSED.test(route)) throw new Error(`${route}${query} failed: ${body}`);
        taken.push(performance.now() - startedAt);
      }
      times.set(`${route}${query}${REFUSED.test(route) ? ' (refused)' : ''}`, percentile(taken, 0.5));
    }
  }

  return times;
}
