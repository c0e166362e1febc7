import { constants, existsSync, statSync } from 'node:fs';
import { access, copyFile, mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, type Log } from '@mannerly/platform';
import type pg from 'pg';
import { FOLDERS } from '../embedded/folder.ts';
import { appliedMigrations } from '../migrate.ts';
import { type DbSettings, inTransaction, withConnection } from '../pool.ts';
import { dump } from './dump.ts';
import { readHeader } from './file.ts';

const COPY = 'backup-copy-';

async function checkTarget(path: string): Promise<void> {
  await access(dirname(path), constants.W_OK).catch(() => {
    throw new InputError(`Cannot write ${path}: its folder is missing or not writable.`);
  });

  if (!statSync(path, { throwIfNoEntry: false })?.size) return;
  await readHeader(path).catch(() => {
    throw new InputError(`${path} exists and is not a backup, so it is left alone. Name another file.`);
  });
}

/** While a transaction holds the embedded database's one session, nothing else changes its files. */
async function copyCluster(client: pg.PoolClient, from: string, to: string): Promise<void> {
  await client.query('CHECKPOINT');
  await mkdir(to, { recursive: true, mode: 0o700 });

  const stayAwake = setInterval(() => void client.query('SELECT').catch(() => {}), 5000);

  try {
    for (const path of await readdir(from, { recursive: true })) {
      if (statSync(join(from, path)).isDirectory()) await mkdir(join(to, path));
      else await copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);
    }
  } finally {
    clearInterval(stayAwake);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A backup that was killed leaves its copy behind. */
async function removeAbandonedCopies(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(COPY) && !isRunning(Number(name.slice(COPY.length)))) {
      await rm(join(dataDir, name), { recursive: true, force: true });
    }
  }
}

/** Writes everything stored to one file, while the bots keep running. */
export async function backup(settings: DbSettings, path: string, log: Log): Promise<{ rows: number }> {
  const cluster = join(settings.dataDir, FOLDERS.cluster);
  const nothing = new InputError(
    `There is no Mannerly database ${settings.databaseUrl ? 'at DATABASE_URL' : `in ${settings.dataDir}`} to back up.`,
  );

  await checkTarget(path);
  if (!settings.databaseUrl && !existsSync(cluster)) throw nothing;

  return withConnection(settings, log, async ({ pool, embedded }) => {
    if ((await appliedMigrations(pool)).length === 0) throw nothing;
    if (!embedded) return { rows: await dump(pool, path) };

    // Reading every row would hold the one session for long, so a quick copy of the files is read instead.
    const dataDir = join(settings.dataDir, `${COPY}${process.pid}`);
    await removeAbandonedCopies(settings.dataDir);

    try {
      await inTransaction(pool, (client) => copyCluster(client, cluster, join(dataDir, FOLDERS.cluster)));

      return { rows: await withConnection({ ...settings, dataDir }, log, (copy) => dump(copy.pool, path)) };
    } finally {
      await rm(dataDir, { recursive: true, force: true });
    }
  });
}
