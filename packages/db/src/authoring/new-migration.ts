// `npm run migration -- NAME` writes the migration that the Prisma schema's changes need. Without NAME it prints it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog, installPath, readSettings } from '@mannerly/platform';
import { openDb } from '../db.ts';
import { knownMigrations } from '../migrate.ts';
import { schemaDiff } from './schema-diff.ts';

async function missingSql(): Promise<string | null> {
  const dataDir = mkdtempSync(join(tmpdir(), 'mannerly-migration-'));

  try {
    const db = await openDb(readSettings({ MANNERLY_DATA_DIR: dataDir }), createLog('warn'));

    return await schemaDiff(db.connection).finally(() => db.close());
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

const name = process.argv.slice(2).join('_').toLowerCase().replace(/\W+/g, '_');
const script = await missingSql();

if (script === null) {
  console.error('The migrations already match the schema.');
} else if (!name) {
  console.log(script);
} else {
  // It must sort last even if this computer's clock is behind the last author's.
  const now = Number(new Date().toISOString().replace(/\D/g, '').slice(0, 14));
  const stamp = Math.max(now, ...knownMigrations().map((known) => Number.parseInt(known) + 1));
  const folder = installPath('prisma/migrations', `${stamp}_${name}`);

  mkdirSync(folder);
  writeFileSync(join(folder, 'migration.sql'), script);
  console.error(`Wrote ${folder}/migration.sql. Read it before you commit it.`);
}
