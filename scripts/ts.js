// Runs a TypeScript file of this repository: `node scripts/ts.js bench/accuracy.ts ARGS...`
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import bundleDatabase from './bundle-database.js';

const [entry] = process.argv.splice(2, 1);
const outfile = resolve(import.meta.dirname, `../dist/scripts/${process.pid}.js`);

await bundleDatabase();
await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  plugins: [
    {
      name: 'bundle-only-workspaces',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, kind }) =>
          kind === 'entry-point' || path.startsWith('@mannerly/') ? undefined : { external: true },
        ),
    },
  ],
});

process.on('exit', () => rmSync(outfile, { force: true }));
await import(pathToFileURL(outfile).href);
