import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/config';
import { heldTracking } from './held-tracking.ts';

const state = (runs, minute = 0) => ({
  revision: 'r',
  tracking: { runs: Array.from({ length: runs }) },
  heldAt: new Date(minute * MINUTE),
});

test('a state is handed out once, so a poll that fails leaves nothing half changed', () => {
  const held = heldTracking();
  held.hold(1, state(5));

  expect([held.take(1), held.take(1)]).toEqual([state(5), undefined]);
});

test('when memory is full the feeds already held stay, until they go unpolled', () => {
  const held = heldTracking();
  held.hold(1, state(40_000));
  held.hold(2, state(40_000, 1));
  expect(held.take(2)).toBeUndefined();

  held.hold(2, state(40_000, 3));
  expect([held.take(1), held.take(2)?.revision]).toEqual([undefined, 'r']);
});
