import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

// The Prisma CLI downloads a schema engine that `generate` never runs. Naming any executable spares the download.
execFileSync(process.execPath, [prisma, 'generate', '--schema', 'prisma/schema', '--no-hints'], {
  stdio: ['ignore', 2, 2],
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
});
