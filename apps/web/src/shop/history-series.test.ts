import { expect, test } from '@jest/globals';
import { pricesByStore } from './history-series.ts';

const at = (time) => new Date(time).toISOString();
const point = (since, price, more = {}) => ({
  since: at(since),
  price,
  currency: 'EUR',
  availability: 'in_stock',
  ...more,
});
const offer = (offerId, store, prices, seenAt = 90) => ({
  offerId,
  store,
  prices: prices.map((each, index) => ({ until: prices[index + 1]?.since ?? at(seenAt), ...each })),
});
const PERIOD = { from: 10, now: 100 };

test("a store's line is its cheapest offer, from the start of the period until now", () => {
  const offers = [offer(1, 'A', [point(0, '20'), point(50, '15')]), offer(2, 'A', [point(30, '18')])];

  expect(pricesByStore(offers, PERIOD, 'EUR', new Set([1, 2]))).toEqual({
    times: [10, 30, 50, 100],
    stores: [{ name: 'A', values: [20, 18, 15, 15] }],
  });
});

test('a line breaks while the product is sold out, and ends when its offer was last seen', () => {
  const prices = [point(10, '20'), point(20, '1', { availability: 'out_of_stock' }), point(30, '21')];

  expect(pricesByStore([offer(1, 'A', prices, 60)], PERIOD, 'EUR', new Set())).toEqual({
    times: [10, 20, 30, 60, 100],
    stores: [{ name: 'A', values: [20, null, 21, null, null] }],
  });
});

test('a line has a gap while its offer was not seen or its price did not count', () => {
  const prices = [
    point(10, '950', { until: at(20) }),
    point(50, '1400'),
    point(60, '14', { excluded: 'outlier' }),
    point(70, '1400'),
  ];

  expect(pricesByStore([offer(1, 'A', prices)], PERIOD, 'EUR', new Set([1]))).toEqual({
    times: [10, 20, 50, 60, 70, 100],
    stores: [{ name: 'A', values: [950, null, 1400, null, 1400, 1400] }],
  });
});

test('used goods have a marked line of their own', () => {
  const offers = [
    offer(1, 'A', [point(10, '20')]),
    { ...offer(2, 'A', [point(10, '9')]), condition: 'used' },
  ];

  expect(pricesByStore(offers, PERIOD, 'EUR', new Set([1, 2]), { used: 'Used' }).stores).toEqual([
    { name: 'A', values: [20, 20] },
    { name: 'A (Used)', values: [9, 9] },
  ]);
});

test('prices in another currency are left out', () => {
  const offers = [offer(1, 'A', [point(10, '90', { currency: 'PLN' })])];

  expect(pricesByStore(offers, PERIOD, 'EUR', new Set([1])).stores).toEqual([]);
});
