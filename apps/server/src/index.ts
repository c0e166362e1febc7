import type { AddressInfo } from 'node:net';
import { InputError, SECOND, type Settings } from '@mannerly/platform';
import type { Platform, RunningApp } from '@mannerly/polling';
import { createServer } from './server.ts';

const GRACE_MS = 3 * SECOND;

function cannotListen(error: NodeJS.ErrnoException, { host, port }: Settings): Error {
  const notHere = `HOST is ${host}, which is not an address of this machine. Try 127.0.0.1 or 0.0.0.0.`;
  const messages: Record<string, string> = {
    EADDRINUSE: `Port ${port} is already in use. Stop the program that holds it, or set PORT to another.`,
    EACCES: `This user may not listen on port ${port}. Set PORT to one above 1023.`,
    EADDRNOTAVAIL: notHere,
    ENOTFOUND: notHere,
  };
  const message = messages[error.code ?? ''];

  return message ? new InputError(message) : error;
}

function localUrl({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;

  return `http://${address.includes(':') ? `[${address}]` : address}:${port}`;
}

/** Serves the API, the pages and Bull Board. */
export async function start(platform: Platform): Promise<RunningApp> {
  const { settings } = platform;
  const app = await createServer(platform);
  await app
    .listen({ host: settings.host, port: settings.port })
    .catch(async (error: NodeJS.ErrnoException) => {
      await app.close();
      throw cannotListen(error, settings);
    });

  const url = settings.publicUrl ?? localUrl(app.server.address() as AddressInfo);
  process.stderr.write(
    `Mannerly is at ${url}\nThe console is at ${url}/admin and Bull Board at ${url}/queues (\`mannerly token\` prints the admin token).\n`,
  );

  return {
    async stop() {
      const cutOff = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
      await app.close();
      clearTimeout(cutOff);
    },
  };
}
