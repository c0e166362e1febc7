import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import bundleDatabase from '../../../scripts/bundle-database.js';

export default async function setup() {
  await bundleDatabase();
  // Each worker keeps its embedded database in here.
  process.env.TEST_WORKERS_FOLDER = mkdtempSync(join(tmpdir(), 'mannerly-jest-'));
}
