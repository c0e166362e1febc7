// Each folder here holds what one release stored while it ran the demo, whose data is all simulated: its embedded data
// folder, a backup of that, and what its `export` commands printed. Never change one.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';
import { matchWaitingOffers } from '@mannerly/products';
import { blankDatabase, runCli, testPlatform } from '@mannerly/testing';
import { testServer } from '../../apps/server/test/server.ts';

const saved = (name) => installPath('test/upgrade/0.1.0', name);
const unzipped = (name) => gunzipSync(readFileSync(saved(name))).toString();
const exported = JSON.parse(unzipped('exports.json.gz'));

const DERIVED_TABLES = [
  // Held only links from stops to their lines, copied from the schedule. A notice's audience now says the same.
  'topic_links',
  // The search index, which a worker writes afresh from the offers.
  'product_search',
  'search_words',
];

function savedRowCounts() {
  const counts = {};
  const batches = unzipped('backup.gz').split('\n').slice(1, -2);

  for (const { table, rows } of batches.map((line) => JSON.parse(line)))
    counts[table] = (counts[table] ?? 0) + rows.length;

  return counts;
}

async function unpackFolder({ MANNERLY_DATA_DIR }) {
  const input = brotliDecompressSync(readFileSync(saved('data-folder.tar.br')));
  execFileSync('tar', ['-x', '-C', MANNERLY_DATA_DIR], { input });

  return { MANNERLY_DATA_DIR };
}

async function restoreBackup(env) {
  expect(await runCli(['restore', saved('backup.gz')], env)).toMatchObject({ code: 0 });

  return env;
}

describe.each([
  ['data folder', unpackFolder],
  ['backup', restoreBackup],
])('the %s of 0.1.0', (_, open) => {
  let blank, env, platform, server;

  beforeAll(async () => {
    blank = await blankDatabase();
    env = await open(blank.env);
    platform = await testPlatform({ env });
    server = await testServer(platform);
  });

  afterAll(async () => {
    await server.close();
    await platform.close();
    await blank.close();
  });

  test('keeps every row', async () => {
    const shrunk = [];

    for (const [table, before] of Object.entries(savedRowCounts())) {
      const [{ count }] = await platform.db.query({ text: `SELECT count(*) FROM ${table}`, values: [] });
      if (count < before && !DERIVED_TABLES.includes(table)) shrunk.push({ table, before, count });
    }

    expect(shrunk).toEqual([]);
  });

  test.each(Object.keys(exported))('exports the same %s', async (kind) => {
    // A notice's status follows the clock.
    const timeless = exported[kind].map(({ status, ...record }) =>
      status === 'ended' ? { status, ...record } : record,
    );

    expect((await runCli(['export', kind], env)).records).toMatchObject(timeless);
  });

  test("keeps site owners' requests and what is followed", async () => {
    const { subscriptions } = (await server.admin.get('/api/v1/subscriptions')).body;
    const { topics } = subscriptions.find(({ events }) => events.includes('price-drop'));

    expect((await server.admin.get('/api/v1/hosts/stopped.example')).body).toMatchObject({ stopped: true });
    expect((await server.admin.get('/api/v1/hosts/slowed.example')).body).toMatchObject({
      delayMs: 30_000,
      excluded: ['/private'],
    });
    expect(topics).toHaveLength(5);
    expect(topics).toContainEqual(expect.objectContaining({ topic: 'product:8:EUR', threshold: '15.50' }));
  });

  test('is served', async () => {
    const paths = ['sources', 'products/8', 'products/8/history', 'notices', 'lines', 'stops', 'vehicles'];

    for (const path of paths)
      expect([path, (await server.admin.get(`/api/v1/${path}`)).status]).toEqual([path, 200]);
  });

  test('finds every product by its name, once a worker has indexed them', async () => {
    await matchWaitingOffers(platform.db, platform.clock.now());

    for (const { name, productId } of new Map(
      exported.offers.map((offer) => [offer.productId, offer]),
    ).values()) {
      const { products } = (await server.admin.get(`/api/v1/products?q=${encodeURIComponent(name)}`)).body;

      expect([name, products[0]?.id]).toEqual([name, productId]);
    }
  });
});
