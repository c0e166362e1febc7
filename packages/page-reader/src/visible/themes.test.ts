import { expect, test } from '@jest/globals';
import { BUY, TITLE, box, cards, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const table = (rows: string[][]) =>
  `<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('')}</table>`;

const PRICE = box('price', '$45.00');
const DEAD = '<button disabled>Add to cart</button>';
const IN_STOCK = jsonLd(product({ price: 45 }));

const mainOffer = (body: string, head = '') => offersIn(page(`${body}<ul>${cards(4)}</ul>`, head))[0];

test.each([
  ['in a box that is named like a card', `${TITLE}${box('product-card__price', '$45.00')}${BUY}`],
  [
    'in a part that React streams',
    `<div hidden id="S:1a">${TITLE}</div><div hidden id="S:2">${PRICE}${BUY}</div>`,
  ],
  ['before a list price whose label follows it', `${TITLE}${PRICE}<p><b>$44.00</b> RRP</p>${BUY}`],
  [
    'of the smaller of two quantities',
    `${TITLE}${table([
      ['Bis 9', '45,00 €'],
      ['Ab 10', '36,00 €'],
    ])}${BUY}`,
  ],
  [
    'of the first of many sizes, each with its button',
    TITLE + table([45, 55, 65, 75, 85, 95].map((n, i) => [`${i + 1} l`, box('price', `$${n}.00`), BUY])),
  ],
])('the price is read %s', (_, body) => {
  expect(mainOffer(body)).toMatchObject({ price: '45', listPrice: null, availability: 'in_stock' });
});

test.each([
  [
    'a class that says there is a list price',
    box('price with-list-price', '$45.00') + box('list-price', '$60.00'),
  ],
  ['a price that is called normal', box('normal-price', '$45.00') + box('old-price', '$60.00')],
  ['a lower price with nothing said of either', '<p><b>$60.00</b> <b>$45.00</b></p>'],
])('a list price in markup gives way to %s', (_, prices) => {
  expect(mainOffer(TITLE + prices + BUY, jsonLd(product({ price: 60 })))).toMatchObject({
    price: '45',
    listPrice: '60',
  });
});

test.each([
  ['a lower amount with unknown words after it', `${PRICE}${box('price', '$30.00 á lítra')}`],
  [
    'a lowest price in unknown words',
    box('final-price', '$45.00') + box('minimal-price', `Frá ${box('final-price', '$39.00')}`),
  ],
  ['the amount before tax', `${box('actual-price', '$37.50')}${box('list-price', '($45.00 inc tax)')}`],
])('the price in markup stands against %s', (_, prices) => {
  expect(mainOffer(TITLE + prices + BUY, IN_STOCK).price).toBe('45');
});

test('a sold-out class and a dead button together overrule markup', () => {
  const body = `${TITLE}${box('price price--sold-out', '$45.00')}`;

  expect([body + DEAD, body].map((one) => mainOffer(one, IN_STOCK).availability)).toEqual([
    'out_of_stock',
    'in_stock',
  ]);
});

test.each([
  ['shows 0 and then an extra', `${box('price', '$0.00')}<p>Gift box</p>${box('price', '$5.00')}`, null],
  ['shows only a far upgrade', `${'<p>Brushed steel.</p>'.repeat(200)}${box('price', '$13.00')}`, null],
  ['shows a price plainly', PRICE, '45'],
])('a price of 0 in markup gives way only to a plain price: the page %s', (_, body, price) => {
  expect(mainOffer(`${TITLE}${body}${BUY}`, jsonLd(product({ price: '0.00' }))).price).toBe(price);
});

test.each([
  [
    'a status in unknown words, coloured as bad news',
    `${PRICE}<p id="availability"><b class="label-danger">Nebėra</b></p>`,
  ],
  [
    'an icon beside the shop’s own words',
    `${PRICE}${DEAD}<p id="availability"><i class="product-unavailable">x</i>In May</p>`,
  ],
  ['a class on the price', `${box('price price--sold-out', '$45.00')}${DEAD}`],
  [
    'a list with no size left',
    `${PRICE}<select><option>S - Sold out</option><option>M - Sold out</option></select>${DEAD}`,
  ],
  ['a button far below the price', `${PRICE}${'<p>Brushed steel.</p>'.repeat(100)}<button>Sold out</button>`],
  ['words with another between them', `${PRICE}<p>Not currently available</p>`],
  ['one word about an auction', `${PRICE}<p>Ended</p>`],
  ['a label that has no field', `${PRICE}<label>Out of stock</label>`],
  ['the value of a button', `${PRICE}<input type="submit" value="Unavailable" disabled>`],
  ['state alone', `${PRICE}<script>state = {"name":"Steel Kettle","price":45,"inStock":false}</script>`],
])('sold out is read from %s, and the price is kept', (_, body) => {
  expect(mainOffer(TITLE + body)).toMatchObject({ price: '45', availability: 'out_of_stock' });
});

test.each([
  [
    'one part of a set',
    `${table([
      ['Kettle', '$45.00'],
      ['Lid', `$9.00${box('stock', 'Out of stock')}`],
    ])}${BUY}`,
  ],
  ['one size', `<select><option>S - Sold out</option><option>M</option></select>${DEAD}`],
  ['a button that waits for a choice', '<button disabled>Unavailable</button>'],
])('sold out is not read from %s', (_, body) => {
  expect(mainOffer(TITLE + PRICE + body, IN_STOCK).availability).toBe('in_stock');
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
