import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, type Log, messageOf } from '@mannerly/platform';
import { appliedMigrations, refuseNewer } from '../migrate.ts';
import { type Connected, type DbSettings, inTransaction, withConnection } from '../pool.ts';
import { dump } from './dump.ts';
import { readBatches, readHeader } from './file.ts';
import { load } from './load.ts';
import { readRestraint, reimposeRestraint } from './restraint.ts';

export interface Restored {
  rows: number;
  /** A backup of what was replaced, if there was anything. */
  previous: string | null;
}

async function refuseWhileInUse({ pool, pooler, embedded }: Connected): Promise<void> {
  if (pooler) {
    throw new InputError(
      'A pooler hides who else is using the database. Set DATABASE_URL to the direct address, then restore.',
    );
  }

  const others = embedded
    ? (await embedded.attachment()).others
    : (
        await pool.query(`
          SELECT FROM pg_stat_activity
          WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`)
      ).rowCount;

  if (others)
    throw new InputError('The database is in use. Stop Mannerly, then restore. Nothing was changed.');
}

async function keepPrevious({ pool }: Connected, dataDir: string): Promise<string> {
  const path = join(dataDir, `before-restore-${new Date().toISOString().replaceAll(':', '-')}.backup`);

  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await dump(pool, path);

  return path;
}

/**
 * Replaces everything stored with a backup, in one transaction: any failure leaves it as it was. Only what sites have
 * asked of us since then is kept.
 */
export async function restore(settings: DbSettings, path: string, log: Log): Promise<Restored> {
  const header = await readHeader(path);
  refuseNewer('This backup', header.migrations);

  // A damaged file is found out before the database is so much as opened.
  let rows = 0;
  for await (const batch of readBatches(path)) rows += batch.rows.length;

  return withConnection(settings, log, async (connected) => {
    const { pool, embedded } = connected;
    await refuseWhileInUse(connected);

    const applied = await appliedMigrations(pool);
    // Going back to an older schema means dropping everything, and a server's database may hold others' tables.
    if (!embedded && applied.some((name) => !header.migrations.includes(name))) {
      throw new InputError(
        'This backup is older than the schema at DATABASE_URL. Restore it into a new, empty database.',
      );
    }

    const previous = applied.length > 0 ? await keepPrevious(connected, settings.dataDir) : null;

    await inTransaction(pool, async (client) => {
      const restraint = previous ? await readRestraint(client) : null;

      if (embedded) await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
      await load(client, header, readBatches(path));
      if (restraint) await reimposeRestraint(client, restraint);
    }).catch((error: unknown) => {
      throw new InputError(`Cannot restore ${path}, so nothing was changed: ${messageOf(error)}`);
    });

    return { rows, previous };
  });
}
