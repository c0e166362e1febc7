import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { createHttpClient } from './client.ts';

test('a connection is used again, but not after the process has stood still for longer than servers wait', async () => {
  const standStill = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4200);
  let afterAnswer;
  const server = createServer((request, response) =>
    response.end(String(request.socket.remotePort), afterAnswer),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = new URL(`http://127.0.0.1:${server.address().port}/`);
  const client = createHttpClient({ allowNetworks: [] });

  async function portUsed() {
    const response = await client.request({
      url,
      typedUrl: url.href,
      method: 'GET',
      headers: {},
      timeoutMs: 9000,
    });
    const { body } = await response.read(100);
    await setImmediate();

    return String(await body.bytes());
  }

  try {
    const first = await portUsed();
    expect(await portUsed()).toBe(first);

    standStill();
    const second = await portUsed();
    expect(second).not.toBe(first);

    afterAnswer = standStill;
    expect(await portUsed()).toBe(second);
    afterAnswer = undefined;
    expect(await portUsed()).not.toBe(second);
  } finally {
    client.close();
    server.close();
  }
}, 20_000);
