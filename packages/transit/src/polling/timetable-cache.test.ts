import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { cachedTimetables } from './timetable-cache.ts';

test('a timetable is loaded once while its source is polled, and let go an hour after it is not', async () => {
  const loaded = [];
  const timetablesOf = cachedTimetables(async (version) => {
    loaded.push(version);
    return { version };
  });
  const at = (minutes) => new Date(minutes * MINUTE);

  await timetablesOf('polled', [1], at(0));
  await timetablesOf('paused', [2], at(0));
  for (const minutes of [30, 60, 90]) await timetablesOf('polled', [1], at(minutes));
  expect(loaded).toEqual([1, 2]);

  expect(await timetablesOf('paused', [2], at(90))).toEqual([{ version: 2 }]);
  expect(loaded).toEqual([1, 2, 2]);
});
