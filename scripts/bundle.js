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
  external: Object.keys(dependencies),
});
