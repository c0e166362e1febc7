import { afterAll, afterEach, beforeAll, beforeEach } from '@jest/globals';
import { SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { ALLOW_LOOPBACK, gaps, startBusOperator, zipFiles } from '@mannerly/simweb';
import { sourceStatuses } from '@mannerly/sources';
import { simulation, testDatabase } from '@mannerly/testing';
import { findLines, scopeOf, streamArrivals, transitBot, transitKind } from '../src/index.ts';

let database;
export let system, site;

const open = (clock) =>
  simulation(database, {
    kinds: [transitKind],
    works: (platform) => transitBot(platform).works,
    clock,
    env: {
      BUS_KEY: 'hush-1234',
      ...ALLOW_LOOPBACK,
      MANNERLY_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'silent',
    },
  });
export const seconds = () => system.clock.now().getTime() / SECOND;
export const asked = (path, method = 'GET') =>
  site.log.filter((line) => line.path === path && line.method === method);
export const waits = (lines) => gaps(lines).map((gap) => gap / SECOND);
export const status = async () =>
  (await sourceStatuses(system.db, { kinds: [transitKind], now: system.clock.now() }))[0];
export const events = () =>
  system.db.query(sql`SELECT type, action, topics, push, created_at, expires_at FROM events ORDER BY serial`);
export const lineNames = async () =>
  (
    await findLines(await scopeOf(system.db, { admin: true }, system.clock.now()), { limit: 9, offset: 0 })
  ).map(({ name }) => name);
export const serve = (files) => site.set('/gtfs.zip', { body: zipFiles(files) });

export function follow(feeds, more = {}) {
  const realtime = feeds.map((feed) => `${site.url}/${feed}.pb`);

  return system.apply({
    transit: [{ id: 'city', operator: 'City Buses', schedule: `${site.url}/gtfs.zip`, realtime, ...more }],
  });
}

export async function arrivals() {
  const all = [];
  for await (const page of streamArrivals(system.db, {})) all.push(...page);

  return all;
}

export async function begin() {
  await database.reset();
  system = await open();
  site = await startBusOperator({
    now: () => system.clock.now(),
    lines: 2,
    stopsPerLine: 8,
    headway: 600,
    publishEvery: 30,
  });
}

export const end = () => Promise.all([system.close(), site.close()]);

export async function restart() {
  await system.close();
  system = await open(system.clock);
}

/** Gives each test of the file a collector with an empty database, and a bus operator to follow. */
export function useCollector() {
  beforeAll(async () => (database = await testDatabase()));
  afterAll(() => database.close());
  beforeEach(begin);
  afterEach(end);
}
