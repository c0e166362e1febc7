import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY, MINUTE } from '@mannerly/platform';
import { findSource, weighRead } from '@mannerly/polling';
import { simulation, testDatabase } from '@mannerly/testing';
import * as z from 'zod';
import { decideHeld, sourceFields, sourceStatuses } from './index.ts';

const patience = { reads: 2, forMs: 3 * MINUTE, longestGapMs: 5 * MINUTE };
let database, sim, accepted, id;

const kind = {
  kind: 'thing',
  section: 'things',
  entry: z.strictObject(sourceFields),
  describe: () => ({
    name: 'Thing',
    url: 'https://thing.example',
    feeds: [],
    roles: [],
    site: 'thing.example',
  }),
  acceptHeld: async (_tx, source, held) => void accepted.push([source.id, held.observation]),
};

beforeAll(async () => (database = await testDatabase()));
afterAll(() => database.close());
afterEach(() => sim.close());
beforeEach(async () => {
  await database.reset();
  [accepted, id] = [[], 'thing'];
  sim = await simulation(database, { kinds: [kind], works: () => ({}) });
  await sim.apply({ things: [{ id }] });
});

/** A read a minute. Each is the size that a list has shrunk to, or null for an ordinary read. Answers with the last verdict. */
async function read(sizes, aspect = 'list') {
  let verdict;

  for (const size of sizes) {
    sim.clock.advance(MINUTE);
    const change = size === null ? null : { reason: `It lists ${size} of 800.`, observation: { size } };
    const weighing = { aspect, change, patience, agreesWith: (held) => held.size === size };
    verdict = await sim.db.transaction(async (tx) =>
      weighRead(tx, await findSource(tx, id), weighing, sim.clock.now()),
    );
  }

  return verdict;
}

const status = async () => (await sourceStatuses(sim.db, { kinds: [kind], now: sim.clock.now() }))[0];
const told = async () =>
  (await sim.db.prisma.event.findMany({ orderBy: { serial: 'asc' } })).map(({ data }) => data.status);
const decide = (decision, aspect) => decideHeld(sim.db, [kind], { id, decision, aspect }, sim.clock.now());

test('a sweeping change is held and shown until later reads agree, and the operator hears of both once', async () => {
  expect(await read([null, 1, 1, 1])).toBe('held');
  expect(await status()).toMatchObject({
    state: 'held',
    held: [{ aspect: 'list', reason: 'It lists 1 of 800.', refused: false }],
  });

  expect(await read([1])).toBe('believed');
  expect((await status()).held).toEqual([]);
  expect(await told()).toEqual(['held', 'confirmed']);
});

test('reads that disagree with each other confirm nothing', async () => {
  expect(await read([1, 2, 1, 2, 1, 2])).toBe('held');
});

test('a source that flaps is reported once, waits longer each time, and is forgiven after steady days', async () => {
  expect(await read([1, null, 1, null])).toBe('believed');
  expect(await told()).toEqual(['held', 'taken back']);
  expect(await read([1, 1, 1, 1, 1, 1, 1])).toBe('held');

  await read([null]);
  sim.clock.advance(4 * DAY);
  expect(await read([1, 1, 1, 1])).toBe('believed');
});

test('the operator hears when a flapping source’s change does become a fact', async () => {
  expect(await read([1, null, 1, 1, 1, 1, 1, 1, 1])).toBe('believed');
  expect(await told()).toEqual(['held', 'taken back', 'confirmed']);
});

test('an accepted change is handed to its bot at once, also after the source was renamed', async () => {
  await read([1]);
  await sim.apply({ things: [{ id: (id = 'renamed') }] });
  await decide('accept');

  expect(accepted).toEqual([['renamed', { size: 1 }]]);
  expect((await status()).held).toEqual([]);
  expect(await told()).toEqual(['held', 'accepted']);
});

test('no number of reads confirms a refused change, but a different one is held and reported anew', async () => {
  await read([1]);
  await decide('refuse');

  expect(await read([1, 1, 1, 1, 1])).toBe('held');
  expect(await status()).toMatchObject({ state: 'held', held: [{ refused: true }] });

  await read([2]);
  expect((await status()).held).toMatchObject([{ reason: 'It lists 2 of 800.', refused: false }]);
  expect(await told()).toEqual(['held', 'held']);
});

test('a decision must say which change it is about, unless there is only one', async () => {
  await expect(decide('accept')).rejects.toThrow('Nothing is held');
  await read([1], 'list');
  await read([1], 'prices');

  await expect(decide('accept')).rejects.toThrow('list, prices');
  await expect(decide('accept', 'typo')).rejects.toThrow('list, prices');
  await decide('accept', 'prices');
  expect((await status()).held).toMatchObject([{ aspect: 'list' }]);
});
