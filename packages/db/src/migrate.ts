import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { InputError, installPath } from '@mannerly/config';
import type pg from 'pg';

const FOLDER = installPath('prisma/migrations');

/** Applies the missing migrations and records them as Prisma would. Call it inside a transaction. */
export async function migrate(client: pg.ClientBase): Promise<void> {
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

  const { rows } = await client.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations',
  );
  const applied = rows.map((row) => row.name);
  const known = readdirSync(FOLDER)
    .filter((name) => /^\d/.test(name))
    .toSorted();

  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new InputError(
      `This database was made by a newer version of Mannerly (it has the migration ${unknown}). Upgrade to open it.`,
    );
  }

  for (const name of known.filter((candidate) => !applied.includes(candidate))) {
    const script = readFileSync(`${FOLDER}/${name}/migration.sql`, 'utf8');

    await client.query(script);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, finished_at, migration_name, applied_steps_count)
       VALUES (gen_random_uuid(), $1, now(), $2, 1)`,
      [createHash('sha256').update(script).digest('hex'), name],
    );
  }
}
