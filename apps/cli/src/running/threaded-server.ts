import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { installPath } from '@mannerly/platform';
import type { Platform, RunningApp } from '@mannerly/polling';

/** Runs the server on an event loop of its own, so that visitors and bots do not hold each other up. */
export async function start({ settings }: Platform): Promise<RunningApp> {
  const thread = new Worker(installPath('dist/node/server-thread.js'), { env: settings.env });
  // A failure to start is thrown here. A later one has no listener, and so ends the process.
  await once(thread, 'message');

  return {
    async stop() {
      thread.postMessage('stop');
      await once(thread, 'exit');
    },
  };
}
