// Prints an empty Postgres cluster in the form that packages/db/src/embedded/create-cluster.ts unpacks.
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';

const folder = mkdtempSync(join(tmpdir(), 'mannerly-cluster-'));
const pglite = await PGlite.create(folder, { initDbStartParams: ['--wal-segsize=4'] });

// Nothing could ever vacuum the templates, and they would hold back the reuse of transaction ids.
for (const template of ['template0', 'template1']) {
  await pglite.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
  await pglite.exec(`DROP DATABASE ${template}`);
}
await pglite.close();

const entries = readdirSync(folder, { recursive: true }).map((path) => [
  path.replaceAll('\\', '/'),
  statSync(join(folder, path)).isDirectory() ? null : readFileSync(join(folder, path), 'base64'),
]);

rmSync(folder, { recursive: true });
process.stdout.write(gzipSync(JSON.stringify(entries)));
