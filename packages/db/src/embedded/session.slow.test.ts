import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';
import pg from 'pg';
import { createBridge } from './bridge.ts';
import { createCluster } from './create-cluster.ts';
import { openEngine } from './engine.ts';
import { tidy } from './upkeep.ts';

const PATIENCE_MS = 1500;
const root = fs.mkdtempSync(join(tmpdir(), 'mannerly-session-'));
let pglite, bridge, server, first, second;

async function client() {
  const opened = new pg.Client({ host: root, user: 'postgres' }).on('error', () => {});
  await opened.connect();

  return opened;
}

const notes = async () =>
  (await second.query('SELECT text FROM notes ORDER BY 1')).rows.map((row) => row.text);

beforeAll(async () => {
  createCluster(join(root, 'postgres'), pathToFileURL(installPath('dist/database/empty-cluster.json.gz')));
  pglite = await openEngine(join(root, 'postgres'), console.error);
  bridge = createBridge(pglite, PATIENCE_MS);
  server = createServer((socket) => bridge.accept(socket)).listen(join(root, '.s.PGSQL.5432'));
  [first, second] = [await client(), await client()];
  await first.query('CREATE TABLE notes (text text)');
});

afterAll(async () => {
  await Promise.all([first.end(), second.end()]);
  server.close();
  await pglite.close();
  fs.rmSync(root, { recursive: true });
});

test("another client's statement never lands inside a transaction", async () => {
  await first.query(`BEGIN; INSERT INTO notes VALUES ('undone')`);
  const written = second.query('INSERT INTO notes VALUES ($1)', ['kept']);
  await expect(first.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
  await first.query('ROLLBACK');
  await written;

  expect(await notes()).toEqual(['kept']);
});

test.each([
  ['drops', (leaver) => leaver.connection.stream.destroy()],
  ['freezes', () => {}],
])('a client that %s inside a transaction is rolled back, and the others go on', async (_, leave) => {
  const leaver = await client();
  await leaver.query(`BEGIN; INSERT INTO notes VALUES ('abandoned')`);
  leave(leaver);

  expect(await notes()).toEqual(['kept']);
  await expect(leaver.query('COMMIT')).rejects.toThrow(/terminated|not queryable/);
});

test("one client's NOTIFY reaches another that listens", async () => {
  await first.query('LISTEN news');
  const heard = once(first, 'notification');
  await second.query('SELECT pg_notify($1, $2)', ['news', 'hello']);

  expect((await heard)[0].payload).toBe('hello');
});

test('a value of many megabytes goes in and comes back whole', async () => {
  const text = 'çğ0123456789'.repeat(1_000_000);

  expect((await first.query('SELECT $1::text AS text', [text])).rows[0].text === text).toBe(true);
});

test('trigram search is available', async () => {
  await first.query('CREATE EXTENSION pg_trgm');

  expect((await first.query(`SELECT 'kettle' % 'ketle' AS alike`)).rows).toEqual([{ alike: true }]);
});

test('a commit flushes the log file before it is answered', async () => {
  const flushed = [];
  const fsync = jest
    .spyOn(fs, 'fsyncSync')
    .mockImplementation((file) => flushed.push(fs.fstatSync(file).ino));

  await first.query(`INSERT INTO notes VALUES ('durable')`);
  fsync.mockRestore();

  const { rows } = await first.query('SELECT pg_walfile_name(pg_current_wal_lsn()) AS name');
  expect(flushed).toContain(fs.statSync(join(root, 'postgres/pg_wal', rows[0].name)).ino);
});

test('with upkeep, rewriting the same rows grows neither the table nor the log', async () => {
  await first.query(`CREATE TABLE churn AS SELECT repeat('x', 1000) AS text FROM generate_series(1, 10000)`);
  const sizes = [];

  for (let round = 0; round < 10; round++) {
    await first.query('UPDATE churn SET text = text; SELECT pg_stat_force_next_flush()');
    await tidy(pglite, bridge);
    const { rows } = await first.query(`
      SELECT pg_relation_size('churn')::int AS "table", (pg_current_wal_lsn() - redo_lsn)::int AS log
      FROM pg_control_checkpoint()`);
    sizes.push(rows[0]);
  }

  expect(sizes.at(-1).table).toBeLessThanOrEqual(sizes[0].table * 1.1);
  expect(Math.max(...sizes.map((size) => size.log))).toBeLessThan(33 * 2 ** 20);
});
