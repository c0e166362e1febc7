import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startShop, startSite } from '@mannerly/simweb';
import { runCli, startCli, testDatabase, waitFor } from '@mannerly/testing';

let database, shop;

beforeAll(async () => {
  database = await testDatabase();
  shop = await startShop({ products: 8, otherPages: false });
  shop.change(0, { name: '=HYPERLINK("x")' });
});

afterAll(async () => {
  await shop.close();
  await database.close();
});

const mannerly = (...args) => runCli(args, database.env);
const emptyFolder = () => mkdtempSync(join(database.env.MANNERLY_DATA_DIR, 'cwd-'));

test('crawl stops at its limit, carries on where it left off, and asks nothing when nothing is due', async () => {
  const first = await mannerly('crawl', shop.url, '--limit', '3', '--contact', 'bots@compare.example');
  const second = await mannerly('crawl', shop.url);
  const asked = shop.log.length;
  const third = await mannerly('crawl', shop.url);

  expect([first, second, third].map(({ code, records }) => [code, records.length])).toEqual([
    [0, 3],
    [0, 8],
    [0, 8],
  ]);
  expect(shop.log[0].headers['user-agent']).toMatch(/^MannerlyPriceBot\/\S+ \(\+bots@compare\.example; /);
  expect(shop.log).toHaveLength(asked);
  expect(second.records[1]).toMatchObject({
    price: expect.stringMatching(/^\d+\.\d\d$/),
    currency: 'EUR',
    licence: null,
  });
});

test('a CSV export keeps a name that looks like a formula as text', async () => {
  const { stdout } = await mannerly('export', 'offers', '--format', 'csv', '--since', '1h');

  expect(stdout).toMatch(/^id,source,productId,url,name,price,/);
  expect(stdout).toContain(`"'=HYPERLINK(""x"")"`);
});

test('a stopped store’s offers are not shown until it is resumed', async () => {
  const stopped = await mannerly('host', 'stop', shop.url);
  const hidden = await mannerly('export', 'offers');
  await mannerly('host', 'resume', shop.host);

  expect(stopped.records).toMatchObject([{ stopped: true, requests: shop.log.length }]);
  expect(hidden.records).toEqual([]);
  expect((await mannerly('export', 'prices')).records).toHaveLength(8);
});

test('crawl fails when no store could be read, and says why of each', async () => {
  const [refusing, bare] = await Promise.all([startSite(), startSite()]);
  refusing.fault(/./, { status: 429, headers: { 'retry-after': '86400' } });

  const { code, stderr } = await mannerly('crawl', refusing.url, bare.url);
  await Promise.all([refusing.close(), bare.close()]);

  expect(code).toBe(1);
  expect(stderr).toMatch(/429.*closed until 20/);
  expect(stderr).toContain('no sitemap');
  expect(refusing.log).toHaveLength(1);
});

test('inspect reads gzipped files and makes no database', async () => {
  const cwd = emptyFolder();
  const page = await (await fetch(shop.url + shop.products[1].path)).text();
  writeFileSync(join(cwd, 'page'), gzipSync(page));
  writeFileSync(join(cwd, 'map'), 'https://shop.example/a\n');
  writeFileSync(join(cwd, 'robots'), 'User-agent: Bot\nDisallow: /a');
  const inspect = async (...args) => (await runCli(['inspect', ...args], {}, cwd)).records;

  expect(await inspect('page', 'page')).toMatchObject([{ name: shop.products[1].name }]);
  expect(await inspect('page', 'robots')).toEqual([]);
  expect(await inspect('sitemap', 'map')).toEqual([
    { kind: 'page', url: 'https://shop.example/a', lastmod: null },
  ]);
  expect(await inspect('robots', 'robots', '--agent', 'Bot', 'https://shop.example/a')).toEqual([
    { url: 'https://shop.example/a', allowed: false },
  ]);
  expect(readdirSync(cwd)).toHaveLength(3);
});

test('inspect obeys robots.txt when given a URL', async () => {
  const { code, stderr } = await mannerly('inspect', 'page', `${shop.url}/private/trade-prices`);

  expect([code, stderr]).toEqual([1, expect.stringContaining('robots.txt forbids it')]);
});

test('inspect page --store tries a store’s selectors and currency', async () => {
  const cwd = emptyFolder();
  const store = { id: 'odd', url: shop.url, currency: 'PLN', selectors: { name: '#a', price: '#b' } };
  writeFileSync(join(cwd, 'sources.yaml'), JSON.stringify({ stores: [store] }));
  writeFileSync(join(cwd, 'page'), '<html><body><p id="a">Kettle</p><p id="b">19,90</p></body></html>');

  expect((await runCli(['inspect', 'page', 'page', '--store', 'odd'], {}, cwd)).records).toMatchObject([
    { name: 'Kettle', price: '19.90', currency: 'PLN' },
  ]);
});

test('inspect catalog --store sends the store’s headers to its catalog’s host, and to no other', async () => {
  const sites = await Promise.all([startSite(), startSite()]);
  const store = { id: 'fed', url: shop.url, catalog: `${sites[0].url}/feed`, headers: { 'X-Key': '${KEY}' } };
  const cwd = emptyFolder();
  writeFileSync(join(cwd, 'sources.yaml'), JSON.stringify({ stores: [{ ...store, currency: 'TRY' }] }));

  for (const site of sites) {
    site.set('/feed', 'name,price,url\nKettle,10,/kettle\n');
    const args = ['inspect', 'catalog', `${site.url}/feed`, '--store', 'fed'];
    const { records } = await runCli(args, { ...database.env, KEY: 'sesame' }, cwd).finally(() =>
      site.close(),
    );

    expect(records).toMatchObject([{ url: `${shop.url}/kettle`, currency: 'TRY' }]);
  }

  expect(sites.map(({ log }) => log.at(-1).headers['x-key'])).toEqual(['sesame', undefined]);
});

test.each([
  [['status'], { PORT: 'eighty' }, 'PORT must be a whole number'],
  [
    ['status'],
    { MANNERLY_CONTACT: 'call me' },
    'MANNERLY_CONTACT must be a web address or an e-mail address',
  ],
  [['crawl', 'https://shop.example', '--concurrency', '6'], {}, 'from 2 to 5'],
  [['export', 'offers', '--since', '01/02/2027'], {}, 'is not a time'],
  [['start', '--demo', '--sources', 'mine.yaml'], {}, 'cannot be used with'],
  [['apply', 'absent.yaml'], {}, 'no such file'],
])('%j with %j is refused before anything is made', async (args, env, message) => {
  const cwd = emptyFolder();
  const { code, stderr } = await runCli(args, env, cwd);

  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ['a byte-order mark', '\uFEFF# The server.\r\nPORT=eighty\r\n'],
  ['an indented comment', 'HOST=127.0.0.1\n  # The server.\nPORT=eighty\n'],
  ['UTF-16, as PowerShell writes it', Buffer.from('\uFEFFPORT=eighty\r\n', 'utf16le')],
])('a setting in a .env with %s is read', async (_, content) => {
  const cwd = emptyFolder();
  writeFileSync(join(cwd, '.env'), content);

  expect((await runCli(['status'], {}, cwd)).stderr).toContain('PORT must be a whole number');
});

test('a folder named .env stops no command', async () => {
  const cwd = emptyFolder();
  mkdirSync(join(cwd, '.env'));
  writeFileSync(join(cwd, 'map'), 'https://shop.example/a\n');

  expect((await runCli(['inspect', 'sitemap', 'map'], {}, cwd)).records).toHaveLength(1);
});

test('an error that quotes outside text cannot steer the terminal', async () => {
  const { stderr } = await runCli(['inspect', 'catalog', 'sale\u001b[2J.csv'], {}, emptyFolder());

  expect(stderr).toContain('sale.csv');
});

test('start applies what init wrote, other commands work meanwhile, and init overwrites nothing', async () => {
  const cwd = emptyFolder();
  const other = await startShop({ products: 3 });
  await runCli(['init'], {}, cwd);

  const written = readFileSync(join(cwd, 'sources.yaml'), 'utf8');
  writeFileSync(
    join(cwd, 'sources.yaml'),
    written.replace('\nstores:', `\nstores:\n  - { id: other, url: "${other.url}" }`),
  );
  await runCli(['init'], {}, cwd);

  const system = startCli(['start'], { ...database.env, PORT: '0' }, cwd);
  try {
    await waitFor(async () => (await mannerly('export', 'offers', '--source', 'other')).records.length === 3);
  } finally {
    system.child.kill('SIGTERM');
    await other.close();
  }

  expect((await system.exited).code).toBe(0);
  expect((await mannerly('status', 'other')).records).toMatchObject([{ state: 'ok' }]);
});

test('start says in one line that its port is taken, and ends', async () => {
  const { code, stderr } = await runCli(
    ['start'],
    { ...database.env, PORT: String(shop.port) },
    emptyFolder(),
  );

  expect(code).toBe(1);
  expect(stderr).toMatch(/^Port \d+ is already in use.*\n$/m);
  expect(stderr).not.toContain('    at ');
});
