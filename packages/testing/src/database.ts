import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Env, createLog, readSettings } from '@mannerly/platform';
import { type Db, openDb, raw, sql } from '@mannerly/db';
import pg from 'pg';

export interface BlankDatabase {
  /** Points a child process, or `readSettings`, at this database and its queues. */
  env: Env;
  close(): Promise<void>;
}

export interface TestDatabase extends BlankDatabase {
  db: Db;
  /** Empties every table. */
  reset(): Promise<void>;
  /** Every row of every table, as one text to search. */
  dump(): Promise<string>;
}

async function onServer(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A database that nothing has opened: on the servers that TEST_DATABASE_URL and TEST_REDIS_URL name, else embedded. */
export async function blankDatabase(): Promise<BlankDatabase> {
  const { TEST_DATABASE_URL: server, TEST_REDIS_URL: redis } = process.env;
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const dataDir = await mkdtemp(join(tmpdir(), 'mannerly-test-'));
  const env: Env = { MANNERLY_DATA_DIR: dataDir, MANNERLY_QUEUE_PREFIX: name };

  if (server) {
    await onServer(server, `CREATE DATABASE ${name}`);
    env.DATABASE_URL = new URL(name, server).href;
    env.REDIS_URL = redis;
  }

  return {
    env,

    async close() {
      if (server) await onServer(server, `DROP DATABASE ${name} WITH (FORCE)`);
      await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** An open, migrated and empty database. */
export async function testDatabase(): Promise<TestDatabase> {
  const blank = await blankDatabase();
  const db = await openDb(readSettings(blank.env), createLog(process.env.TEST_LOG_LEVEL ?? 'silent'));

  const tables = () =>
    db.query<{ name: string }>(sql`
        SELECT quote_ident(tablename) AS name FROM pg_tables
        WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`);

  return {
    db,
    env: blank.env,

    async reset() {
      const deletions = (await tables()).map(({ name }, n) => `emptied_${n} AS (DELETE FROM ${name})`);

      // TRUNCATE makes and syncs new files for every table and index, which costs more than most tests do.
      await db.query(sql`
        WITH ${raw(deletions.join())}
        SELECT setval(quote_ident(sequencename), start_value, false) FROM pg_sequences WHERE schemaname = 'public'`);
    },

    async dump() {
      const rows = (await tables()).map(({ name }) =>
        db.query(sql`SELECT whole::text FROM ${raw(name)} AS whole`),
      );

      return JSON.stringify(await Promise.all(rows));
    },

    async close() {
      await db.close();
      await blank.close();
    },
  };
}
