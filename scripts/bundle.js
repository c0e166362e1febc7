import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist/node', { recursive: true, force: true });

await build({
  entryPoints: { cli: 'apps/cli/src/main.ts' },
  outdir: 'dist/node',
  bundle: true,
  // Commands import what they need when they run, so `--help` loads almost nothing.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  // feedsmith comes as hundreds of small files, and loading them one by one is a quarter of `inspect feed`'s start.
  external: Object.keys(dependencies).filter((name) => name !== 'feedsmith'),
});
