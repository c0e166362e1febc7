import type pg from 'pg';
import { migrate } from '../migrate.ts';
import { sqlRunner, sql } from '../sql.ts';
import { tableName } from './dump.ts';
import type { Batch, Header } from './file.ts';

/** Lifts foreign keys and triggers, so that rows can come in any order. Gives the SQL that puts them back. */
async function liftRules(client: pg.PoolClient, tables: string[]): Promise<string> {
  const rules = await sqlRunner(client).query<{ lift: string; putBack: string }>(sql`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
           format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS put_back
    FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND conrelid = ANY(${tables}::regclass[])
    UNION ALL
    SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
           format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
    FROM pg_trigger WHERE NOT tgisinternal AND tgrelid = ANY(${tables}::regclass[])`);

  for (const rule of rules) await client.query(rule.lift);

  return rules.map((rule) => rule.putBack).join(';');
}

async function insert(client: pg.PoolClient, { table, rows }: Batch): Promise<void> {
  const name = tableName(table);
  const stored = await sqlRunner(client).query<{ name: string }>(sql`
    SELECT quote_ident(attname) AS name FROM pg_attribute
    WHERE attrelid = ${name}::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`);
  const columns = stored.map((column) => column.name).join();

  await client.query(
    `INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM unnest($1::${name}[])`,
    [rows],
  );
}

/** Replaces the tables' rows with a backup's, then brings the schema up to date. Call it inside a transaction. */
export async function load(
  client: pg.PoolClient,
  header: Header,
  batches: AsyncIterable<Batch>,
): Promise<void> {
  const tables = header.tables.map(tableName);

  await migrate(client, header.migrations);
  const putBackRules = await liftRules(client, tables);
  await client.query(`TRUNCATE ${tables.join()} RESTART IDENTITY`);

  for (const { name, parent, bounds } of header.partitions) {
    await client.query(
      `CREATE TABLE IF NOT EXISTS ${tableName(name)} PARTITION OF ${tableName(parent)} ${bounds}`,
    );
  }
  for await (const batch of batches) await insert(client, batch);
  for (const { name, value } of header.sequences) {
    await client.query('SELECT setval($1, $2)', [tableName(name), value]);
  }

  await client.query(putBackRules);
  await client.query(`ANALYZE ${tables.join()}`);
  await migrate(client);
}
