import { expect, test } from '@jest/globals';
import { BUY, PRICE, TITLE, box, jsonLd, offersIn, page, product, shopPage } from '../sample-pages.ts';

const mainOffer = (body: string, head = '') => offersIn(shopPage(body, head))[0];

test.each([
  ['45p', '0.45'],
  ['4.750 KWD', '4.75'],
])('%s is %s', (shown, price) => {
  expect(mainOffer(`${TITLE}${box('price', shown)}${BUY}`)?.price).toBe(price);
});

test.each([
  ['<p>SKU <b>kettle-steel</b></p>', 'kettle-steel'],
  ['<dl><dt>Артикул</dt><dd>КТ-17</dd></dl>', 'КТ-17'],
  ['<span class="productcode">(KT17)</span>', 'KT17'],
  ['<p>Cod. Art. 4711</p>', '4711'],
  ['<p>Tuotekoodi: 4711</p>', '4711'],
  ['<p>Brand: Boil | SKU: KT17 Category: Kitchen</p>', 'KT17'],
  ['<form data-product-sku="KT17"></form>', 'KT17'],
  ['<p class="sku-price">45.00</p>', null],
  ['<p>Model: KT17</p>', 'KT17'],
  ['<p>Model: KT17</p><p>Item no. 5512</p>', '5512'],
  ['<p>Reference: 220V</p>', null],
  ['<label>CODE POSTAL</label>', null],
  ['<p>Code: KT-17</p>', 'KT-17'],
])('the SKU in %s is %s', (codes, sku) => {
  expect(mainOffer(`${TITLE}${PRICE}${codes}${BUY}`)?.sku).toBe(sku);
});

test('a value that comes before its label in a row is that label’s', () => {
  const rows = [
    ['Steel', 'Material'],
    ['Boil', 'Brand'],
    ['Poland', 'Origin'],
  ].map(([value, label]) => `<li><b>: ${value}</b><span>${label}</span></li>`);

  expect(mainOffer(`${TITLE}${PRICE}${BUY}<ul>${rows.join('')}</ul>`).brand).toBe('Boil');
});

test.each([
  ['$metabrand', null],
  ['{{ product.vendor }}', null],
  ['%BRAND%', null],
  ['[object Object]', null],
  ['100%', '100%'],
])('markup’s brand %s is read as %s', (written, brand) => {
  expect(mainOffer(TITLE + PRICE + BUY, jsonLd(product({ price: 45 }, { brand: written }))).brand).toBe(
    brand,
  );
});

test('a code in both the address and the order form is the SKU', () => {
  const html = page(`${TITLE}${PRICE}<input name="sku" value="B0KETTLE17">${BUY}<p>Reference: QB737</p>`);

  expect(offersIn(html, { url: 'https://shop.example/dp/B0KETTLE17' })[0].sku).toBe('B0KETTLE17');
});

test('nameless sizes of the shown price take the article number in the address, and dearer ones stay apart', () => {
  const offers = [45, 45, 60].map((price, size) => ({ price, sku: `KT17-${size}` }));
  const html = page(TITLE + PRICE + BUY, jsonLd(product({}, { sku: 'KT17', offers })));

  expect(offersIn(html, { url: 'https://shop.example/kettle-kt17' })).toMatchObject([
    { sku: 'KT17', price: '45' },
    { sku: 'KT17-2', price: '60' },
  ]);
});
