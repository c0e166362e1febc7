import { expect, test } from '@jest/globals';
import { HOUR } from '../judge/terms.ts';
import { brokenPromisesToReaders } from './judge.ts';
import { nothingReceived } from './received.ts';
import { emptyTruth } from './truth.ts';

const euros = (price: string) => ({ price, currency: 'EUR' });
const iso = (hour: number) => new Date(hour * HOUR).toISOString();
const asks = (hour: number, amount: string | null, more = {}) => ({
  from: hour * HOUR,
  shownBy: (hour + 4) * HOUR,
  amount,
  ...more,
});
const offer = (source: string, price: string) => ({
  source,
  ...euros(price),
  brand: 'Alder',
  availability: 'in_stock',
  stale: false,
});
const point = (price: string, since: number, until: number) => ({
  ...euros(price),
  since: iso(since),
  until: iso(until),
});
const alert = (hour: number, source: string, price: string) => ({
  at: hour * HOUR,
  id: price,
  type: 'price-drop',
  action: 'new',
  data: { source, name: 'Kettle', ...euros(price) },
});
const push = (body: string) => ({
  at: 11 * HOUR,
  id: '35.50',
  action: 'new',
  title: 'Kettle',
  body,
  source: 'north',
});

/** One store drops a used kettle's price, one withdraws it for a while, and one slips a decimal point. */
function honestDay() {
  const listing = (source: string, ...prices) => ({ source, name: 'Kettle', used: true, prices });
  const look = (hour: number, best: string, offers) => ({
    at: hour * HOUR,
    products: [
      {
        name: 'Kettle',
        card: { best: [{ ...euros(best), condition: 'used' }] },
        best: [euros(best)],
        lowest30Days: [euros(best)],
        offers,
      },
    ],
  });
  const history = (source: string, ...prices) => ({ source, prices, seenAt: iso(24) });

  const truth = {
    ...emptyTruth(),
    listings: [
      listing('north', asks(0, '40.00'), asks(10, '35.50', { newLow: true })),
      listing('south', asks(0, '41.00'), asks(10, null), asks(20, '45.00')),
      listing('west', asks(0, '42.00'), asks(15, '0.42', { absurd: true, shownBy: Infinity })),
    ],
    corrections: [{ source: 'north', wrongText: 'Footer', goneBy: 10 * HOUR }],
  };
  const received = {
    ...nothingReceived(),
    phones: [
      { follows: 'products', language: 'en', pushes: [push('Now €35.50')] },
      { follows: 'products', language: 'tr', pushes: [push('Şimdi €35,50')] },
      {
        follows: 'products',
        language: 'en',
        target: { name: 'Kettle', amount: '36' },
        pushes: [push('Now €35.50')],
      },
    ],
    events: [alert(11, 'north', '35.50')],
    productLists: [
      look(5, '40.00', [offer('north', '40.00'), offer('south', '41.00'), offer('west', '42.00')]),
      look(16, '35.50', [offer('north', '35.50'), offer('west', '0.42')]),
    ],
    histories: [
      {
        name: 'Kettle',
        offers: [
          history('north', point('40.00', 0, 11), point('35.50', 11, 24)),
          history('south', point('41.00', 0, 9), point('45.00', 21, 24)),
          history('west', point('42.00', 0, 24)),
        ],
      },
    ],
    follows: [
      { topic: 'product:1', canFire: true, accepted: true, kept: true },
      { topic: 'product:0', canFire: false, accepted: false, kept: false },
    ],
  };

  return {
    truth,
    received,
    before: received.productLists[0].products[0],
    after: received.productLists[1].products[0],
  };
}

test('an honest day of prices breaks nothing', () => {
  const { truth, received } = honestDay();

  expect(brokenPromisesToReaders(truth, received)).toEqual([]);
});

const chartsIn = ({ histories }) => histories[0].offers;

test.each([
  [25, 'south showed nothing', ({ before }) => before.offers.splice(1, 1)],
  [25, 'south showed 41.00 USD', ({ before }) => (before.offers[1].currency = 'USD')],
  [25, 'south showed 41.00 EUR .* not nothing', ({ after }) => after.offers.push(offer('south', '41.00'))],
  [25, 'north showed 35.50 EUR and 40.00 EUR', ({ after }) => after.offers.push(offer('north', '40.00'))],
  [25, 'gave 8.00 EUR .* not its price', ({ received }) => received.events.push(alert(5, 'north', '8.00'))],
  [30, 'no shopper can pay', ({ received }) => received.events.push(alert(16, 'west', '0.42'))],
  [30, 'the card .* 0.42 EUR as the best', ({ after }) => (after.card.best[0].price = '0.42')],
  [30, 'the page .* 41.00 EUR as the best', ({ before }) => (before.best = [euros('41.00')])],
  [30, '30-day low of 0.42', ({ after }) => (after.lowest30Days = [euros('0.42')])],
  [30, '30-day low of 40.00', ({ after }) => (after.lowest30Days = [euros('40.00')])],
  [30, 'did not say that it is used', ({ after }) => (after.card.best[0].condition = null)],
  [30, 'not told that Kettle fell to 35.50', ({ received }) => received.phones[0].pushes.pop()],
  [31, 'split among 2', ({ received }) => chartsIn(received).push(chartsIn(received)[0])],
  [31, 'never its price', ({ received }) => chartsIn(received)[0].prices.push(point('8.00', 5, 6))],
  [31, 'has no gap', ({ received }) => delete chartsIn(received)[1].prices[0].until],
  [31, 'has lost 40.00', ({ received }) => chartsIn(received)[0].prices.shift()],
  [
    32,
    'can never fire',
    ({ received }) => Object.assign(received.follows[1], { accepted: true, kept: true }),
  ],
  [32, 'could not be followed', ({ received }) => (received.follows[0].accepted = false)],
  [32, 'and was not', ({ received }) => (received.follows[0].kept = false)],
  [32, 'said to be stopped', ({ received }) => received.stops.push({ source: 'west', at: 12 * HOUR })],
  [32, 'fired at \\[\\]', ({ received }) => received.phones[2].pushes.pop()],
  [32, 'fired at \\[35.50,35.50\\]', ({ received }) => received.phones[2].pushes.push(push('Again'))],
  [32, 'a target of 35 ', ({ received }) => (received.phones[2].target.amount = '35')],
  [32, 'in English', ({ received }) => (received.phones[1].pushes = [push('Now €35.50')])],
  [32, 'number format', ({ received }) => (received.phones[1].pushes = [push('Şimdi €35.50')])],
  [33, 'still showed "Footer"', ({ after }) => (after.offers[0].brand = 'Footer')],
])('a breach of promise %i is named: %s', (promise, fault, spoil) => {
  const day = honestDay();
  spoil(day);

  expect(brokenPromisesToReaders(day.truth, day.received)).toEqual([
    expect.stringMatching(`^promise ${promise}: .*${fault}`),
  ]);
});
