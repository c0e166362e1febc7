import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/platform';
import { isDatabaseAway, openDb, prepared, sql } from '@mannerly/db';
import { startShop } from '@mannerly/simweb';
import { runCli, startCli, startPgBouncer, startPostgres, waitFor } from '@mannerly/testing';

jest.setTimeout(120_000);

const PASSWORD = 'a#b?c$d';
const home = mkdtempSync(join(tmpdir(), 'mannerly-home-'));
const open = (url, env = {}) =>
  openDb(readSettings({ DATABASE_URL: url, HOME: home, ...env }), createLog('silent'));
let postgres, shop;

/** As providers hand one out: its owner is no superuser. Its time zone is not UTC. */
function newDatabase(name) {
  const statements = [
    `CREATE DATABASE ${name} OWNER tenant`,
    `ALTER DATABASE ${name} SET timezone = 'Asia/Tokyo'`,
  ];
  for (const statement of statements) execFileSync('psql', ['-q', postgres.url, '-c', statement]);

  return new URL(name, postgres.url).href;
}

const tenantAt = (host, database) =>
  `postgresql://tenant:${PASSWORD}@${host}:${new URL(postgres.url).port}/${database}`;

beforeAll(async () => {
  [postgres, shop] = await Promise.all([startPostgres({ tls: true }), startShop({ products: 3 })]);
  execFileSync('psql', ['-q', postgres.url, '-c', `CREATE ROLE tenant LOGIN PASSWORD '${PASSWORD}'`]);
  newDatabase('managed');
});

afterAll(async () => {
  await Promise.all([postgres.close(), shop.close()]);
  rmSync(home, { recursive: true });
});

describe('a server that demands TLS, with a certificate of its own for localhost', () => {
  test.each([
    ['127.0.0.1', '', true],
    ['127.0.0.1', 'sslmode=disable', false],
    ['127.0.0.1', 'sslmode=allow', true],
    ['127.0.0.1', 'sslmode=prefer', true],
    ['127.0.0.1', 'sslmode=require', true],
    ['127.0.0.1', 'ssl=true', true],
    ['127.0.0.1', 'sslmode=require&channel_binding=require', true],
    ['127.0.0.1', 'sslmode=require&sslrootcert=OWN', true],
    ['127.0.0.1', 'sslmode=verify-ca', false],
    ['127.0.0.1', 'sslmode=verify-ca&sslrootcert=OWN', true],
    ['127.0.0.1', 'sslmode=verify-full&sslrootcert=OWN', false],
    ['localhost', 'sslmode=verify-full&sslrootcert=OWN', true],
    ['localhost', 'sslmode=verify-full&sslrootcert=/nowhere.crt', false],
    ['localhost', 'sslmode=verify-full', false],
    ['localhost', 'sslmode=verify-full&sslrootcert=system', false],
    ['localhost', 'sslmode=required', false],
  ])('at %s?%s is reached: %s, as by psql', async (host, query, isReached) => {
    const url = `${tenantAt(host, 'managed')}?${query.replace('OWN', postgres.certificate)}`;
    const psql = spawnSync('psql', [url, '-c', ''], { env: { PATH: process.env.PATH, HOME: home } });

    const ours = await open(url).then(
      (db) => db.close().then(() => 'reached'),
      (error) => error.message,
    );

    expect(psql.status === 0).toBe(isReached);
    expect(ours).toMatch(isReached ? /^reached$/ : /^Cannot reach the database/);
    expect(ours).not.toContain(PASSWORD);
  });

  test('is crawled into and backed up from an address with a provider’s extra parameters', async () => {
    const extras =
      'sslmode=require&options=-c%20work_mem%3D8MB&schema=public&pgbouncer=true&connection_limit=1';
    const env = { DATABASE_URL: `${tenantAt('127.0.0.1', 'managed')}?${extras}`, MANNERLY_DATA_DIR: home };

    expect(await runCli(['crawl', shop.url], env)).toMatchObject({ code: 0, records: { length: 3 } });
    expect((await runCli(['backup', 'saved.backup'], env)).code).toBe(0);

    newDatabase('restored');
    const restored = { ...env, DATABASE_URL: tenantAt('127.0.0.1', 'restored') };
    expect(await runCli(['restore', 'saved.backup'], restored)).toMatchObject({ code: 0 });
    expect((await runCli(['export', 'offers'], restored)).records).toHaveLength(3);
  });
});

describe.each(['session', 'transaction'])('PgBouncer in %s mode', (mode) => {
  let bouncer;

  beforeAll(async () => (bouncer = await startPgBouncer(newDatabase(`${mode}_mode`), mode)));
  afterAll(() => bouncer.close());

  test('carries the whole system, its queue included, and a command beside it', async () => {
    const env = { DATABASE_URL: bouncer.url, MANNERLY_DATA_DIR: home, PORT: '0' };
    const system = startCli(['start'], env);

    try {
      const [, url] = await waitFor(() => /Mannerly is at (http:\S*\d)/.exec(system.output.stderr));
      expect(await runCli(['crawl', shop.url, '--limit', '1'], env)).toMatchObject({ code: 0 });
      await waitFor(async () => (await runCli(['export', 'offers'], env)).records.length === 3);

      expect((await fetch(`${url}/healthz`)).status).toBe(200);
    } finally {
      system.child.kill('SIGTERM');
    }

    const { code, stderr } = await system.exited;
    expect([code, stderr.match(/.*"level":"?(warn|error|40|50).*/g)]).toEqual([0, null]);
  });

  test('gives every transaction our time zone and time-out, whichever session it gets', async () => {
    const db = await open(bouncer.url);
    await Promise.all([...Array(5)].map(() => db.query(sql`SELECT pg_sleep(0.05)`)));
    // The sessions that our connections set up give way to new ones, where the mode allows it.
    bouncer.reconnect();
    const settings = prepared`
      SELECT current_setting('timezone') AS zone, current_setting('idle_in_transaction_session_timeout') AS idle
      FROM pg_sleep(0.05)`;

    const seen = await Promise.all([...Array(20)].map(() => db.transaction((tx) => tx.query(settings))));
    const zones = await Promise.all([...Array(20)].map(() => db.query(settings)));
    await db.close();

    expect(new Set(seen.flat().map(({ zone, idle }) => `${zone} ${idle}`))).toEqual(new Set(['UTC 30s']));
    expect(new Set(zones.flat().map(({ zone }) => zone))).toEqual(new Set(['UTC']));
  });

  test('is taken for an outage when Postgres dies behind it', async () => {
    const db = await open(bouncer.url);
    await Promise.all([1, 2].map(() => db.query(sql`SELECT pg_sleep(0.05)`)));
    const failed = db.query(sql`SELECT pg_sleep(30)`).catch((error) => error);
    await db.query(sql`SELECT pg_sleep(0.1)`);

    await postgres.restart('SIGQUIT', 0);

    expect([(await failed).message, isDatabaseAway(await failed)]).toEqual([expect.any(String), true]);
    await db.close();
  });
});
