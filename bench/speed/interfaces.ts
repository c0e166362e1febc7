// Every command and every route, on a small and a large installation, embedded and on Postgres and Redis.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Env, createLog, installPath, readSettings } from '@mannerly/platform';
import { type Db, backup, openDb, sql } from '@mannerly/db';
import { startNoticeBoard, startShop, startWebhookReceiver } from '@mannerly/simweb';
import { endProcess, freePort, runCli, startCli, waitFor } from '@mannerly/testing';
import { READERS, writeInput } from './growth.ts';
import { ADMIN_TOKEN, type OwnSites, timeRoutes } from './installation/routes.ts';
import { seedInstallation } from './installation/seed.ts';
import { LARGE, SMALL, type Size } from './installation/size.ts';
import { withRig } from './rig.ts';
import { type Row, type Section, figure, note } from './row.ts';

type Times = Map<string, number>;

/** Those that need a database. They run beside a server, as they would beside `start`. */
const COMMANDS = [
  'token',
  'doctor',
  'keys list',
  'keys rotate',
  'status',
  'status shop-0',
  'apply sources.yaml',
  'export offers',
  'export offers --source shop-1 --format csv',
  'export prices',
  'export prices --source shop-1',
  'export clicks',
  'export notices',
  'export arrivals',
  'host show shop-0.example',
  'host slow shop-0.example',
  'host exclude shop-0.example /outlet',
  'host stop shop-0.example',
  'host resume shop-0.example',
  'import-catalog manual catalog.xml',
  'import-catalog manual shrunken.xml',
  'held refuse manual',
  'held accept manual',
  'import-schedule buses-1 gtfs.zip',
  'crawl SHOP',
  'backup again.backup',
];

const quiet = createLog('error');

/** From the start of the process to its end. What it prints is thrown away. */
async function timeCommand(args: string[], env: Env, cwd: string): Promise<number> {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [installPath('bin/mannerly.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [said] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new Error(`mannerly ${args.join(' ')} failed: ${said}`);

  return performance.now() - startedAt;
}

async function withDb<T>(env: Env, use: (db: Db) => Promise<T>): Promise<T> {
  const db = await openDb(readSettings(env), quiet);

  return use(db).finally(() => db.close());
}

/** A product that two stores sell, one of its offers, and a subscription. */
async function sampleIds(db: Db) {
  const [ids] = await db.query<{ product: number; offer: number; subscription: string }>(sql`
    SELECT product_id AS product, offers.id AS offer, subscriptions.id AS subscription FROM offers, subscriptions
    WHERE source_id = 'shop-1' AND origin = 'admin' ORDER BY offers.id LIMIT 1`);

  return ids!;
}

/** `given` names an empty database. No contact is set, so no site off this machine could be asked anything. */
async function timeInstallation(given: Env, folder: string, sites: OwnSites): Promise<Times> {
  const env = { ...given, MANNERLY_ADMIN_TOKEN: ADMIN_TOKEN, PORT: String(await freePort()) };
  const times: Times = new Map();

  async function time(command: string, when = '') {
    times.set(
      `${command}${when}`,
      await timeCommand(command.replace('SHOP', sites.shopUrl).split(' '), env, folder),
    );
  }

  async function whileRunning(command: string, work = async () => {}) {
    const startedAt = performance.now();
    const { child, output } = startCli(command.split(' '), env, folder);

    try {
      await waitFor(() => output.stderr.includes('"running"'));
      times.set(`${command} (until it runs)`, performance.now() - startedAt);
      await work();
    } finally {
      await endProcess(child, 'SIGTERM');
    }
  }

  await time('status', ' (makes the database)');
  await time('apply sources.yaml', ' (the first time)');
  await time('restore seed.backup');

  // Autovacuum would otherwise do this in the middle of some timing.
  const ids = await withDb(env, (db) => db.query(sql`VACUUM`).then(() => sampleIds(db)));

  await whileRunning('start');
  await whileRunning('run server', async () => {
    for (const [route, ms] of await timeRoutes(`http://127.0.0.1:${env.PORT}`, ids, sites))
      times.set(route, ms);
    for (const command of COMMANDS) await time(command);

    // A store of the file's can only be moved in the file.
    await withDb(env, (db) => db.prisma.source.update({ where: { id: 'shop-1' }, data: { origin: 'cli' } }));
    await time('move shop-1 https://moved.example');
  });

  return times;
}

async function timeFileCommands(folder: string, isLarge: boolean): Promise<Times> {
  const times: Times = new Map();
  const home = mkdtempSync(join(folder, 'files-'));

  for (const command of ['--help', 'init']) times.set(command, await timeCommand([command], {}, home));

  for (const [name, reader] of Object.entries(READERS)) {
    if (reader.command.startsWith('apply')) continue;

    writeInput(home, reader, isLarge ? reader.usual : 3);
    times.set(
      `${reader.command} (${name}, ${figure(reader.usual, reader.of)})`,
      await timeCommand(reader.command.split(' '), {}, home),
    );
  }

  return times;
}

/** Seeds one database, and restores its backup into each of the two that are timed. */
async function atSize(size: Size) {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-interfaces-'));
  const [hook, shop, board] = await Promise.all([startWebhookReceiver(), startShop(), startNoticeBoard()]);
  const sites = { hookUrl: hook.url, shopUrl: shop.url, feedUrl: board.feedUrl };

  try {
    const servers = await withRig(async ({ env, platform }) => {
      note(`seeding ${size.stores} stores`);
      await seedInstallation(platform, size, folder, hook.url);
      note(`${(await backup(platform.settings, join(folder, 'seed.backup'), quiet)).rows} rows`);
      await platform.db.query(sql`CREATE DATABASE timed`);

      const { DATABASE_URL, REDIS_URL, MANNERLY_DATA_DIR } = env;

      return timeInstallation(
        { DATABASE_URL: DATABASE_URL!.replace(/\w+$/, 'timed'), REDIS_URL, MANNERLY_DATA_DIR },
        folder,
        sites,
      );
    });
    const embedded = await timeInstallation({ MANNERLY_DATA_DIR: join(folder, 'data') }, folder, sites);

    return { servers, embedded, files: await timeFileCommands(folder, size === LARGE) };
  } finally {
    await Promise.all([hook, shop, board].map((site) => site.close()));
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** As `--help` lists them, so that a new one cannot go untimed unnoticed. */
async function commandsUnder(group: string[] = []): Promise<string[]> {
  const { stdout } = await runCli([...group, '--help']);
  const names = [...(stdout.split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help)([\w-]+)/gm)];
  const found: string[] = [];

  for (const [, name] of names) found.push(...(await commandsUnder([...group, name!])));

  return names.length > 0 ? found : [group.join(' ')];
}

export const interfaces: Section = async () => {
  const [small, large] = [await atSize(SMALL), await atSize(LARGE)];
  const ms = (times: Times, work: string) => figure(times.get(work)!, 'ms');
  const both = ({ embedded, servers }: typeof small, work: string) =>
    `${ms(embedded, work)} embedded, ${ms(servers, work)} on servers`;

  const rows: Row[] = [
    ...[...small.files].map(([work, smallMs]) => ({
      work,
      ours: ms(large.files, work),
      beside: `Small: ${ms(small.files, work)}`,
      ...(/^(--help|inspect)/.test(work) && { target: 'Starts in under 400 ms', met: smallMs < 400 }),
    })),
    ...[...small.servers.keys()].map((work) => ({
      work,
      ours: both(large, work),
      beside: `Small: ${both(small, work)}`,
    })),
  ];
  const untimed = (await commandsUnder()).filter((name) => !rows.some(({ work }) => work.startsWith(name)));

  return [...rows, ...untimed.map((work) => ({ work, ours: 'not timed', met: false }))];
};
