import { rm } from 'node:fs/promises';

/**
 * The workers' databases still run, and may add a file at any moment. On a retry `rm` lists the folder again, which
 * `rmSync` does not.
 */
export default function teardown() {
  return rm(process.env.TEST_WORKERS_FOLDER, { recursive: true, force: true, maxRetries: 5 });
}
