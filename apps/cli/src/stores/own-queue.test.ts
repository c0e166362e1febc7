import { expect, test } from '@jest/globals';
import { DAY, HOUR } from '@mannerly/platform';
import { readValue } from '@mannerly/db';
import { simulation, testDatabase } from '@mannerly/testing';
import { openOwnQueue } from './own-queue.ts';

test('a run removes the queues that were abandoned over a day ago, and no others', async () => {
  const database = await testDatabase();
  const sim = await simulation(database, { kinds: [], works: () => ({}) });
  const names = [];

  for (const waitMs of [DAY, HOUR, 0]) {
    const { name } = await openOwnQueue(sim);
    await sim.queues.queue(name).add('turn', {});
    names.push(name);
    sim.clock.advance(waitMs);
  }

  const jobs = await Promise.all(names.map((name) => sim.queues.queue(name).getWaitingCount()));
  const noted = await readValue(sim.db, names[0]);
  await sim.close();
  await database.close();

  expect({ jobs, noted }).toEqual({ jobs: [0, 1, 1], noted: null });
});
