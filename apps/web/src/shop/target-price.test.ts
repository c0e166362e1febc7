import { expect, test } from '@jest/globals';
import { formatsFor } from '../language/formats.ts';
import { parseTarget } from './target-price.ts';

test.each([
  ['11.000', 'TRY', 'tr', '11000'],
  ['10999,90', 'TRY', 'tr', '10999.90'],
  ['10.999,9 TL', 'TRY', 'tr', '10999.90'],
  ['10999.90', 'TRY', 'tr', '10999.90'],
  ['1 299,00 zł', 'PLN', 'pl', '1299'],
  ['1,200', 'EUR', 'en', '1200'],
  ['11.000', 'TRY', 'en', '11000'],
  ['1.250', 'KWD', 'en', '1.25'],
  ['1.250', 'KWD', 'tr', '1250'],
])('%s in %s on a page in %s is %s', (typed, currency, locale, amount) =>
  expect(parseTarget(typed, currency, locale)).toBe(amount),
);

test.each(['11k', '11 bin', '-5', '0', '1.2.3', '10999,999', '12 34', 'cheap'])('%s is no target', (typed) =>
  expect(parseTarget(typed, 'TRY', 'tr')).toBeNull(),
);

test('a price reads back as each language prints it', () => {
  for (const locale of ['en', 'pl', 'tr'])
    for (const currency of ['TRY', 'PLN', 'EUR'])
      expect(parseTarget(formatsFor(locale).money('1234567.80', currency), currency, locale)).toBe(
        '1234567.80',
      );
});
