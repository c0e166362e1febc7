import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { type TestDatabase, testDatabase } from '@mannerly/testing';
import { liveWeek } from './live-week.ts';

const { READER_SEEDS = '1-3', READER_RECORDS } = process.env;

/** Seeds and ranges of them, such as `7` or `1-20,42`. */
const SEEDS = READER_SEEDS.split(',').flatMap((part) => {
  const [first, last = first] = part.split('-').map(Number);

  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
});

let database: TestDatabase;

beforeAll(async () => {
  database = await testDatabase();
});

afterAll(() => database.close());

test.each(SEEDS)(
  'shoppers and riders are told the truth throughout week %s',
  async (seed) => {
    await database.reset();
    const cpu = process.cpuUsage();
    const { truth, received, minutes, isUnfinished, breaches } = await liveWeek(database, seed);

    const { user, system } = process.cpuUsage(cpu);
    const figures = {
      seed,
      minutesOfNews: minutes,
      notices: truth.incidents.length,
      sweeps: truth.sweeps.length,
      pushes: received.phones.flatMap(({ pushes }) => pushes).length,
      cpuSeconds: Math.round((user + system) / 1e6),
    };
    process.stdout.write(`${JSON.stringify(figures)}\n`);
    if (READER_RECORDS)
      writeFileSync(join(READER_RECORDS, `week-${seed}.json`), JSON.stringify({ truth, received, breaches }));

    expect(breaches).toEqual([]);
    expect(isUnfinished).toBe(false);

    // A correction proves nothing unless the mistake was on show before it.
    const firstSeen = JSON.stringify([received.noticeLists[0], received.productLists[0]]);
    for (const { wrongText } of truth.corrections) expect(firstSeen).toContain(wrongText);
  },
  10 * MINUTE,
);
