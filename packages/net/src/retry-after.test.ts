import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { parseHttpDate, parseRetryAfter } from './retry-after.ts';

const FORMS = [
  'Mon, 01 Mar 2027 09:00:00 GMT',
  'Monday, 01-Mar-27 09:00:00 GMT',
  'Mon Mar  1 09:00:00 2027',
  '2027-03-01T09:00:00',
  '2027-03-01T12:00:00+03:00',
];

test.each(FORMS)('a Retry-After of %s is nine o’clock GMT', (date) => {
  expect(parseRetryAfter({ 'retry-after': date }, new Date('2027-03-01T08:00:00Z'))).toEqual(
    new Date('2027-03-01T09:00:00Z'),
  );
});

test('also on a machine in another time zone', () => {
  // A test cannot change its own process's zone.
  const script = `console.log(${JSON.stringify(FORMS)}.map(${parseHttpDate.toString()}).join())`;
  const times = execFileSync(process.execPath, ['-e', script], { env: { TZ: 'Europe/Istanbul' } });

  expect(String(times).trim()).toBe(FORMS.map(() => Date.parse('2027-03-01T09:00:00Z')).join());
});
