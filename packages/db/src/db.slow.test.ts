import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/platform';
import { testDatabase } from '@mannerly/testing';
import { openDb, prepared, readValue, sql, writeValue } from './index.ts';
import { appliedMigrations, knownMigrations, migrate } from './migrate.ts';
import { inTransaction, withConnection } from './pool.ts';

const log = createLog('silent');
let database, settings;

beforeAll(async () => {
  database = await testDatabase({ alone: true });
  settings = readSettings(database.env);
});

afterAll(() => database.close());

test('a prepared statement serves several clients, and only a server keeps it', async () => {
  const clients = [await openDb(settings, log), await openDb(settings, log)];

  for (const db of clients) {
    const kept = await db.transaction(async (tx) => {
      for (const number of [1, 2])
        expect(await tx.query(prepared`SELECT ${number}::int * 2 AS twice`)).toEqual([{ twice: 2 * number }]);

      return tx.query(sql`SELECT FROM pg_prepared_statements`);
    });

    expect(kept).toHaveLength(db.embedded ? 0 : 1);
  }

  await Promise.all(clients.map((db) => db.close()));
});

test.each(knownMigrations().slice(0, -1))(
  'a database last migrated by %s opens, for several clients at once, with its data',
  async (last) => {
    await withConnection(settings, log, async ({ pool }) => {
      await pool.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
      await inTransaction(pool, (client) =>
        migrate(
          client,
          knownMigrations().filter((name) => name <= last),
        ),
      );
      await writeValue(database.db, 'written', 'long ago');

      const dbs = await Promise.all([1, 2, 3].map(() => openDb(settings, log)));
      await Promise.all(dbs.map((db) => db.close()));

      expect(await appliedMigrations(pool)).toEqual(knownMigrations());
      expect(await readValue(database.db, 'written')).toBe('long ago');
    });
  },
);

test('a database made by a newer version is refused, and says so', async () => {
  await database.db.query(sql`
    INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('1', '', '29990101000000_teleport')`);

  await expect(openDb(settings, log)).rejects.toThrow(/newer version of Mannerly.*29990101000000_teleport/);
});

test('a server that never answers is given up on, and the password stays out of the message', async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const url = `postgres://user:hunter2@127.0.0.1:${silent.address().port}/mannerly`;

  const error = await openDb(readSettings({ DATABASE_URL: url }), log).catch((thrown) => thrown);
  silent.close();

  expect(error.message).toBe('Cannot reach the database that DATABASE_URL names: timeout expired');
});
