import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createLog, readSettings } from '@mannerly/platform';
import { testDatabase } from '@mannerly/testing';
import { isDatabaseAway, openDb, sql } from './index.ts';

let database, db;

beforeAll(async () => {
  database = await testDatabase({ alone: true });
  db = database.db;
});

afterAll(() => database.close());

test("SQL and Prisma's queries share a transaction, and are rolled back together", async () => {
  const failed = db.transaction(async (tx) => {
    await tx.prisma.storedValue.create({ data: { key: 'by prisma', value: 1 } });
    await tx.query(sql`INSERT INTO stored_values VALUES ('by sql', '2')`);

    expect(await tx.prisma.storedValue.count()).toBe(2);
    expect(await tx.query(sql`SELECT count(*) FROM stored_values`)).toEqual([{ count: 2 }]);
    throw new Error('changed my mind');
  });

  await expect(failed).rejects.toThrow('changed my mind');
  expect(await db.prisma.storedValue.count()).toBe(0);
});

test('transactions that run together each keep their own connection', async () => {
  const seen = await Promise.all(
    ['a', 'b', 'c', 'd'].map((key) =>
      db.transaction(async (tx) => {
        await tx.prisma.singleRead.create({ data: { url: key, notBefore: new Date() } });

        return tx.query(sql`DELETE FROM single_reads RETURNING url`);
      }),
    ),
  );

  expect(seen).toEqual(['a', 'b', 'c', 'd'].map((url) => [{ url }]));
});

test('text that Postgres would reject is stored without the characters at fault', async () => {
  await db.prisma.storedValue.create({ data: { key: 'a\0b', value: { text: 'c\0d\uD800' } } });

  expect(await db.prisma.storedValue.findUnique({ where: { key: 'ab' } })).toEqual({
    key: 'ab',
    value: { text: 'cd\uFFFD' },
  });
});

test('a time is the same instant through Prisma and SQL, in a database with another time zone', async () => {
  const [{ name }] = await db.query(sql`SELECT current_database() AS name`);
  await db.query({ text: `ALTER DATABASE ${name} SET timezone = 'Europe/Istanbul'`, values: [] });
  const zoned = await openDb(readSettings(database.env), createLog('silent'));
  const notBefore = new Date('2027-03-01T08:00:00Z');

  await zoned.prisma.singleRead.create({ data: { url: 'zoned', notBefore } });

  expect(await zoned.query(sql`SELECT not_before FROM single_reads`)).toEqual([{ notBefore }]);
  await zoned.close();
});

test('a query passed through a wrapper can be repeated', async () => {
  const twice = db.through(async (query) => [await query(), await query()].at(-1));
  await db.prisma.host.create({ data: { host: 'twice.example' } });

  await twice.prisma.host.updateMany({ data: { delayMs: { increment: 1 } } });

  expect(await db.prisma.host.findFirst()).toMatchObject({ delayMs: 2 });
});

test('a connection that the server ends is an outage, whichever way the next query goes', async () => {
  if (db.embedded) return;

  for (const next of [(tx) => tx.prisma.host.count(), (tx) => tx.query(sql`SELECT 1`), async () => {}]) {
    const error = await db
      .transaction(async (tx) => {
        const [{ pid }] = await tx.query(sql`SELECT pg_backend_pid() AS pid`);
        await db.query(sql`SELECT pg_terminate_backend(${pid}, 5000)`);
        await next(tx);
      })
      .catch((thrown) => thrown);

    expect([error, isDatabaseAway(error)]).toEqual([error, true]);
  }
});
