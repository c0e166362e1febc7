import { once } from 'node:events';
import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { DIRECTORY_PATH, keyDirectory, rotateKeys, wakeLanes } from '@mannerly/fetcher';
import { HOUR, after, readSettings } from '@mannerly/platform';
import { openPlatform } from '@mannerly/polling';
import { fleetQueues } from '@mannerly/server/queues';
import { startFcm, startNtfy, startSite } from '@mannerly/simweb';
import { TEST_CONTACT, runCli, startCli, testDatabase, testPlatform, waitFor } from '@mannerly/testing';
import { checkKeyDirectory, checkPublicAddress } from './public-address.ts';
import { checkDeliveries, checkPushChannels } from './push.ts';
import { checkQueue } from './queue.ts';

const hangingUp = createServer((socket) => socket.destroy());
let database, platform, site, fcm, ntfy, nobody;

beforeAll(async () => {
  database = await testDatabase();
  platform = await testPlatform(database);
  [site, fcm, ntfy] = await Promise.all([startSite(), startFcm(), startNtfy('tk_good')]);
  await once(hangingUp.listen(0, '127.0.0.1'), 'listening');
  nobody = `127.0.0.1:${hangingUp.address().port}`;
});
afterEach(() => fcm.acceptAgain());
afterAll(async () => {
  await Promise.all([platform, site, fcm, ntfy, hangingUp].map((each) => each.close()));
  await database.close();
});

const emptyFolder = () => mkdtempSync(join(database.env.MANNERLY_DATA_DIR, 'cwd-'));
const lines = (findings) => findings.map(({ check, state, finding }) => `${check} ${state}: ${finding}`);
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('a sound installation passes, and nobody is sent anything', async () => {
  const server = startCli(['run', 'server'], { ...database.env, PORT: '0' });
  const [, url] = await waitFor(() => /Mannerly is at (http:\S*\d)/.exec(server.output.stderr));
  const env = { ...fcm.env, ...ntfy.env, MANNERLY_CONTACT: TEST_CONTACT, MANNERLY_PUBLIC_URL: url };

  const { code, records } = await runCli(['doctor'], { ...database.env, ...env });
  server.child.kill();
  await server.exited;

  expect(Object.fromEntries(records.map(({ check, state }) => [check, state]))).toEqual({
    settings: 'ok',
    'sources file': 'skipped',
    database: 'ok',
    queue: 'ok',
    'key directory': 'skipped',
    deliveries: 'ok',
    'public address': 'ok',
    'web push': 'ok',
    fcm: 'ok',
    ntfy: 'ok',
  });
  expect([code, fcm.received, ntfy.received, fcm.violations, ntfy.violations]).toEqual([0, [], [], [], []]);
});

test('every app’s faulty settings are told at once, each with its mend, and nothing is made', async () => {
  const cwd = emptyFolder();
  writeFileSync(join(cwd, '.env'), 'PORT=eighty\nMANNERLY_LANGUAGE=de\nMANNERLY_NTFY_URL=no\nKEY=abc$def\n');
  writeFileSync(join(cwd, 'sources.yaml'), 'stores: [{ id: shop }]\n');

  const { code, records } = await runCli(['doctor'], {}, cwd);

  expect(lines(records)).toEqual(
    like(
      'failed: PORT',
      'failed: MANNERLY_LANGUAGE',
      'failed: MANNERLY_NTFY_URL',
      'warning: KEY',
      'warning: No contact',
      /^sources file failed.*url/s,
    ),
  );
  expect([code, records.every(({ mend }) => mend), readdirSync(cwd).length]).toEqual([1, true, 2]);
});

test('a database that is away fails without showing its password, and the rest is still checked', async () => {
  const { code, stdout, records } = await runCli(['doctor'], {
    DATABASE_URL: `postgres://user:sesame@${nobody}/mannerly`,
  });

  expect(lines(records)).toEqual(
    expect.arrayContaining(like('database failed: Cannot reach', 'ntfy skipped')),
  );
  expect([code, stdout.includes('sesame')]).toEqual([1, false]);
});

test('a Redis that does not answer fails', async () => {
  const settings = { ...platform.settings, redisUrl: `redis://${nobody}`, logLevel: 'silent' };
  const cutOff = await openPlatform(settings);

  expect(lines(await checkQueue(cutOff).finally(() => cutOff.close()))).toEqual(like('failed: Redis'));
});

test('a paused queue, and work that nobody takes, are mentioned', async () => {
  const [queue] = fleetQueues(platform);
  await queue.pause();
  await wakeLanes(platform.db, [{ host: site.host, kind: 'notices' }], after(platform.clock.now(), -HOUR));

  const findings = await checkQueue(platform).finally(() => queue.resume());

  expect(lines(findings)).toEqual(like(`warning: ${queue.name} is paused`, 'warning: Work.*: notices'));
});

test.each([
  ['another program', 'Welcome', 'failed.*not as Mannerly'],
  ['a redirect', { status: 301, body: '', headers: { location: '/' } }, 'failed.*answers 301'],
  ['an unwell server', { status: 503, body: '{"database":true,"queue":false}' }, 'failed.*"queue":false'],
])('a public address with %s behind it fails', async (_, answer, pattern) => {
  site.set('/healthz', answer);

  expect(lines([await checkPublicAddress({ ...platform.settings, publicUrl: site.url })])).toEqual(
    like(pattern),
  );
});

test('one that does not answer fails, and with no contact no public one is asked', async () => {
  const findings = await Promise.all([
    checkPublicAddress({ ...platform.settings, publicUrl: `http://${nobody}` }),
    checkPublicAddress(readSettings({ MANNERLY_PUBLIC_URL: 'https://compare.example' })),
  ]);

  expect(lines(findings)).toEqual(like('failed.*does not answer', 'skipped.*MANNERLY_CONTACT'));
});

test('the key directory must be there, signed, with the key that signs now', async () => {
  const { db, clock } = platform;
  const check = async () => lines([await checkKeyDirectory(platform, site.url)]);
  expect(await check()).toEqual(like('failed.*answers 404'));

  const { headers, body } = await keyDirectory(db, site.url, clock.now());
  site.set(DIRECTORY_PATH, { body, type: headers['content-type'] });
  expect(await check()).toEqual(like('failed.*not with a signed directory'));

  site.set(DIRECTORY_PATH, { body, headers, type: headers['content-type'] });
  expect(await check()).toEqual(like('directory ok'));

  await rotateKeys(db, clock.now(), { revoke: true });
  expect(await check()).toEqual(like('failed.*does not have the key'));
});

test('credentials that a push service refuses fail, as does a service that has been refusing pushes', async () => {
  fcm.refuseAll(403, 'PERMISSION_DENIED');
  await platform.db.prisma.receiver.create({ data: { name: 'fcm', problem: 'answered 403' } });
  const settings = readSettings({ ...fcm.env, ...ntfy.env, MANNERLY_NTFY_TOKEN: 'tk_old' });

  expect(lines([...(await checkPushChannels(settings)), ...(await checkDeliveries(platform.db))])).toEqual(
    like('web push skipped', 'fcm failed.*403', 'ntfy failed.*401', 'deliveries failed.*fcm'),
  );
});
