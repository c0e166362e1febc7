import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist/node', { recursive: true, force: true });

await build({
  entryPoints: { cli: 'apps/cli/src/main.ts', 'server-thread': 'apps/cli/src/running/server-thread.ts' },
  outdir: 'dist/node',
  bundle: true,
  // Commands import what they need when they run, so `--help` loads almost nothing.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  sourcesContent: false,
  // Libraries are bundled too, because loading their files one by one is most of a command's start. The root's own
  // dependencies are those that cannot be: they read files beside their code, or share a library with one that does.
  external: Object.keys(dependencies),
  // A bundled CommonJS library still uses `require` for Node's own modules.
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`,
  },
});
