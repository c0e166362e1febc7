import { hash } from 'node:crypto';
import pg from 'pg';
import sql, { type RawValue, Sql, empty, join, raw } from 'sql-template-tag';
import type { Models } from './prisma.ts';
import { storableJson } from './storable.ts';

export { type Sql, empty, join, raw, sql };

export interface SqlRunner {
  /** Rows come with camelCase keys; `bigint` is a number, and `numeric` and `date` are strings. */
  query<Row = unknown>(statement: Sql): Promise<Row[]>;
}

/** The pool, or one transaction on it. Use `prisma` for whatever it can express, and `query` for the rest. */
export interface Queryable extends SqlRunner {
  prisma: Models;
}

const { INT8, DATE } = pg.types.builtins;
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(DATE, String);

/** Column names are few, and come back with every answer. */
const keyOfColumn = new Map<string, string>();

function camelCase(name: string): string {
  if (!keyOfColumn.has(name))
    keyOfColumn.set(
      name,
      name.replace(/_([a-z0-9])/g, (_, letter: string) => letter.toUpperCase()),
    );

  return keyOfColumn.get(name)!;
}

class Prepared extends Sql {}

/**
 * Like `sql`, but a server plans it once for each connection. For frequent statements that go by a key. Not for
 * a table that fills and empties in bursts, where a plan made while it was empty would be kept, nor for `SELECT *` in
 * a transaction, which would go on failing once a migration added a column.
 */
export function prepared(strings: readonly string[], ...values: RawValue[]): Sql {
  return new Prepared(strings, values);
}

/** One prepared statement that also makes a write, if there is one, to save a round trip. Neither sees the other's changes. */
export function alongside(write: Sql | null, statement: Sql): Sql {
  return write ? prepared`WITH alongside AS (${write}) ${statement}` : prepared`${statement}`;
}

/** Without `keepsPlans`, `prepared` is the same as `sql`. */
export function sqlRunner(client: pg.Pool | pg.PoolClient, keepsPlans = false): SqlRunner {
  return {
    async query<Row>(statement: Sql) {
      const { text, values } = statement;
      const name = keepsPlans && statement instanceof Prepared ? hash('sha1', text) : undefined;
      const { rows, fields } = await client.query<unknown[]>({ name, text, values, types, rowMode: 'array' });
      const keys = fields.map((field) => camelCase(field.name));

      return rows.map((cells) => {
        const row: Record<string, unknown> = {};
        keys.forEach((key, index) => (row[key] = cells[index]));

        return row as Row;
      });
    },
  };
}

/** Waits for whoever holds this name, then holds it until the transaction ends. */
export async function lock(tx: SqlRunner, name: string): Promise<void> {
  await tx.query(sql`SELECT pg_advisory_xact_lock(hashtext(${`mannerly ${name}`}))`);
}

/** A value as a `jsonb` parameter, with its text made storable. Pass an array to `jsonb_to_recordset` for a bulk write. */
export function jsonb(value: unknown): Sql {
  return sql`${storableJson(JSON.stringify(value))}::jsonb`;
}
