import { type Db, openDb, raw, sql } from '@mannerly/db';
import { type Env, createLog, readSettings } from '@mannerly/platform';

export interface TestDatabase {
  db: Db;
  /** Points a child process, or `readSettings`, at this database and its queues. */
  env: Env;
  /** Empties every table. */
  reset(): Promise<void>;
  /** Every row of every table, as one text to search. */
  dump(): Promise<string>;
  close(): Promise<void>;
}

/** Opens and migrates the database that these settings name. */
export async function openTestDatabase(env: Env): Promise<TestDatabase> {
  const db = await openDb(readSettings(env), createLog(process.env.TEST_LOG_LEVEL ?? 'silent'));

  const tables = () =>
    db.query<{ name: string }>(sql`
        SELECT quote_ident(tablename) AS name FROM pg_tables
        WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`);

  return {
    db,
    env,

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

    close: () => db.close(),
  };
}
