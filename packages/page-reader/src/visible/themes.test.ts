import { expect, test } from '@jest/globals';
import {
  BUY,
  PRICE,
  TITLE,
  box,
  jsonLd,
  offersIn,
  page,
  product,
  shopPage,
  stating,
} from '../sample-pages.ts';

const DEAD = '<button disabled>Add to cart</button>';
const IN_STOCK = stating(45);

const mainOffer = (body: string, head = '') => offersIn(shopPage(body, head))[0];

test('a sold-out class and a dead button together overrule markup', () => {
  const body = `${TITLE}${box('price price--sold-out', '$45.00')}`;

  expect([body + DEAD, body].map((one) => mainOffer(one, IN_STOCK).availability)).toEqual([
    'out_of_stock',
    'in_stock',
  ]);
});

test.each([
  ['one class', '.a{color:red}.x1,.b{color:grey;text-decoration:line-through}', '45'],
  ['a class inside another', '@media print{.buy span.b { text-decoration: line-through }}', '45'],
  ['a class inside one that is absent', '.cart .b{text-decoration:line-through}', '60'],
  ['a class at times only', '.b:hover{text-decoration:line-through}', '60'],
])('markup’s price is the list price only if a style rule strikes it out: %s', (_, css, price) => {
  const prices = `${box('price', '<span class="b">$60.00</span>')}<p>Tilbud</p>${box('a', '$45.00')}`;
  const head = `<style>${css}</style>${jsonLd(product({ price: 60 }))}`;

  expect(mainOffer(TITLE + box('buy', prices) + BUY, head).price).toBe(price);
});

test('a code in brackets under the name is the SKU', () => {
  expect(mainOffer(`<h1>Steel Kettle<br><small>[KT-17]</small></h1>${PRICE}${BUY}`).sku).toBe('KT-17');
});

test('an id in the address is the SKU only if the page confirms it', () => {
  const url = 'https://shop.example/item/5550123';
  const skuWith = (head: string) => offersIn(page(TITLE + PRICE + BUY, head), { url })[0].sku;

  expect([skuWith(`<link rel="canonical" href="${url}">`), skuWith('')]).toEqual(['5550123', null]);
});
