import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { type Queryable, raw, sql } from '@mannerly/db';
import { type Env, installPath } from '@mannerly/platform';
import type { TestDatabase } from './opened-database.ts';

let isLent = false;

/** Starts an embedded database that lives until this worker exits, when its standard input closes. */
async function startForGood(dataDir: string): Promise<void> {
  mkdirSync(dataDir, { recursive: true });
  const child = spawn(process.execPath, [installPath('dist/database/main.js')], {
    cwd: dataDir,
    stdio: ['pipe', 'pipe', 'ignore'],
  });

  await once(child.stdout, 'data');
  child.stdout.destroy();
  (child.stdin as Socket).unref();
  child.unref();
}

/** Changes when a table, column, index, constraint or trigger is made or dropped. */
async function schemaMark(db: Queryable): Promise<string> {
  const marks = await db.query(sql`
    SELECT sum(oid::int8) AS tables, sum(relnatts + relchecks + relhastriggers::int) AS parts,
           (SELECT count(*) FROM _prisma_migrations) AS migrations
    FROM pg_class WHERE relnamespace = 'public'::regnamespace`);

  return JSON.stringify(marks);
}

async function dropPartitions(db: Queryable): Promise<void> {
  const partitions = await db.query<{ name: string }>(sql`
    SELECT quote_ident(relname) AS name FROM pg_class
    WHERE relispartition AND relkind = 'r' AND pg_get_expr(relpartbound, oid) <> 'DEFAULT'`);

  for (const { name } of partitions) await db.query(sql`DROP TABLE ${raw(name)}`);
}

/**
 * Opens the jest worker's own embedded database, which spares each test file starting and migrating one. Closing leaves
 * it as new for the next file. Null outside jest, and while it is lent.
 */
export async function borrowWorkerDatabase(
  open: (env: Env) => Promise<TestDatabase>,
): Promise<TestDatabase | null> {
  const { TEST_WORKERS_FOLDER: workers } = process.env;
  if (!workers || isLent) return null;

  const dataDir = join(workers, String(process.pid));
  isLent = true;
  if (!existsSync(dataDir)) await startForGood(dataDir);

  const database = await open({ MANNERLY_DATA_DIR: dataDir });
  const { db } = database;
  const ownFiles = readdirSync(dataDir);
  const migrated = await schemaMark(db);
  // Nobody kills this database, so no commit need wait for the disk. All its clients share the one session.
  await db.query(sql`SET synchronous_commit = off`);

  async function close() {
    await db.query(sql`DROP SCHEMA IF EXISTS bullmq CASCADE`);
    await dropPartitions(db);

    if ((await schemaMark(db)) === migrated) await database.reset();
    else
      for (const step of [sql`DROP SCHEMA public CASCADE`, sql`CREATE SCHEMA public`]) await db.query(step);
    await database.close();

    for (const name of readdirSync(dataDir).filter((each) => !ownFiles.includes(each)))
      rmSync(join(dataDir, name), { recursive: true });
    isLent = false;
  }

  return { ...database, close };
}
