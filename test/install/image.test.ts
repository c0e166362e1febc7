import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';
import { startShop } from '@mannerly/simweb';
import { blankDatabase, waitFor } from '@mannerly/testing';
import { parse } from 'yaml';
import { freshRepository, killLeftovers, run, start } from './checkout.ts';
import { replayDockerfile } from './dockerfile.ts';

jest.setTimeout(900_000);

const root = mkdtempSync(join(tmpdir(), 'mannerly-image-'));
const [repository, context, project] = ['repository', 'context', 'project'].map((name) => join(root, name));
/** The image's user owns none of its files. Only root can stand in for that. */
const STRANGER = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};

const { services } = parse(readFileSync(installPath('docker-compose.yml'), 'utf8'), { merge: true });
const APPS = Object.values(services).filter(({ command }) => command[0] === 'run');
let image, mannerly, database, shop, env;

beforeAll(async () => {
  chmodSync(root, 0o755);
  await freshRepository(repository);

  // The worst clone: CRLF whatever .gitattributes says, and closed to other users.
  await run(root, ['git', 'clone', '--quiet', '--no-checkout', repository, context]);
  mkdirSync(join(context, '.git/info'), { recursive: true });
  writeFileSync(join(context, '.git/info/attributes'), '* text=auto eol=crlf\n');
  await run(context, ['sh', '-c', 'umask 027 && git reset --quiet --hard']);

  image = await replayDockerfile(root, context);
  mannerly = join(image, 'bin/mannerly.js');

  [database, shop] = await Promise.all([blankDatabase(), startShop({ products: 3 })]);
  env = {
    ...database.env,
    HOME: root,
    NODE_ENV: 'production',
    PORT: '0',
    MANNERLY_SOURCES_FILE: join(project, 'sources.yaml'),
  };
  mkdirSync(project);
  writeFileSync(env.MANNERLY_SOURCES_FILE, `stores:\n  - id: shop\n    url: ${shop.url}\n`);
});

afterAll(async () => {
  killLeftovers();
  await Promise.all([database?.close(), shop?.close()]);
  await run(tmpdir(), ['rm', '-rf', root]);
});

test('a clone on Windows keeps its line endings', async () => {
  await run(root, ['git', 'clone', '--quiet', '--config=core.autocrlf=true', repository, 'windows']);

  expect(await run(join(root, 'windows'), ['git', 'ls-files', '--eol'])).not.toContain('w/crlf');
});

test('from a clone with CRLF, made under umask 027, any user can read the image and run its command', async () => {
  const cloned = join(context, 'bin/mannerly.js');
  expect([readFileSync(cloned, 'utf8').includes('\r\n'), statSync(cloned).mode & 0o007]).toEqual([true, 0]);

  const closed = ['!', '-perm', '-o=r', '-o', '-type', 'd', '!', '-perm', '-o=x'];
  expect(await run(image, ['find', '.', ...closed])).toBe('');
  expect(statSync(mannerly).mode & 0o001).toBe(1);
  expect(await run(image, [mannerly, '--version'])).toMatch(/^\d/);
});

test('compose builds one image for all the apps, and passes a quoted secret whole', async () => {
  writeFileSync(
    join(repository, '.env'),
    "MANNERLY_ENV_FILE=.env\nMANNERLY_ADMIN_TOKEN='abc$def'\nKEY='abc$def'\n",
  );
  const config = parse(await run(repository, ['docker-compose', 'config']));
  const apps = APPS.map(({ command }) => config.services[command[1]]);

  expect([apps.filter((app) => app.build).length, new Set(apps.map((app) => app.image)).size]).toEqual([
    1, 1,
  ]);
  // `config` prints a literal $ twice.
  expect(apps[0].environment).toMatchObject({ MANNERLY_ADMIN_TOKEN: 'abc$$def', KEY: 'abc$$def' });
});

test('a scheduler that may not read the project says how to mend that, and runs', async () => {
  chmodSync(project, 0o000);
  const scheduler = start(image, [mannerly, 'run', 'scheduler'], env, STRANGER);

  await scheduler.says(/"msg":"running"/).finally(() => chmodSync(project, 0o755));
  scheduler.child.kill('SIGTERM');
  await scheduler.closed;

  expect(scheduler.output.stderr).toMatch(/may not read \S+sources\.yaml.*chmod/);
});

test("the image's files, with production dependencies only, run every compose service as one fleet", async () => {
  expect(existsSync(join(image, 'node_modules/typescript'))).toBe(false);
  writeFileSync(join(project, '.env'), 'KEY=abc$def\n');

  const apps = APPS.map(({ command }) => start(image, [mannerly, ...command], env, STRANGER));
  const app = (name) => apps[APPS.indexOf(services[name])];

  try {
    await Promise.all(apps.map((each) => each.says(/"msg":"running"/)));
    const [, url] = await app('server').says(/Mannerly is at (http:\S*\d)/);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);

    await waitFor(
      async () => (await run(image, [mannerly, 'export', 'offers'], env)).trim().split('\n').length === 3,
    );
  } finally {
    for (const { child } of apps) child.kill('SIGTERM');
    await Promise.all(apps.map(({ closed }) => closed));
  }

  expect(apps.map(({ child }) => child.exitCode)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(app('scheduler').output.stderr).toContain('KEY holds a $');
});
