import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { Redis } from 'ioredis';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');

  return port;
}

/** A Redis of the test's own, which it may empty without harming anyone else's. */
export async function startRedis() {
  const port = await freePort();
  const settings = { bind: '127.0.0.1', port, save: '', 'maxmemory-policy': 'noeviction', dir: tmpdir() };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = spawn('redis-server', args, { stdio: 'ignore' });

  await once(server, 'spawn').catch(() => {
    throw new Error('This test needs redis-server on the PATH.');
  });

  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url).on('error', () => {});
  await client.ping();

  return {
    url,
    flush: () => client.flushall(),

    async close() {
      client.disconnect();
      server.kill();
      await once(server, 'exit');
    },
  };
}
