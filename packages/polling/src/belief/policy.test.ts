import { expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '@mannerly/platform';
import { agreeing, isConfirmed } from './policy.ts';

const patience = { reads: 3, forMs: 3 * MINUTE, longestGapMs: 2 * MINUTE };
const readsAt = (minutes) =>
  minutes.reduce((before, minute) => agreeing(before, patience, new Date(minute * MINUTE)), null);

test.each([
  ['enough reads over enough time', [0, 2, 3], 0, true],
  ['many reads in too short a time', [0, 0.5, 1, 1.5, 2], 0, false],
  ['too few reads', [0, 2], 0, false],
  ['an outage between reads', [0, HOUR / MINUTE, HOUR / MINUTE], 0, false],
  ['the usual time, after a reversal', [0, 2, 4], 1, false],
  ['twice that time, after a reversal', [0, 2, 4, 6], 1, true],
])('%s', (_, minutes, reversals, confirmed) => {
  expect(isConfirmed(readsAt(minutes), patience, reversals)).toBe(confirmed);
});
