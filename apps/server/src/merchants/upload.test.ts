import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { FEED_SAMPLES, UPLOAD_LIMITS } from '@mannerly/merchants';
import { merchantWorld } from '../../test/merchant-world.ts';

const { world, visitor } = merchantWorld();

const FEED = [
  'id,title,link,price,gtin,expiration_date',
  '1,<i>Kettle</i> & lid,https://shop.example/1,10.00 EUR,2001234567893,',
  '2,Toaster,https://shop.example/2,20.00 EUR,123,',
  '3,,https://shop.example/3,30.00 EUR,,',
  '4,Mixer,https://shop.example/4,<ask us>,,',
  '1,Kettle again,https://shop.example/5,50.00 EUR,,',
  '6,Pan,pan,60.00 EUR,,',
  '7,Pot,https://shop.example/7,70.00,,',
].join('\n');

test('the report gives the offers, each row left out with its reason, and what they lack; nothing is stored', async () => {
  const before = await world.database.dump();
  const { text, html } = await visitor().upload(FEED);

  for (const line of [
    'Offers read 2 Rows left out 5',
    'It has no name. Rows: 4 ',
    'is not a price. Rows: 5 ',
    'An earlier row has the same id. Rows: 6 ',
    'address with the file. Rows: 7 ',
    'Give one with the file. Rows: 8 ',
    'in other shops. Offers without it: 1.',
    'Toaster €20.00',
  ])
    expect(text).toContain(line);
  expect(html).not.toContain('<ask us>');
  expect(await world.database.dump()).toEqual(before);
});

test.each([
  ['pl', 'Brak nazwy. Wiersze: 4', '20,00 €'],
  ['tr', 'Adı yok. Satırlar: 4', '€20,00'],
])('the report speaks %s', async (lang, reason, price) => {
  const { text } = await visitor().upload(gzipSync(FEED), { lang });

  expect(text).toContain(reason);
  expect(text).toContain(price);
  expect(text).not.toMatch(/\b(it|is|has)\b/i);
});

test.each(Object.entries(FEED_SAMPLES))(
  'the sample of %s is shown, and reads as its one product',
  async (name, sample) => {
    const { text } = await visitor().upload(sample, { shop: 'shop.example.de' });

    expect((await visitor().get('/merchants')).text).toContain(name);
    expect(text).toContain('Offers read 1 Rows left out 0');
    expect(text).toMatch(/Arvo Kettle 1\.7 l \D+129\.90/);
  },
);

test.each([
  ['', 'The file is empty'],
  ['<!doctype html><title>Shop</title>', 'It is a web page'],
  ['just,some\nwords,here', 'We found no products'],
  [gzipSync(FEED).subarray(0, 60), 'damaged or cut short'],
])('a file that is no feed gets its cause (%#)', async (file, cause) => {
  expect((await visitor().upload(file)).text).toContain(cause);
});

const LAMP = '{"id":1,"name":"Lamp","url":"https://shop.example/l","price":"5 EUR"';

test.each([
  [
    'Rabat 10',
    '<r><item><label>A</label><productLink>http://a.pl</productLink><price1>99</price1><tax>23</tax><rebate>10</rebate></item></r>',
  ],
  ['Arkusz', 'name;url;price\nLamp;https://shop.example/l;1.30E+03'],
  ['więcej komórek', 'name;url;price\nLamp;https://shop.example/l;5;6;7'],
  ['JSON-em', `[${LAMP}},,]`],
  ['Zagnieżdżenie', `{"a":${'['.repeat(2000)}1]`],
  ['Zagnieżdżenie', '<a>'.repeat(2000)],
  ['wariantów', `[${LAMP},"variants":[${'{"option1":"S"},'.repeat(20_000)}{}]}]`],
  ['nr 2 zajmuje', `[${LAMP}},{"name":"${'x'.repeat(5 * 2 ** 20)}"}]`],
  ['Nie znaleźliśmy', `{"goods":"${'x'.repeat(5 * 2 ** 20)}"}`],
])('a rarer problem is put in the merchant’s language too: %s', async (words, file) => {
  expect((await visitor().upload(file, { lang: 'pl' })).text).toContain(words);
});

test('a format that names no currency is read in the one that the merchant gives', async () => {
  const reportIn = (currency) => visitor().upload(FEED_SAMPLES.Shopify, { shop: 'shop.example', currency });

  expect((await reportIn('')).text).toContain('It names no currency.');
  expect((await reportIn(' pln')).text).toMatch(/PLN\s129\.90/);
  expect(await reportIn('money')).toMatchObject({
    status: 400,
    text: expect.stringContaining('three letters'),
  });
});

test('a file past the limit, as sent or unpacked, is refused', async () => {
  for (const file of [
    Buffer.alloc(2 * UPLOAD_LIMITS.bytes),
    gzipSync(Buffer.alloc(UPLOAD_LIMITS.unpackedBytes + 1)),
  ])
    expect(await visitor().upload(file)).toMatchObject({
      status: 413,
      text: expect.stringContaining('The limit is 10 MB'),
    });
});

test('one visitor gets only so many reports, and the next visitor still gets theirs', async () => {
  const browser = visitor();
  for (let n = 0; n < 20; n++) expect((await browser.upload('')).status).toBe(200);

  expect(await browser.upload('')).toMatchObject({ status: 429, text: expect.stringContaining('Too many') });
  expect((await visitor().upload('')).status).toBe(200);
});
