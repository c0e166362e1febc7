import { afterAll, beforeAll } from '@jest/globals';
import type { Env } from '@mannerly/platform';
import { noticeWork } from '@mannerly/notices';
import { crawlWork } from '@mannerly/products';
import { type TestDatabase, simulation, testDatabase } from '@mannerly/testing';
import { transitBot } from '@mannerly/transit';
import { SOURCE_KINDS } from '@mannerly/bots';
import { testServer } from './server.ts';

async function open(database: TestDatabase, env: Env) {
  const system = await simulation(database, {
    kinds: SOURCE_KINDS,
    env,
    works: (platform) => ({
      crawl: crawlWork(platform),
      notices: noticeWork(platform),
      ...transitBot(platform).works,
    }),
  });

  return { database, system, ...(await testServer(system)) };
}

/** The server and all three bots on a simulated clock, for the tests of one file. Filled in before the first. */
export function sharedWorld(env: Env = {}) {
  const world = {} as Awaited<ReturnType<typeof open>>;

  beforeAll(async () => void Object.assign(world, await open(await testDatabase(), env)));

  afterAll(async () => {
    await world.close();
    await world.system.close();
    await world.database.close();
  });

  return world;
}
