import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  currencyIn,
  gtinKey,
  parseAmount,
  parseAvailability,
  parseCondition,
  parseCurrency,
  parseGtin,
  parseMachineAmount,
  parseMachinePrice,
  parseShownPrice,
} from './index.ts';

describe('prices', () => {
  test.each([
    ['1.299,90 TL', '1299.90', 'TRY'],
    ['₺1.226', '1226', 'TRY'],
    ['1\u00a0299,00 zł', '1299', 'PLN'],
    ["1'299.–", '1299', null],
    ['$1,299', '1299', 'USD'],
    ['₹1,23,456.50', '123456.50', 'INR'],
    ['35€ 99', '35.99', 'EUR'],
    ['-20% 79,90 €', '79.90', 'EUR'],
    ['$.75', '0.75', 'USD'],
    ['Rs.450', '450', 'INR'],
    ['4 990 Ft', '4990', 'HUF'],
    ['0,00 €', null, 'EUR'],
    ['40% off', null, null],
  ])('shown %s is %s %s', (text, price, currency) => {
    expect([parseShownPrice(text), currencyIn(text)]).toEqual([price, currency]);
  });

  test.each([
    ['140.000', '140'],
    ['1.299,90', '1299.90'],
    ['1,299', '1299'],
    ['1.299.000', '1299000'],
    ['45,0000', '45'],
    [2879.2, '2879.20'],
    ['2879.20', '2879.20'],
    [0.1 + 0.2, '0.30'],
    ['19.989999999999998', '19.99'],
    [0, null],
    [-5, null],
    [Number.NaN, null],
    ['1e9', null],
    ['9'.repeat(30), null],
  ])('%p in markup is %p', (value, price) => {
    expect(parseMachinePrice(value)).toBe(price);
  });

  test('a known decimal separator settles an ambiguous amount', () => {
    expect([
      parseAmount('423.923 KD', '.'),
      parseAmount('1250€ 60', '€'),
      parseAmount('1250€ 600', '€'),
    ]).toEqual(['423.923', '1250.60', '1250']);
  });

  test('zero and "free" are amounts, though not prices', () => {
    expect([parseMachineAmount('0.00'), parseAmount('Free!')]).toEqual(['0', '0']);
  });

  test('any amount comes back from the way any locale writes it', () => {
    const locales = fc.constantFrom(
      'en-US',
      'tr-TR',
      'pl-PL',
      'de-DE',
      'de-CH',
      'fr-FR',
      'en-IN',
      'pt-BR',
      'sv-SE',
    );

    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e10 }), locales, (cents, locale) => {
        const text = (cents / 100).toLocaleString(locale, { style: 'currency', currency: 'EUR' });
        const price = parseShownPrice(text);

        return (
          Number(price) === cents / 100 &&
          parseMachinePrice(price) === price &&
          parseMachinePrice(cents / 100) === price
        );
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ['TL', null, 'TRY'],
  ['EURO', null, 'EUR'],
  ['pln', null, 'PLN'],
  ['$', 'CAD', 'CAD'],
  ['$', 'PLN', 'USD'],
  ['kr', 'NOK', 'NOK'],
  ['pcs', null, null],
])('the currency %s, where %s is likely, is %s', (sign, likely, code) => {
  expect(parseCurrency(sign, likely)).toBe(code);
});

describe('barcodes', () => {
  test.each([
    ['EAN13: 4006381333931', '4006381333931'],
    ['4006381333932', null],
    ['0-306-40615-2', '9780306406157'],
    ['0000000000000', null],
    ['AB4006381333931', null],
  ])('%s is %s', (text, code) => {
    expect(parseGtin(text)).toBe(code);
  });

  test('exactly one check digit fits any code, and padding it leaves its key the same', () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[1-9](?:\d{6}|\d{10,12})$/), (body) => {
        const valid = Array.from({ length: 10 }, (_, digit) => `${body}${digit}`).filter(parseGtin);

        return valid.length === 1 && gtinKey(valid[0]) === gtinKey(valid[0].padStart(14, '0'));
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['https://schema.org/InStock', 'in_stock'],
  ['http://schema.org/OutOfStock', 'out_of_stock'],
  ['PreOrder', 'preorder'],
  ['STOKTA YOK', 'out_of_stock'],
  ['Produkt niedostępny', 'out_of_stock'],
  ['Dostępny', 'in_stock'],
  ['nicht mehr lieferbar', 'out_of_stock'],
  [0, 'out_of_stock'],
  ['12', 'in_stock'],
  ['ask us', 'unknown'],
])('the availability %p is %s', (value, availability) => {
  expect(parseAvailability(value)).toBe(availability);
});

test('conditions are read from schema.org values and from words', () => {
  expect(['https://schema.org/UsedCondition', 'Yenilenmiş', 'new', 'fine'].map(parseCondition)).toEqual([
    'used',
    'refurbished',
    'new',
    null,
  ]);
});
