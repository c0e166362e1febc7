import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { startShop } from '@mannerly/simweb';
import { freshRepository, killLeftovers, run, start } from './checkout.ts';

jest.setTimeout(900_000);

const root = mkdtempSync(join(tmpdir(), 'mannerly-install-'));
const clone = join(root, 'clone');
const ADDRESS = /Mannerly is at (http:\S*\d)/;
let shop;

/** Stands for a shell that is not POSIX, as on Windows: it knows programs and `&&`, and nothing else. */
const PLAIN_SHELL = `#!/usr/bin/env node
for (const [program, ...args] of process.argv[3].split(' && ').map((command) => command.split(' '))) {
  const { status } = require('node:child_process').spawnSync(program, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 127);
}`;

beforeAll(async () => {
  shop = await startShop({ products: 3 });
  await freshRepository(clone);
});

afterAll(async () => {
  killLeftovers();
  await shop.close();
  await run(tmpdir(), ['rm', '-rf', root]);
});

async function crawledOffers(folder, mannerly) {
  const stdout = await run(folder, [...mannerly, 'crawl', shop.url]);

  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

async function expectPages(folder, mannerly) {
  const system = start(folder, [mannerly, 'start'], { PORT: '0' });
  const [, url] = await system.says(ADDRESS);
  const [, script] = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(url)).text());

  for (const path of [script, '/sw.js', '/bot', '/bot.css', '/manifest.webmanifest']) {
    expect([path, (await fetch(url + path)).status]).toEqual([path, 200]);
  }

  system.child.kill('SIGTERM');
  await system.closed;
}

function project(name) {
  mkdirSync(join(root, name));
  writeFileSync(join(root, name, 'package.json'), '{}');

  return join(root, name);
}

test('in a fresh clone, with no POSIX shell, npm run demo installs, builds and serves, and Ctrl-C leaves nothing behind', async () => {
  const shell = join(root, 'shell.cjs');
  writeFileSync(shell, PLAIN_SHELL, { mode: 0o755 });
  const demo = start(clone, ['npm', 'run', 'demo', `--script-shell=${shell}`], { PORT: '0' });
  const [, url] = await demo.says(ADDRESS);

  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  process.kill(-Number(demo.child.pid), 'SIGINT');
  await demo.closed;

  expect(demo.output.stderr).toContain('Stopping');
  // npm itself prints the script's name there.
  expect(demo.output.stdout.replace(/^>.*/gm, '').trim()).toBe('');
  expect(await run(clone, ['git', 'status', '--porcelain'])).toBe('');
  expect(existsSync(join(clone, 'data'))).toBe(false);
});

test('npx mannerly works beside npm start, and SIGTERM to npm stops the product', async () => {
  const system = start(clone, ['npm', 'start'], { PORT: '0' });
  const [, url] = await system.says(ADDRESS);

  expect(await crawledOffers(clone, ['npx', '--no', 'mannerly'])).toHaveLength(3);
  expect(await run(clone, ['npx', '--no', 'mannerly', 'backup', join(root, 'saved.backup')])).toBe('');
  await expect(
    run(clone, ['npx', '--no', 'mannerly', 'restore', join(root, 'saved.backup')]),
  ).rejects.toThrow('in use');

  system.child.kill('SIGTERM');
  // Its output closes when the product has ended, which may be after npm has.
  await system.closed;
  expect(system.output.stderr).toMatch(/Stopping: [^\n]*\n$/);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow('fetch failed');
});

test('installed globally from npm pack, mannerly crawl works and the pages are served', async () => {
  const folder = project('packed');
  const tarball = (await run(clone, ['npm', 'pack', '--silent', '--pack-destination', folder])).trim();
  await run(folder, ['npm', 'install', '--global', '--prefix', join(root, 'global'), `./${tarball}`]);
  const mannerly = join(root, 'global/bin/mannerly');

  expect(await crawledOffers(folder, [mannerly])).toHaveLength(3);
  await expectPages(folder, mannerly);
});

test('installed from a git URL, mannerly crawl works', async () => {
  const folder = project('from git');
  await run(folder, ['npm', 'install', `git+file://${clone}`]);

  expect(await crawledOffers(folder, ['node_modules/.bin/mannerly'])).toHaveLength(3);
});
