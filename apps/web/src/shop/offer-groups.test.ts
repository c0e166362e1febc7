import { expect, test } from '@jest/globals';
import { offerGroups } from './offer-groups.ts';

const offer = (id, price, total, more = {}) => ({ id, price, total, currency: 'TRY', ...more });
const ids = (offers) => offers.map(({ id }) => id);

test('by total, an unknown delivery follows the known ones, and what cannot be bought follows that', () => {
  const offers = [
    offer('unknown', '90', null),
    offer('dear delivery', '95', '125'),
    offer('free delivery', '100', '100'),
    offer('sold out', '80', '80', { availability: 'out_of_stock' }),
    offer('outlier', '1', '1', { excluded: 'outlier' }),
  ];

  expect(ids(offerGroups(offers, 'TRY', 'total').fresh)).toEqual([
    'free delivery',
    'dear delivery',
    'unknown',
    'sold out',
    'outlier',
  ]);
  expect(offerGroups(offers, 'TRY', 'price').fresh).toEqual(offers);
});

test('used goods stand apart, other currencies are left out, and an offer with no price stays', () => {
  const { fresh, used } = offerGroups(
    [
      offer('used', '50', null, { condition: 'used' }),
      offer('new', '90', null),
      offer('euro', '3', null, { currency: 'EUR' }),
      offer('unsure', null, null, { currency: 'EUR' }),
    ],
    'TRY',
    'price',
  );

  expect([ids(fresh), ids(used)]).toEqual([['new', 'unsure'], ['used']]);
});
