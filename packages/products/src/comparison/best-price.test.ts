import { expect, test } from '@jest/globals';
import { bestToBuy, rankings } from './best-price.ts';

/** One store for each: a price, or a price and whatever else is unusual about it. */
const quotes = (...given) =>
  given.map((each, id) => {
    const [price, more] = [each].flat();
    const usual = { currency: 'TRY', availability: 'in_stock', condition: null, priceKind: 'outright' };

    return { id, source: `store ${id}`, price: price && String(price), isCurrent: true, ...usual, ...more };
  });
const soldOut = { availability: 'out_of_stock' };

test.each([
  ['a slipped decimal point beside two stores', [41.5, 41_000, 41_200], '41000'],
  ['the same beside one store', [41.5, 41_000], '41000'],
  ['the same after the others were withdrawn', [41.5, [41_000, { isCurrent: false }]], undefined],
  ['one store far above two others', [41, 42, 41_000], '41'],
  ['the only one in stock, far above the others', [[41, soldOut], [42, soldOut], 41_000], undefined],
  ['a sale of 70%', [30, 100, 105], '30'],
  ['a sale of 80% beside one store', [20, 100], '20'],
  ['a used one far below new ones', [[10, { condition: 'used' }], 100, 105], '10'],
  ['a price in another currency', [10, [400, { currency: 'PLN' }], [410, { currency: 'PLN' }]], '10'],
  ['a first payment', [[900, { priceKind: 'upfront' }], 1000], '1000'],
  ['an unsure reading', [null, 1000], '1000'],
  ['a cheaper one of unknown stock', [8999, [8499, { availability: 'unknown' }]], '8999'],
])('the best price with %s', (_, given, price) => {
  const all = quotes(...given);
  const head = rankings(all).find(
    ([best]) => best.currency === 'TRY' && best.availability !== 'out_of_stock',
  );

  expect([bestToBuy(all).get('TRY')?.price, head?.[0].price]).toEqual([price, price]);
});
