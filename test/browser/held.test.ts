import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { runCli, testDatabase } from '@mannerly/testing';
import { emptyNoticeBoard } from '../../apps/server/test/emptied-board.ts';
import { visitors } from './browser.ts';
import { TOKEN, startServing } from './product.ts';

const visit = visitors();
let database, server;

beforeAll(
  async () => (server = await startServing(['run', 'server'], (database = await testDatabase()).env)),
);
afterAll(() => server.stop().then(() => database.close()));
beforeEach(() => database.reset().then(() => emptyNoticeBoard(database)));

const active = async () => (await server.api('/notices?status=active')).notices.length;

test('the console shows a held change with its reason, and the operator refuses it and then accepts it', async () => {
  const [{ reason }] = (await server.api('/sources/city')).held;
  const page = await visit(`${server.url}/admin`);
  await page.getByLabel('Admin token').fill(TOKEN);
  await page.keyboard.press('Enter');

  await page.getByRole('table').getByText('Change held').waitFor();
  expect(await page.getByRole('table').innerText()).toContain(reason);
  await page.getByRole('link', { name: 'City' }).click();
  await page.getByText('A sweeping change is held').waitFor();

  await page.getByRole('button', { name: 'Refuse it' }).click();
  await page.getByText('You refused a sweeping change').waitFor();
  expect(await active()).toBe(8);

  await page.getByRole('button', { name: 'Accept it' }).click();
  await page.getByText('Healthy').waitFor();
  expect(await active()).toBe(0);
});

test('so does the command line', async () => {
  const mannerly = (...args) => runCli(args, database.env);

  expect((await mannerly('held', 'refuse', 'city')).stderr).toMatch(/^Refused: .*8/);
  expect((await mannerly('status')).records).toMatchObject([{ state: 'held', held: [{ refused: true }] }]);
  expect(await active()).toBe(8);

  expect((await mannerly('held', 'accept', 'city')).code).toBe(0);
  expect(await active()).toBe(0);
  expect(await mannerly('held', 'accept', 'city')).toMatchObject({
    code: 1,
    stderr: 'Nothing is held for "city".\n',
  });
});
