import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const root = resolve(import.meta.dirname, '..');
const out = `${root}/dist/database`;

/** Whole or not at all, because another run may be starting a database right now. */
function place(name, content) {
  // Once a file has been touched, turbo puts its own copy back, and not in one step.
  if (existsSync(`${out}/${name}`) && readFileSync(`${out}/${name}`).equals(content)) return;

  mkdirSync(out, { recursive: true });
  writeFileSync(`${out}/${process.pid}`, content);
  renameSync(`${out}/${process.pid}`, `${out}/${name}`);
}

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The embedded database is a process of its own, so tests and scripts need these files as the product does. */
export default async function bundleDatabase() {
  const { outputFiles } = await build({
    entryPoints: [`${root}/packages/db/src/embedded/main.ts`],
    bundle: true,
    external: ['@electric-sql/pglite'],
    platform: 'node',
    format: 'esm',
    target: 'node20',
    write: false,
  });
  place('main.js', outputFiles[0].contents);

  const recipe = `${root}/scripts/empty-cluster.js`;
  const madeFrom = [recipe, `${root}/node_modules/@electric-sql/pglite/package.json`];

  if (changedAt(`${out}/empty-cluster.json.gz`) < Math.max(...madeFrom.map(changedAt))) {
    place('empty-cluster.json.gz', execFileSync(process.execPath, [recipe], { maxBuffer: Infinity }));
  }
}

if (process.argv[1] === import.meta.filename) await bundleDatabase();
