import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { createLog, installPath, readSettings } from '@mannerly/platform';
import { waitFor } from '@mannerly/testing';
import { openDb, readValue, sql, writeValue } from '../index.ts';
import { appliedMigrations, knownMigrations, migrate } from '../migrate.ts';
import { connect } from '../pool.ts';

const root = mkdtempSync(join(tmpdir(), 'mannerly-embedded-'));
const log = createLog('silent');
const folder = (name) => readSettings({ MANNERLY_DATA_DIR: join(root, name) });

afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Knowing its folder, a test can find the process that the product started for it. */
async function databasePid(settings) {
  const connected = await connect(settings, log);
  const { pid } = await connected.embedded.attachment();
  await connected.close();

  return pid;
}

test('users that start together in a long path share one database, which only the owner can reach', async () => {
  const settings = folder(`Örnek mağaza/${'long '.repeat(40)}name`);
  const dbs = await Promise.all([1, 2, 3, 4].map(() => openDb(settings, log)));

  await Promise.all(dbs.map((db, index) => writeValue(db, `user ${index}`, index)));
  await Promise.all(dbs.slice(1).map((db) => db.close()));

  expect(await dbs[0].query(sql`SELECT FROM stored_values`)).toHaveLength(4);
  expect(readdirSync(join(settings.dataDir, 'run')).filter((name) => name.startsWith('lock-'))).toHaveLength(
    1,
  );
  expect(statSync(join(settings.dataDir, 'run')).mode & 0o077).toBe(0);

  await dbs[0].close();
  await waitFor(() => !existsSync(join(settings.dataDir, 'postgres/postmaster.pid')));
});

test('busy work waits for an open transaction, and the next transaction for it, even if either fails', async () => {
  const db = await openDb(folder('taking turns'), log);
  const steps = [];

  await Promise.allSettled([
    db.transaction(async (tx) => {
      await writeValue(tx, 'first', true);
      steps.push('first transaction');
      throw new Error('undone');
    }),
    db.betweenTransactions(async () => {
      await readValue(db, 'first');
      steps.push('busy work');
      throw new Error('given up');
    }),
    db.transaction(async () => steps.push('second transaction')),
  ]);
  await db.close();

  expect(steps).toEqual(['first transaction', 'busy work', 'second transaction']);
});

test('a killed database comes back by itself, with every commit and no half transaction', async () => {
  const settings = folder('killed');
  const db = await openDb(settings, log);
  const pid = await databasePid(settings);

  await writeValue(db, 'committed', true);
  await expect(
    db.transaction(async (tx) => {
      await writeValue(tx, 'half done', true);
      process.kill(pid, 'SIGKILL');
      await writeValue(tx, 'never', true);
    }),
  ).rejects.toThrow(/terminated|EPIPE|ECONNRESET/);

  const keys = await waitFor(() => db.query(sql`SELECT key FROM stored_values`).catch(() => null));
  expect(keys).toEqual([{ key: 'committed' }]);
  await db.close();
});

test('signals leave the database up for as long as it has users', async () => {
  const settings = folder('killed');
  const db = await openDb(settings, log);
  const pid = await databasePid(settings);

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.kill(pid, signal);

  expect(await readValue(db, 'committed')).toBe(true);
  expect(await databasePid(settings)).toBe(pid);
  await db.close();
});

test('the database shuts down cleanly after its last user is killed', async () => {
  const settings = folder('killed');
  const db = await openDb(settings, log);
  const stay = `net.connect('run/attach').on('data', () => console.log('attached'))`;
  const user = spawn(process.execPath, ['--eval', stay], { cwd: settings.dataDir });
  const running = () => existsSync(join(settings.dataDir, 'postgres/postmaster.pid'));

  await once(user.stdout, 'data');
  await db.close();
  expect(running()).toBe(true);

  user.kill('SIGKILL');
  await waitFor(() => !running());
});

test('kills during the first start and during a migration leave a folder that opens', async () => {
  const settings = folder('first start');
  mkdirSync(settings.dataDir);
  const first = spawn(process.execPath, [installPath('dist/database/main.js')], { cwd: settings.dataDir });

  await waitFor(() => ['postgres.new', 'postgres'].some((name) => existsSync(join(settings.dataDir, name))));
  first.kill('SIGKILL');
  await once(first, 'close');

  const connected = await connect(settings, log);
  const client = await connected.pool.connect();
  await client.query('BEGIN');
  await migrate(client);
  process.kill((await connected.embedded.attachment()).pid, 'SIGKILL');
  await once(client, 'error');
  client.release(true);

  expect(await waitFor(() => appliedMigrations(connected.pool).catch(() => null))).toEqual([]);
  const db = await openDb(settings, log);
  expect(await appliedMigrations(connected.pool)).toEqual(knownMigrations());
  await Promise.all([db.close(), connected.close()]);
});

test('a damaged database is refused with its folder and the cause, and is not written over', async () => {
  const settings = folder('killed');
  const control = join(settings.dataDir, 'postgres/global/pg_control');

  writeFileSync(control, 'damaged');
  await expect(openDb(settings, log)).rejects.toThrow(/embedded database in .*killed: .*pg_control/);

  rmSync(join(settings.dataDir, 'postgres/PG_VERSION'));
  await expect(openDb(settings, log)).rejects.toThrow('PG_VERSION file is missing');
  expect(statSync(control).size).toBe('damaged'.length);
});
