import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '@mannerly/platform';
import pg from 'pg';
import { type TestDatabase, openTestDatabase } from './opened-database.ts';
import { borrowWorkerDatabase } from './worker-database.ts';

export type { TestDatabase };

export type BlankDatabase = Pick<TestDatabase, 'env' | 'close'>;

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

/**
 * An open, migrated and empty database. An embedded one is the jest worker's, and is still running from the last test
 * file, unless the test needs it `alone`: to restore into it, to kill it, or to see it start and stop.
 */
export async function testDatabase({ alone = false } = {}): Promise<TestDatabase> {
  const borrowed = !alone && !process.env.TEST_DATABASE_URL && (await borrowWorkerDatabase(openTestDatabase));
  if (borrowed) return borrowed;

  const blank = await blankDatabase();
  const database = await openTestDatabase(blank.env);

  return { ...database, close: () => database.close().then(() => blank.close()) };
}
