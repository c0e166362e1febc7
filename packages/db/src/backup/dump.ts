import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import pg from 'pg';
import { appliedMigrations } from '../migrate.ts';
import { inTransaction } from '../pool.ts';
import { sqlRunner, sql } from '../sql.ts';
import { type Batch, END, FORMAT, type Header } from './file.ts';

const BATCH = { characters: 2 * 2 ** 20, mostRows: 2000 };

export function tableName(name: string): string {
  return `public.${pg.escapeIdentifier(name)}`;
}

async function describe(client: pg.PoolClient): Promise<Header> {
  const db = sqlRunner(client);

  const tables = await db.query<{ name: string }>(sql`
    SELECT relname AS name FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND relname <> '_prisma_migrations'
    ORDER BY 1`);

  return {
    format: FORMAT,
    migrations: await appliedMigrations(client),
    tables: tables.map((table) => table.name),
    partitions: await db.query(sql`
      SELECT child.relname AS name, parent.relname AS parent, pg_get_expr(child.relpartbound, child.oid) AS bounds
      FROM pg_inherits JOIN pg_class child ON child.oid = inhrelid JOIN pg_class parent ON parent.oid = inhparent
      WHERE child.relnamespace = 'public'::regnamespace AND child.relkind = 'r' AND child.relispartition`),
    sequences: await db.query(sql`
      SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
      WHERE schemaname = 'public' AND last_value IS NOT NULL`),
  };
}

async function* batchesOf(client: pg.PoolClient, table: string): AsyncGenerator<Batch> {
  await client.query(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT ROW(t.*)::text AS row FROM ${tableName(table)} t`,
  );

  // Rows run from bytes to megabytes, so the size of each batch picks the count of the next.
  for (let count = 4; ;) {
    const rows = (await client.query<{ row: string }>(`FETCH ${count} FROM backup`)).rows.map(
      ({ row }) => row,
    );
    if (rows.length === 0) break;
    yield { table, rows };

    const characters = rows.reduce((sum, row) => sum + row.length, 0);
    count = Math.min(Math.ceil((rows.length * BATCH.characters) / characters), count * 4, BATCH.mostRows);
  }

  await client.query('CLOSE backup');
}

/** Writes one moment's rows to `path`, which appears only when it is whole. Gives their number. */
export async function dump(pool: pg.Pool, path: string): Promise<number> {
  const draft = `${path}.${process.pid}.partial`;
  let rows = 0;

  async function* lines(client: pg.PoolClient) {
    await client.query(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL DateStyle = ISO`);
    const header = await describe(client);
    yield `${JSON.stringify(header)}\n`;

    for (const table of header.tables) {
      for await (const batch of batchesOf(client, table)) {
        rows += batch.rows.length;
        yield `${JSON.stringify(batch)}\n`;
      }
    }

    yield `${JSON.stringify(END)}\n`;
  }

  try {
    await inTransaction(pool, (client) =>
      pipeline(
        lines(client),
        createGzip({ level: 3 }),
        createWriteStream(draft, { mode: 0o600, flush: true }),
      ),
    );
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }

  return rows;
}
