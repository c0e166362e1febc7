import { expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { readCatalog } from './read-catalog.ts';

async function read(content) {
  const entries = [];
  for await (const batch of readCatalog(bodyOf(content), { now: new Date('2027-01-05T12:00Z') }))
    entries.push(...batch);

  return entries;
}

const LINK = 'https://shop.example/lamp';
const tags = (fields) =>
  Object.entries(fields)
    .flatMap(([name, values]) =>
      [values]
        .flat()
        .map((value) => `<g:${name}>${typeof value === 'object' ? tags(value) : value}</g:${name}>`),
    )
    .join('');
const item = (fields) =>
  read(
    `<rss><item>${tags({ id: 1, title: 'Lamp', link: LINK, price: '80.00 EUR', ...fields })}</item></rss>`,
  );
const to = (country, price, more) => ({ country, price, ...more });

test.each([
  ['in the offer’s currency', { shipping: [to('CH', '2.00 CHF'), to('DE', '6.00 EUR')] }, '6'],
  ['by the cheapest service', { shipping: [to('DE', '19.00 EUR'), to('DE', '0.00 EUR')] }, '0'],
  [
    'to the shop’s own country',
    { link: 'https://shop.de/l', shipping: [to('AT', '3 EUR'), to('DE', '6 EUR')] },
    '6',
  ],
  [
    'free above a threshold',
    { shipping: to('DE', '6 EUR'), free_shipping_threshold: { price_threshold: '50 EUR' } },
    '0',
  ],
  [
    'paid below it',
    { shipping: to('DE', '6 EUR'), free_shipping_threshold: { price_threshold: '99 EUR' } },
    '6',
  ],
  ['unknown if only in another currency', { shipping: to('CH', '2.00 CHF') }, null],
  ['unknown if only its time is given', { shipping: { country: 'DE', max_transit_time: 3 } }, null],
])('shipping is %s', async (_, fields, shipping) => {
  expect(await item(fields)).toMatchObject([{ offer: { shipping } }]);
});

test.each([
  ['shipping', 'US:NY:Ground:12.00 USD', '12'],
  ['shipping', 'US::Express:30.00 USD,US::Ground:7.50 USD:1:3:2:5', '7.50'],
  ['shipping(country:region:service:price)', 'US:::4.00 USD', '4'],
  ['Kargo Ücreti', '29,90', '29.90'],
  ['Versandkosten', 'kostenlos', '0'],
])('a table’s %s of %s', async (column, cell, shipping) => {
  const table = `title\tlink\tprice\t${column}\nLamp\t${LINK}\t80.00 USD\t${cell}\n`;

  expect(await read(table)).toMatchObject([{ offer: { shipping } }]);
});

test.each([
  ['contract', { subscription_cost: { period: 'month', period_length: 12, amount: '30.00 EUR' } }],
  ['upfront', { installment: { months: 24, amount: '35.00 EUR' } }],
  ['upfront', { installment: '24:35.00 EUR' }],
  ['outright', { installment: { months: 10, amount: '9.00 EUR' } }],
])('a price is %s beside %j', async (priceKind, fields) => {
  expect(await item(fields)).toMatchObject([{ offer: { price: '80', priceKind, confidence: 1 } }]);
});

test('an expired or paused item is off sale, and one that will expire says when', async () => {
  expect(await item({ expiration_date: '2027-01-05T12:30+0100' })).toEqual([]);
  expect(await item({ pause: 'all' })).toEqual([]);
  expect(await item({ pause: 'ads', expiration_date: '2027-01-09T10:00Z' })).toMatchObject([
    { changesAt: new Date('2027-01-09T10:00Z') },
  ]);
});

test('a zone may be given in hours alone, and a title may be structured', async () => {
  const fields = {
    title: [],
    structured_title: { digital_source_type: 'default', content: 'Desk lamp' },
    sale_price: '60 EUR',
    sale_price_effective_date: '2027-01-01T00:00+03/2027-01-08T15:00+03',
  };

  expect(await item(fields)).toMatchObject([
    { offer: { name: 'Desk lamp', price: '60' }, changesAt: new Date('2027-01-08T12:00Z') },
  ]);
});

test.each(['\t', ','])('quotation marks that are part of a name lose no row (%j)', async (delimiter) => {
  const names = ['"Retro" lamp', 'Mug', '"12 inch pan', '"Big ""Blue"" jug"', 'Bowl'];
  const rows = [['title', 'link', 'price'], ...names.map((name) => [name, LINK, '5'])];
  const entries = await read(rows.map((row) => `${row.join(delimiter)}\n`).join(''));

  expect(entries.map(({ row, offer }) => `${row} ${offer.name}`)).toEqual([
    '2 "Retro" lamp',
    '3 Mug',
    '4 "12 inch pan',
    '5 Big "Blue" jug',
    '6 Bowl',
  ]);
});
