import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { InputError, installPath } from '@mannerly/platform';
import type pg from 'pg';

const FOLDER = installPath('prisma/migrations');

type Client = pg.Pool | pg.ClientBase;

/** This version's migrations, oldest first. */
export function knownMigrations(): string[] {
  return readdirSync(FOLDER)
    .filter((name) => /^\d/.test(name))
    .toSorted();
}

export async function appliedMigrations(client: Client): Promise<string[]> {
  const ledger = await client.query(`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (ledger.rowCount === 0) return [];

  const { rows } = await client.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1',
  );

  return rows.map((row) => row.name);
}

export function refuseNewer(what: string, migrations: string[]): void {
  const known = knownMigrations();
  const unknown = migrations.find((name) => !known.includes(name));

  if (unknown) {
    throw new InputError(
      `${what} was made by a newer version of Mannerly (it has the migration ${unknown}). Upgrade to open it.`,
    );
  }
}

export async function missingMigrations(client: Client, wanted = knownMigrations()): Promise<string[]> {
  const applied = await appliedMigrations(client);
  refuseNewer('This database', applied);

  return wanted.filter((name) => !applied.includes(name));
}

/** Applies the missing migrations and records them as Prisma would. Call it inside a transaction. */
export async function migrate(client: pg.ClientBase, wanted = knownMigrations()): Promise<void> {
  await client.query(`
    SELECT pg_advisory_xact_lock(hashtext('mannerly migrations'));
    CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id varchar(36) PRIMARY KEY,
      checksum varchar(64) NOT NULL,
      finished_at timestamptz,
      migration_name varchar(255) NOT NULL,
      logs text,
      rolled_back_at timestamptz,
      started_at timestamptz NOT NULL DEFAULT now(),
      applied_steps_count integer NOT NULL DEFAULT 0
    )`);

  for (const name of await missingMigrations(client, wanted)) {
    const script = readFileSync(`${FOLDER}/${name}/migration.sql`, 'utf8');

    await client.query(script);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, finished_at, migration_name, applied_steps_count)
       VALUES (gen_random_uuid(), $1, now(), $2, 1)`,
      [createHash('sha256').update(script).digest('hex'), name],
    );
  }
}
