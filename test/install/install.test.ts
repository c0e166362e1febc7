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

async function expectPages(folder) {
  const system = start(folder, ['node_modules/.bin/mannerly', 'start'], { PORT: '0' });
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

test('in a fresh clone, npm run demo installs, builds and serves, and Ctrl-C leaves nothing behind', async () => {
  const demo = start(clone, ['npm', 'run', 'demo'], { PORT: '0' });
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
  expect(await system.closed).toBe(0);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow('fetch failed');
});

test('installed from npm pack, mannerly crawl works and the pages are served', async () => {
  const folder = project('packed');
  const tarball = (await run(clone, ['npm', 'pack', '--silent', '--pack-destination', folder])).trim();
  await run(folder, ['npm', 'install', '--no-audit', `./${tarball}`]);

  expect(await crawledOffers(folder, ['node_modules/.bin/mannerly'])).toHaveLength(3);
  await expectPages(folder);
});

test('installed from a git URL, mannerly crawl works', async () => {
  const folder = project('from git');
  await run(folder, ['npm', 'install', '--no-audit', `git+file://${clone}`]);

  expect(await crawledOffers(folder, ['node_modules/.bin/mannerly'])).toHaveLength(3);
});
