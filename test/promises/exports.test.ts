import { expect, test } from '@jest/globals';
import { offerRecord, priceRecord, storedPrices } from '@mannerly/products';
import { fieldsOf } from '@mannerly/text/records';
import { useWorld } from './world.ts';

const world = useWorld();

test.each([
  [
    'offers',
    offerRecord,
    'id source productId url name price listPrice currency availability gtin sku mpn brand image category seller shipping condition priceSource seenAt licence',
  ],
  ['prices', priceRecord, 'offerId price listPrice currency availability since source licence'],
])('the CSV columns of %s that scripts rely on keep their places', (_, record, first) => {
  const columns = first.split(' ');

  expect(fieldsOf(record).slice(0, columns.length)).toEqual(columns);
});

test('exported offers and prices are whole records, in the order of their columns', async () => {
  const shop = await world.store({ products: 1 }, { licence: 'CC0' });
  shop.change(0, { price: '19.90' });
  await world.pass(0);

  const [offer] = await world.offers();
  const [price] = (await storedPrices(world.platform().db, { source: 'shop' }).next()).value;
  const shared = { price: '19.90', source: 'shop', licence: { name: 'CC0', url: null } };

  expect(Object.keys(offer)).toEqual(fieldsOf(offerRecord));
  expect(Object.keys(price)).toEqual(fieldsOf(priceRecord));
  expect(offerRecord.parse(offer)).toMatchObject({ ...shared, seenAt: '2027-03-01T08:00:00.000Z' });
  expect(priceRecord.parse(price)).toMatchObject({ ...shared, since: offer.seenAt, until: offer.seenAt });
});
