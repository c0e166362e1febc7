import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/platform';
import { blankDatabase } from '@mannerly/testing';
import { backup, openDb, readValue, restore, sql, writeValue } from '../index.ts';
import { appliedMigrations, knownMigrations, migrate } from '../migrate.ts';
import { inTransaction, withConnection } from '../pool.ts';
import { dump } from './dump.ts';
import { readBatches, readHeader } from './file.ts';

const root = mkdtempSync(join(tmpdir(), 'mannerly-backup-'));
const log = createLog('silent');
const embedded = readSettings({ MANNERLY_DATA_DIR: join(root, 'data') });
const file = join(root, 'first.backup');
const AWKWARD = 'Çığ "quoted", (bracketed) \\ {braced}\n\t😀';

async function contents(path) {
  const rows = [];
  for await (const batch of readBatches(path)) rows.push(...batch.rows.map((row) => `${batch.table} ${row}`));

  return { ...(await readHeader(path)), rows: rows.toSorted((a, b) => a.localeCompare(b)) };
}

async function using(settings, work) {
  const db = await openDb(settings, log);

  return work(db).finally(() => db.close());
}

function altered(change) {
  const path = join(root, 'altered.backup');
  writeFileSync(path, change(readFileSync(file)));

  return path;
}

const edited = (edit) => (bytes) => gzipSync(edit(gunzipSync(bytes).toString()));

beforeAll(() =>
  using(embedded, async (db) => {
    await writeValue(db, 'awkward', AWKWARD);
    await db.query(sql`
      INSERT INTO sources (id, kind, name, host, config, origin)
      VALUES ('shop', 'store', ${AWKWARD}, 'shop.example', 'null', 'file')`);
    await db.query(sql`
      INSERT INTO feeds (source_id, role, url, host, kind, due_at)
      SELECT 'shop', 'sitemap', 'https://shop.example/' || n, 'shop.example', 'crawl', now()
      FROM generate_series(1, 5000) n`);
    await db.query(sql`CREATE TABLE arrivals_one_day PARTITION OF arrivals FOR VALUES IN ('2027-01-02')`);
    await db.query(sql`
      INSERT INTO arrivals (source_id, service_date, trip_id, instance, stop_sequence, stop_id, observed_at, watched_since, basis)
      VALUES ('shop', '2027-01-02', 'trip', 0, 1, 'stop', now(), now(), 'position')`);

    await backup(embedded, file, log);
    await writeValue(db, 'later', true);
  }),
);

afterAll(() => rmSync(root, { recursive: true, force: true }));

test('a backup taken while the database is in use is private, and leaves nothing else behind', () => {
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(readdirSync(embedded.dataDir).toSorted((a, b) => a.localeCompare(b))).toEqual(['postgres', 'run']);
});

test('a backup never writes over another kind of file, nor passes off a missing database as an empty one', async () => {
  const notes = join(root, 'notes.txt');
  writeFileSync(notes, 'mine');

  await expect(backup(embedded, notes, log)).rejects.toThrow('exists and is not a backup');
  await expect(backup({ ...embedded, dataDir: join(root, 'typo') }, file, log)).rejects.toThrow(
    'no Mannerly database',
  );
  expect(readFileSync(notes, 'utf8')).toBe('mine');
});

test.each([
  ['is empty', () => '', 'not a whole Mannerly backup'],
  ['is some other file', () => gzipSync('{"name":"other"}\n'), 'it holds something else'],
  ['is cut short', (bytes) => bytes.subarray(0, -100), 'not a whole Mannerly backup'],
  ['has a damaged byte', (bytes) => bytes.map((byte, at) => (at === 5000 ? byte ^ 1 : byte)), 'not a whole'],
  ['lacks its last line', edited((text) => text.replace('"end"\n', '')), 'its end is missing'],
  [
    'is from a newer version',
    edited((text) => text.replace('"migrations":[', '$&"2999_new",')),
    'newer version',
  ],
  [
    'has rows that do not fit',
    edited((text) => text.replace('"(1,shop,', '"(1,other,')),
    'nothing was changed',
  ],
])('a file that %s is refused', async (_, change, message) => {
  await expect(restore(embedded, altered(change), log)).rejects.toThrow(message);
});

test('refused files change nothing, and nor does a restore while the database is in use', () =>
  using(embedded, async (db) => {
    await expect(restore(embedded, file, log)).rejects.toThrow('The database is in use');

    expect(await readValue(db, 'later')).toBe(true);
    expect(await db.query(sql`SELECT FROM feeds`)).toHaveLength(5000);
  }));

test('a restore goes back to the backup, keeps what it replaced, and numbering carries on', async () => {
  const { previous } = await restore(embedded, file, log);

  expect((await contents(previous)).rows).toContain('stored_values (later,true)');
  await using(embedded, async (db) => {
    expect(await db.query(sql`SELECT key, value FROM stored_values`)).toEqual([
      { key: 'awkward', value: AWKWARD },
    ]);
    expect(await db.query(sql`SELECT nextval('feeds_id_seq') > 5000 AS fresh`)).toEqual([{ fresh: true }]);
    await db.query(sql`DELETE FROM sources`);
    expect(await db.query(sql`SELECT FROM feeds`)).toEqual([]);
  });
});

test('an embedded backup restores into another database, a Postgres server if the tests have one, row for row', async () => {
  const target = await blankDatabase();
  const again = join(root, 'again.backup');

  try {
    await restore(readSettings(target.env), file, log);
    await withConnection(readSettings(target.env), log, ({ pool }) => dump(pool, again));
  } finally {
    await target.close();
  }

  expect(await contents(again)).toEqual(await contents(file));
});

test('a backup from an earlier version is restored and then migrated', async () => {
  const old = join(root, 'old.backup');

  await withConnection(embedded, log, async ({ pool }) => {
    await pool.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await inTransaction(pool, (client) => migrate(client, knownMigrations().slice(0, 1)));
    await pool.query(`INSERT INTO stored_values VALUES ('old', 'true')`);
    await dump(pool, old);
    await inTransaction(pool, migrate);

    await pool.query('DELETE FROM stored_values');
  });
  await restore(embedded, old, log);

  await withConnection(embedded, log, async ({ pool }) => {
    expect(await appliedMigrations(pool)).toEqual(knownMigrations());
    expect((await pool.query('SELECT key FROM stored_values')).rows).toEqual([{ key: 'old' }]);
  });
});

test('a restore keeps what sites have asked of us since the backup', async () => {
  const settings = readSettings({ MANNERLY_DATA_DIR: join(root, 'asked') });
  const older = join(root, 'asked.backup');
  const tomorrow = new Date(Date.now() + 86_400_000);
  const feed = { url: 'https://shop.example/1' };
  await restore(settings, file, log);

  await using(settings, async ({ prisma }) => {
    await prisma.host.create({ data: { host: 'shop.example', delayMs: 9000, excluded: ['/old'] } });
    await backup(settings, older, log);

    await prisma.host.updateMany({ data: { stopped: true, delayMs: 2000, excluded: ['/new'] } });
    await prisma.host.create({ data: { host: 'other.example', stopped: true } });
    await prisma.lane.create({ data: { host: 'busy.example', kind: 'crawl', closedUntil: tomorrow } });
    await prisma.feed.updateMany({ where: feed, data: { notBefore: tomorrow } });
  });
  await restore(settings, older, log);

  await using(settings, async ({ prisma }) => {
    expect(await prisma.host.findMany({ orderBy: { host: 'asc' } })).toMatchObject([
      { host: 'other.example', stopped: true },
      { host: 'shop.example', stopped: true, delayMs: 9000, excluded: ['/new', '/old'] },
    ]);
    expect(await prisma.lane.findMany()).toMatchObject([{ host: 'busy.example', closedUntil: tomorrow }]);
    expect(await prisma.feed.findFirst({ where: feed })).toMatchObject({
      notBefore: tomorrow,
      dueAt: tomorrow,
    });
  });
});
