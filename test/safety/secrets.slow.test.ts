import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DAY, HOUR, after, simulatedClock } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { noticeWork } from '@mannerly/notices';
import { crawlWork } from '@mannerly/products';
import { SOURCE_KINDS } from '@mannerly/bots';
import { type Content, type Site, startSite } from '@mannerly/simweb';
import { parseSourcesFile } from '@mannerly/sources';
import {
  TEST_CONTACT,
  type TestDatabase,
  endProcess,
  runCli,
  simulation,
  startCli,
  testDatabase,
  waitFor,
} from '@mannerly/testing';
import { transitBot } from '@mannerly/transit';
import { fleetQueues } from '../../apps/server/src/queues.ts';

/** Every secret holds this, so one search finds any of them. */
const MARK = 'hush';
const RANDOM = `9f3Kq7${MARK}X2m8Zt41Lw`;
const VARIABLES = {
  FEED_KEY: `${MARK}/feed+key=`,
  HOOK_TOKEN: `${MARK}-hook-token`,
  HOOK_SECRET: `${MARK}-hook-secret`,
  MANNERLY_ADMIN_TOKEN: `${MARK}-admin`,
};

/** A login is sent in base64, where the mark does not show. Every login here starts alike. */
const ENCODED_LOGIN = Buffer.from(`me:${MARK}`).toString('base64').slice(0, 8);

/** The ways of giving a key: what stands before the host, what follows it, and headers. */
const KEYS: [string, string, object?][] = [
  ['', '/feed?key=${FEED_KEY}', { 'X-Key': '${FEED_KEY}' }],
  ['', `/feed?apikey=${MARK}`, { Authorization: `Bearer ${MARK}` }],
  ['', `/feed?k=${RANDOM}`],
  ['', `/feed?k=${MARK}`],
  ['', `/${MARK}/feed?${MARK}`],
  ['', '/${FEED_KEY}/feed'],
  ['', `/${RANDOM}/feed`],
  [`me:${MARK}@`, '/feed'],
  ['me:${FEED_KEY}@', '/feed'],
];

/** Quotes the whole request back, as error pages do. */
const echoing =
  (status: number): Content =>
  (url, { path, headers }) =>
    url.pathname === '/robots.txt' ? null : { status, body: `Bad key: ${path} ${JSON.stringify(headers)}` };

/** It copies a key into its links, as some sites do. A plain word there would be the site's own to publish. */
const workingFeed: Content = ({ pathname, search }) =>
  pathname === '/robots.txt'
    ? null
    : `<rss version="2.0"><channel><title>T</title>
        <item><title>Detour</title><link>/detour${/key=|=9/.test(search) ? search : ''}</link><description>&lt;a href="map"&gt;Map&lt;/a&gt;</description></item>
        <item><title>Delays</title></item></channel></rss>`;

let database: TestDatabase;
let env: Record<string, string | undefined>;
const sites: Site[] = [];

async function site(content: Content): Promise<Site> {
  const started = await startSite({ content });
  sites.push(started);

  return started;
}

async function keyed(content: Content, name: string, entry: (url: string, origin: string) => object) {
  const entries = [];

  for (const [index, [login, path, headers]] of KEYS.entries()) {
    const origin = `http://${login}${(await site(content)).host}`;
    entries.push({ id: `${name}-${index}`, headers, ...entry(origin + path, origin) });
  }

  return entries;
}

async function sourcesWithKeys() {
  const catalog = (url: string, origin: string) => ({ url: origin, catalog: url, currency: 'EUR' });
  const feed = (url: string) => ({ operator: 'City', feed: url });
  const table: Content = ({ pathname }) =>
    pathname === '/robots.txt' ? null : 'name,price,url,image\nKettle,19.90,kettle,kettle.png\n';
  const [refusing, resetting] = [await site(echoing(500)), await site(echoing(500))];
  resetting.fault(/./, { reset: 'at-once' });

  return {
    stores: [...(await keyed(echoing(200), 'bad-shop', catalog)), ...(await keyed(table, 'shop', catalog))],
    notices: [...(await keyed(echoing(400), 'bad-news', feed)), ...(await keyed(workingFeed, 'news', feed))],
    transit: await keyed(echoing(401), 'buses', (url) => ({
      operator: 'City',
      schedule: url,
      realtime: url.replace('/feed', '/live'),
    })),
    webhooks: [
      { url: `${refusing.url}/\${HOOK_TOKEN}`, secret: '${HOOK_SECRET}' },
      { url: `${resetting.url}/hooks/${MARK}?t=${MARK}`, secret: `${MARK}-typed` },
    ],
  };
}

function leaks(places: Record<string, unknown>): string[] {
  return Object.entries(places).flatMap(([place, content]) =>
    (JSON.stringify(content).match(new RegExp(`.{0,70}(${MARK}|${ENCODED_LOGIN}).{0,20}`, 'g')) ?? []).map(
      (found) => `${place}: ${found}`,
    ),
  );
}

async function printed(command: string, settings = env) {
  const { code, stdout, stderr } = await runCli(command.split(' '), settings);

  return { code, text: stdout + stderr };
}

beforeAll(async () => {
  database = await testDatabase();
  env = {
    ...database.env,
    ...VARIABLES,
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_LOG_LEVEL: 'debug',
    PORT: '0',
  };
});

afterAll(async () => {
  await Promise.all(sites.map((each) => each.close()));
  await database.close();
});

test('no secret is in a log, a job, an event, a command’s output or an API answer', async () => {
  const sources = await sourcesWithKeys();
  const seen: Record<string, unknown> = {};

  // Two days ago the bots met these sources, so everything is due again when the real processes start.
  const past = await simulation(database, {
    kinds: SOURCE_KINDS,
    works: (each) => ({ crawl: crawlWork(each), notices: noticeWork(each), ...transitBot(each).works }),
    clock: simulatedClock(after(new Date(), -2 * DAY).toISOString()),
    env: VARIABLES,
  });
  seen.applied = await past.apply(sources);
  await past.pass(HOUR / 30);

  // A problem is logged only when it is new.
  await database.db.query(sql`UPDATE feeds SET problem = NULL`);

  const scheduler = startCli(['run', 'scheduler'], env);
  try {
    const jobs = () => Promise.all(fleetQueues(past).map((queue) => queue.getJobs()));
    await waitFor(async () => (await jobs()).flat().length >= sites.length);
    seen.jobs = await jobs();
  } finally {
    await endProcess(scheduler.child, 'SIGTERM');
    await past.close();
  }

  const system = startCli(['start'], env);
  try {
    const [, base] = await waitFor(() => /Mannerly is at (http\S*\d)/.exec(system.output.stderr));

    const ask = async (path: string, body?: object) => {
      const answer = await fetch(base + path, {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${VARIABLES.MANNERLY_ADMIN_TOKEN}`,
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      });
      seen[`answer ${Object.keys(seen).length} to ${path}`] = [
        await answer.clone().text(),
        [...answer.headers],
      ];

      return answer;
    };
    const askFor = async (path: string) => (await ask(`/api/v1${path}`)).json();

    await waitFor(async () => {
      const [{ waiting, failed }] = await database.db.query(sql`
        SELECT (SELECT count(*) FROM feeds WHERE polled_at < now() - interval '1 day') AS waiting,
               (SELECT count(DISTINCT subscription_id) FROM deliveries WHERE problem IS NOT NULL) AS failed`);

      return waiting === 0 && failed === sources.webhooks.length;
    });

    const { paths } = await (await ask('/api/openapi.json')).json();
    const lists = Object.keys(paths).filter((path) => paths[path].get && !path.includes('{'));
    for (const path of [...lists, '/bot', '/metrics', '/queues/api/queues', '/queues/api/redis/stats'])
      await ask(path);

    const { subscriptions } = await askFor('/subscriptions');
    for (const { id } of subscriptions) await askFor(`/subscriptions/${id}`);
    for (const state of ['dead', 'retrying']) await askFor(`/deliveries?state=${state}`);
    for (const { id } of (await askFor('/products?q=kettle')).products) await askFor(`/products/${id}`);
    expect(JSON.stringify(await askFor('/events'))).toContain('source-health');

    for (const entry of await keyed(echoing(400), 'new', (url) => ({ operator: 'City', schedule: url }))) {
      expect((await ask('/api/v1/previews', { kind: 'transit', entry })).status).toBe(400);
      expect((await ask('/api/v1/sources', { kind: 'transit', entry })).status).toBe(201);
      expect(
        (await ask('/api/v1/sources', { kind: 'transit', entry: { ...entry, id: 'twin' } })).status,
      ).toBe(400);
    }

    for (const [command, holds] of [
      ['status', 'answered 401'],
      ['export offers', 'Kettle'],
      ['export notices', 'Detour'],
    ]) {
      seen[command] = (await printed(command)).text;
      expect(seen[command]).toContain(holds);
    }
  } finally {
    await endProcess(system.child, 'SIGTERM');
  }

  seen.events = await database.db.query(sql`SELECT * FROM events`);
  expect(system.output.stderr).toContain('a poll failed');
  expect(JSON.stringify(sites.map(({ log }) => log))).toContain(`Basic ${ENCODED_LOGIN}`);
  expect(leaks({ ...seen, logs: [scheduler.output, system.output] })).toEqual([]);
}, 240_000);

test('a fault in sources.yaml is named without quoting the secret on its line', async () => {
  const messages = [
    `*${MARK}`,
    `|${MARK}`,
    `"${MARK}`,
    `@${MARK}`,
    `!${MARK}`,
    `&${MARK}`,
    `[${MARK}]`,
    `"a\\${MARK}"`,
    `]${MARK}`,
  ].map((secret) => {
    const text = `webhooks:\n  - url: https://app.example/${MARK}\n    secret: ${secret}\n`;
    try {
      return (
        parseSourcesFile(text, { name: 'sources.yaml', kinds: SOURCE_KINDS, env: {} }) && `took ${secret[0]}`
      );
    } catch (error) {
      return error.message;
    }
  });

  expect(messages.filter((message) => !message.startsWith('sources.yaml, line'))).toEqual([]);
  expect(leaks({ messages })).toEqual([]);
});

test('a database that refuses its password is reported without it', async () => {
  const refusing = createServer((socket) =>
    socket.on('error', () => {}).on('data', () => socket.end()),
  ).listen(0, '127.0.0.1');
  await once(refusing, 'listening');
  const at = `127.0.0.1:${refusing.address().port}`;

  try {
    for (const password of [MARK, `${MARK}#1/`]) {
      const { code, text } = await printed('status', { DATABASE_URL: `postgres://me:${password}@${at}/db` });

      expect([code, text]).toEqual([1, expect.stringContaining('DATABASE_URL')]);
      expect(leaks({ text })).toEqual([]);
    }
  } finally {
    refusing.close();
  }
});
