import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { TEST_CONTACT, blankDatabase, endProcess, startCli, waitFor } from '@mannerly/testing';

const PASSWORD = 'hush';

test('a Redis that refuses its password is reported without it', async () => {
  // Redis is used only beside a Postgres server.
  if (!process.env.TEST_DATABASE_URL) throw new Error('Set TEST_DATABASE_URL to a Postgres server.');

  const database = await blankDatabase();
  const refusing = createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', (sent) => {
        const commands = sent.toString().match(/^\*\d+\r$/gm) ?? [];
        socket.write('-WRONGPASS invalid password\r\n'.repeat(commands.length));
      }),
  ).listen(0, '127.0.0.1');
  await once(refusing, 'listening');

  const worker = startCli(['run', 'notice-worker'], {
    ...database.env,
    MANNERLY_CONTACT: TEST_CONTACT,
    MANNERLY_LOG_LEVEL: 'debug',
    REDIS_URL: `redis://:${PASSWORD}@127.0.0.1:${refusing.address().port}`,
  });

  try {
    await waitFor(() => worker.output.stderr.includes('WRONGPASS'));
  } finally {
    await endProcess(worker.child, 'SIGTERM');
    refusing.close();
    await database.close();
  }

  expect(JSON.stringify(worker.output)).not.toContain(PASSWORD);
});
