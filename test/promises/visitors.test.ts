import { afterAll, expect, jest, test } from '@jest/globals';
import { startPushService } from '@mannerly/simweb';
import { sharedWorld } from '../../apps/server/test/world.ts';

const [VISITOR, FORWARDED] = ['203.0.113.77', '203.0.113.78'];

const push = await startPushService();
const world = sharedWorld({ ...push.env, MANNERLY_LOG_LEVEL: 'debug' });

afterAll(() => push.close());

async function visit(url: string, payload?: object) {
  const { statusCode } = await world.app.inject({
    method: payload ? 'POST' : 'GET',
    url,
    payload,
    remoteAddress: VISITOR,
    headers: { 'x-forwarded-for': FORWARDED },
  });

  return statusCode;
}

test('7. a visitor’s address is in no table and no log, whatever becomes of the request', async () => {
  const write = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const address = push.subscribe();
  const statuses = [
    await visit('/bot'),
    await visit('/api/v1/products?q=kettle'),
    await visit('/api/v1/subscriptions', { channel: 'web-push', address, topics: [] }),
    await visit('/api/v1/subscriptions', {}),
    await visit('/api/v1/session', { token: world.token }),
    await visit('/api/v1/sources'),
    await visit('/api/v1/nothing'),
  ];

  const query = jest.spyOn(world.system.db, 'query').mockRejectedValue(new Error('The disk is full.'));
  statuses.push(await visit('/api/v1/products?q=lamp').finally(() => query.mockRestore()));

  const guesses = new Set();
  for (let n = 0; n <= 100; n++) guesses.add(await visit('/api/v1/session', { token: 'wrong' }));

  const logs = write.mock.calls.map(([line]) => line).join('');
  write.mockRestore();
  const tables = await world.database.dump();

  expect([...statuses, ...guesses]).toEqual([200, 200, 201, 400, 204, 401, 404, 500, 401, 429]);
  expect(logs).toContain('The disk is full.');
  expect(tables).toContain(address.endpoint);
  expect([VISITOR, FORWARDED].filter((mark) => (logs + tables).includes(mark))).toEqual([]);
});
