import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { realtimeFeed, startBusOperator, startSite, zipFiles } from '@mannerly/simweb';
import {
  TEST_CONTACT,
  applySources,
  runCli,
  simulation,
  startCli,
  testDatabase,
  testPlatform,
  waitFor,
} from '@mannerly/testing';
import { transitBot, transitKind } from '@mannerly/transit';

const SUMMARY = { agencies: 1, routes: 1, stops: 6, trips: 576, stopTimes: 3456, warnings: [] };
let database, system, site, folder;

const cli = (...args) => runCli(args, database.env);

beforeAll(async () => {
  database = await testDatabase();
  system = await simulation(database, {
    kinds: [transitKind],
    works: (platform) => transitBot(platform).works,
  });
  site = await startBusOperator({
    now: system.clock.now,
    lines: 1,
    stopsPerLine: 6,
    headway: 300,
    publishEvery: 30,
  });
  folder = database.env.MANNERLY_DATA_DIR;
  writeFileSync(join(folder, 'gtfs.zip'), zipFiles(site.city.files));
});

afterAll(async () => {
  await Promise.all([site.close(), system.close()]);
  await database.close();
});

test('a local schedule and a recording give the arrivals that the live bot stores', async () => {
  const licence = { name: 'CC0-1.0', url: null };
  const start = system.clock.now().getTime() / 1000;
  await system.apply({
    transit: [{ id: 'city', operator: 'City', realtime: `${site.url}/vehicles.pb`, licence: licence.name }],
  });

  expect((await cli('inspect', 'schedule', 'gtfs.zip')).records).toEqual([SUMMARY]);
  expect((await cli('import-schedule', 'city', 'gtfs.zip')).records).toEqual([SUMMARY]);
  await system.pass(8 * MINUTE + 15_000);

  mkdirSync(join(folder, 'recording'));
  for (let step = 0, at = start; step <= 16; step++, at += 30)
    writeFileSync(
      join(folder, `recording/${step}.pb.gz`),
      gzipSync(realtimeFeed(at, site.fleet.vehicles(at))),
    );
  writeFileSync(join(folder, 'recording/17.pb'), '<html>');

  const replayed = await cli('replay', '--schedule', 'gtfs.zip', 'recording');
  const { records: stored } = await cli('export', 'arrivals', '--source', 'city');

  expect(replayed.stderr).toMatch(/Skipped .*17\.pb/);
  expect(stored.length).toBeGreaterThan(6);
  expect(replayed.records.map((arrival) => ({ ...arrival, source: 'city', licence }))).toEqual(
    expect.arrayContaining(stored),
  );
  expect((await cli('inspect', 'realtime', 'recording/3.pb.gz')).records[0]).toMatchObject({
    kind: 'vehicle',
    routeId: 'R1',
  });
});

test('a worker killed in the middle of an import is followed by one that finishes it, with no second download', async () => {
  await database.reset();
  const [platform, host] = await Promise.all([testPlatform(database), startSite()]);
  const env = { ...database.env, MANNERLY_CONTACT: TEST_CONTACT };
  const found = async (query) => (await platform.db.query(query)).length > 0;
  const allowFinishing = () =>
    platform.db.query(sql`ALTER TABLE schedule_stops DROP CONSTRAINT IF EXISTS unfinished`);

  // The first worker can write most of the schedule but never finish it, however long the kill takes to arrive.
  await platform.db.query(sql`ALTER TABLE schedule_stops ADD CONSTRAINT unfinished CHECK (false)`);
  host.set('/gtfs.zip', { body: zipFiles(site.city.files) });
  await applySources(platform, [transitKind], {
    transit: [{ id: 'large', operator: 'Large', schedule: `${host.url}/gtfs.zip` }],
  });
  const runs = [startCli(['run', 'scheduler'], env), startCli(['run', 'gtfs-worker'], env)];

  try {
    await waitFor(() => found(sql`SELECT FROM schedule_routes`));
    runs[1].child.kill('SIGKILL');
    await runs[1].exited;
    expect(await found(sql`SELECT FROM schedules WHERE ready`)).toBe(false);

    await allowFinishing();
    // Stands for the seconds in which the dead worker's claim runs out.
    await platform.db.query(sql`UPDATE schedule_archives SET claimed_until = now()`);
    runs.push(startCli(['run', 'gtfs-worker'], env));
    await waitFor(() => found(sql`SELECT FROM schedules WHERE ready`));

    expect(host.log.filter(({ path }) => path === '/gtfs.zip')).toHaveLength(1);
  } finally {
    for (const { child } of runs) child.kill();
    await allowFinishing();
    await Promise.all([...runs.map(({ exited }) => exited), host.close(), platform.close()]);
  }
});
