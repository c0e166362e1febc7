import { expect, test } from '@jest/globals';
import { BLANK_OFFER } from '@mannerly/page-reader/offer';
import { identify, offersOfPage } from './identity.ts';

const NOW = new Date('2027-03-01');
const CANONICAL = 'https://www.shop.example/shirt';
const SHIRT = { ...BLANK_OFFER, name: 'Shirt', price: '20', currency: 'EUR', image: 'shirt.jpg' };

const onPage = (id, ...offers) =>
  offersOfPage(
    { id, url: `https://shop.example/${id}`, canonical: CANONICAL },
    offers.map((offer) => ({ ...SHIRT, ...offer })),
  );
const stored = (offers, hasLeft) =>
  offers.map((offer, at) => ({ ...offer, id: at + 1, withdrawnAt: null, hasLeft }));

test.each([
  ['a translated name', {}, { name: 'Hemd' }, 1],
  [
    'one barcode, read before and after a change of price',
    { gtin: '5901234123457' },
    { gtin: '5901234123457', price: '18' },
    1,
  ],
  ['other barcodes', { gtin: '5901234123457' }, { gtin: '4006381333931' }, 2],
  ['other SKUs', { sku: 'S' }, { sku: 'M' }, 2],
  ['another currency', {}, { currency: 'PLN' }, 2],
  ['one SKU but another price', { sku: 'S' }, { sku: 'S', price: '25' }, 2],
  ['another name and picture', {}, { name: 'Blue shirt', image: 'blue.jpg' }, 2],
  ['a used one', { condition: 'new' }, { condition: 'used' }, 2],
])('pages with one canonical address and %s', (_, first, second, count) => {
  expect(identify([...onPage(1, first), ...onPage(2, second)], [], NOW).offers).toHaveLength(count);
  expect(identify(onPage(2, second), stored(onPage(1, first), false), NOW).offers).toHaveLength(count - 1);
});

test('each variant of a moved page carries on as itself', () => {
  const [small, large] = [{ name: 'Shirt S' }, { name: 'Shirt L' }];
  const seen = onPage(2, large, small);

  expect(identify(seen, stored(onPage(1, small, large), true), NOW).moved).toEqual([
    { id: 2, key: seen[0].key, pageId: 2 },
    { id: 1, key: seen[1].key, pageId: 2 },
  ]);
});

test('a successor does not inherit the history of the product that redirects to it', () => {
  const successor = onPage(2, { name: 'Shirt II', image: 'new.jpg' });

  expect(identify(successor, stored(onPage(1, {}), true), NOW).moved).toEqual([]);
});
