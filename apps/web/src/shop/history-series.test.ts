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
const offer = (offerId, store, prices, seenAt = 90) => ({ offerId, store, prices, seenAt: at(seenAt) });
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

test('prices in another currency are left out', () => {
  const offers = [offer(1, 'A', [point(10, '90', { currency: 'PLN' })])];

  expect(pricesByStore(offers, PERIOD, 'EUR', new Set([1])).stores).toEqual([]);
});
