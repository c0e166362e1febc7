import { expect, test } from '@jest/globals';
import { parseDate } from './dates.ts';
import { dateReader } from './time-zones.ts';

test.each([
  ['Sat, 20 Aug 2022 16:37:31 +0000', '2022-08-20T16:37:31.000Z'],
  ['Sat, 20 Aug 2022 16:37:31 CEST', '2022-08-20T14:37:31.000Z'],
  ['Sat, 20 Aug 2022 16:37:31 MEST', '2022-08-20T14:37:31.000Z'],
  ['Sat, 2 Jan 27 14:05 EST', '2027-01-02T19:05:00.000Z'],
  ['Sat, 02 Jan 2027 14:05:00 GMT+1', '2027-01-02T13:05:00.000Z'],
  ['Sat, 02 Jan 2027 14:05:00 -0330', '2027-01-02T17:35:00.000Z'],
  ['Sat, 02 Jan 2027 14:05:00', '2027-01-02T13:05:00.000Z'],
  ['Sat Jan 2 14:05:00 CET 2027', '2027-01-02T13:05:00.000Z'],
  ['2027-07-02T14:05:00', '2027-07-02T12:05:00.000Z'],
  ['2027-07-02T14:05:00.25Z', '2027-07-02T14:05:00.250Z'],
  ['2027-07-02 14:05:00+05:30', '2027-07-02T08:35:00.000Z'],
  ['02.01.2027 14:05', '2027-01-02T13:05:00.000Z'],
  ['02.01.2027 r., godz. 14.05', '2027-01-02T13:05:00.000Z'],
  ['02.01.2027 14:05-16:00', '2027-01-02T13:05:00.000Z'],
  ['14:05, 2 stycznia 2027', '2027-01-02T13:05:00.000Z'],
  ['3 Şubat 2027', '2027-02-02T23:00:00.000Z'],
  ['January 2, 2027 2:05 PM', '2027-01-02T13:05:00.000Z'],
  ['02/01/2027', '2027-01-01T23:00:00.000Z'],
  ['01/13/2027', '2027-01-12T23:00:00.000Z'],
  ['31.02.2027', undefined],
  ['wczoraj', undefined],
])('in Warsaw, %s is %s', (text, instant) => {
  expect(parseDate(text, 'Europe/Warsaw')?.toISOString()).toBe(instant);
});

test.each([
  ['its domain', [undefined, 'https://www.wtp.waw.pl/feed/', 'en'], '13:05', false],
  ['its language', [undefined, 'https://metro.example', 'tr-TR'], '11:05', false],
  ['what is given, before those', ['America/Toronto', 'https://www.wtp.waw.pl/', 'pl'], '19:05', false],
  ['nothing, which is noted', [undefined, null, 'en'], '14:05', true],
])('a source’s zone follows %s', (_, source, time, lacksTimeZone) => {
  const dates = dateReader(...source);

  dates.read('2027-01-02T14:05:00Z');
  expect(dates.lacksTimeZone).toBe(false);
  expect([dates.read('02.01.2027 14:05').toISOString(), dates.lacksTimeZone]).toEqual([
    `2027-01-02T${time}:00.000Z`,
    lacksTimeZone,
  ]);
});
