import { rmSync } from 'node:fs';

export default function teardown() {
  rmSync(process.env.TEST_WORKERS_FOLDER, { recursive: true, force: true, maxRetries: 5 });
}
