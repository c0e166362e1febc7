// The server's thread under `mannerly start`. It has its own connections, and stops at the first message.
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { start } from '@mannerly/server';
import { withAppPlatform } from '../with-platform.ts';

await withAppPlatform(['server'], async (platform) => {
  const server = await start(platform);

  parentPort!.postMessage('listening');
  await once(parentPort!, 'message');
  await server.stop();
});
