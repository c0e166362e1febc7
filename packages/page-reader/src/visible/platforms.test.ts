import { expect, test } from '@jest/globals';
import { BUY, TITLE, box, cards, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const prose = (lines: number) => '<p>Brushed steel.</p>'.repeat(lines);
const PRICE = box('price', '$45.00');

const mainOffer = (body: string, head = '') => offersIn(page(`${body}<ul>${cards(4)}</ul>`, head))[0];

test.each([
  ['a sign at the end of its label', '<b>Our Price: $60.00</b><b>Sale Price: $<span>45.00</span></b>'],
  ['a spacer after the sign', '<p><b>R$</b><b>&nbsp;</b><b>45</b><b>,</b><b>00</b></p>'],
  ['a special price and a sale on top', box('special-price', '$50.00') + box('sale-price', 'Sale: $45.00')],
  ['a price named as not discounted', box('price-not-discounted', '60,00 TL') + box('price', '45,00 TL')],
  ['a saving after its percentage', box('price', 'Jetzt nur 45,00 EUR<br>Sie sparen 25% / 15,00 EUR')],
  ['a saving with no label', '<p><span>£45.00</span> <span>£60.00</span> <span>£15.00</span></p>'],
  ['a saving in unknown words', box('price', '<i>Sparaðu</i><b>15,00 €</b><s>60,00 €</s><b>45,00 €</b>')],
  ['a lower price in unknown words', box('prices', '<b>$45.00</b><i>Notað frá</i><b>$30.00</b>')],
  ['a price per unknown unit', box('price', '<b>45,00 €</b><b>15,00 €/kk</b>')],
  [
    'a quantity break before the price',
    `<ul><li>Buy 5 for <b class="price">$40.00</b> each</li></ul>${PRICE}`,
  ],
  ['a scale of prices', `<table>${[45, 42, 39].map((n) => `<tr><td>${n},00 €</td></tr>`).join('')}</table>`],
  ['labels after the amounts', '<p><b>$40.00</b><i>Member price</i></p><p><b>$45.00</b><i>Others</i></p>'],
  ['a starting price and no other', box('price', 'As low as $45.00')],
  ['a net price in another currency', '<p>4,85 USD + KDV</p><p>KDV Dahil: 45,00 TL</p>'],
  ['a model’s name that reads like a price', `<p>AMD 3600</p>${prose(6)}<b>$45.00</b>`],
  ['a weight in a box named for the price', `${box('price-box', '1.25 kg')}<b>45,00 €</b>`],
  [
    'a choice of one purchase or a subscription',
    box('subscription-plan', 'One-time purchase <b>$45.00</b>') +
      box('subscription-plan', 'Subscribe <b>$36.00</b>'),
  ],
  ['a price per portion first', `<p>From <b>$2.50</b> per meal</p>${PRICE}`],
  ['a used one', `<p>Used for <b class="price">$30.00</b></p>${PRICE}`],
  ['a trade price', '<p>Retail price: <b>$45.00</b></p><p>Wholesale price: <b>$30.00</b></p>'],
  ['a net price with "price" after "net"', '<p>Bruttó ár: 45 Ft</p><p>Nettó ár: 35 Ft</p>'],
  ['a rating in a box named for the price', `${box('price-rating', '4.5')}<b>$45.00</b>`],
  ['a price by weight and no other', box('price', '45,00 € / kg')],
  ['free delivery after the price', box('price', '<b>45,00 TL</b><span>Kargo Bedava</span>')],
  ['a box that a plug-in has named', box('product-addons', `${PRICE}<p>Engraving</p>`)],
  ['a capitalised sign', '<p>45,- Kč</p>'],
  ['a dash for the cents and no sign', '<p>45,-</p>'],
  ['an unknown currency', box('price', '45,00 KM')],
  ['Arabic digits', box('price', '٤٥ ر.س')],
  ['full-width digits', '<p>価格：４５円</p>'],
  ['a price in an attribute only', '<div class="price" data-price="45.00"></div>'],
  ['a price in the order form only', '<form><input type="hidden" name="amount" value="45.00"></form>'],
])('the price is read from a buy box with %s', (_, prices) => {
  expect(mainOffer(`${TITLE}${prices}${BUY}`)?.price).toBe('45');
});

test.each([
  ['45p', '0.45'],
  ['4.750 KWD', '4.75'],
])('%s is %s', (shown, price) => {
  expect(mainOffer(`${TITLE}${box('price', shown)}${BUY}`)?.price).toBe(price);
});

test.each([
  [
    'the shop’s name as its h1',
    `<h1><a href="/">Shop</a></h1>${prose(4000)}<h2>Steel Kettle</h2>${PRICE}${BUY}`,
  ],
  ['no button and no class names', `${TITLE}${prose(1)}<b>£45.00</b><p>Call us to order.</p>`],
  [
    'a picture for a button',
    `${TITLE}${prose(60)}<b>Price: $45.00</b><input type="image" src="addtocart.gif">`,
  ],
  ['reviews that can be sorted', `${TITLE}<p>$45.00</p>${BUY}<span>Sort by</span>`],
  [
    'a special offer in a side column',
    `<div><a href="/pan"><img src="p.jpg"></a><a href="/pan">Pan</a><b class="price">$30.00</b></div>${TITLE}${prose(20)}<b>$45.00</b>${BUY}`,
  ],
])('the price is read from a page with %s', (_, body) => {
  expect(mainOffer(body)?.price).toBe('45');
});

test.each([
  ['is not rounded', 45.004, '45'],
  ['is before tax', 37.19, '45'],
  ['ends at the thousands separator', 1, '1245'],
])('markup that %s gives way to a price far down the page', (_, marked, shown) => {
  const body = `${TITLE}${prose(25)}<b>${shown},00 €</b>${BUY}`;

  expect(mainOffer(body, jsonLd(product({ price: marked })))?.price).toBe(shown);
});

test.each([
  ['a count of none', '<p>Current Stock: <b>0</b></p>'],
  ['a labelled "none"', `<p>Dostępność: <b>Brak</b></p>${BUY}`],
  ['a denial', '<p>There are not enough products in stock</p>'],
  ['a button hidden by a class', `<p>Dieser Artikel ist nicht mehr auf Lager</p>${box('unvisible', BUY)}`],
  ['advice after a dash', '<p>Out of stock - email me when it is back</p>'],
  [
    'a live payment button',
    '<button disabled>Sold out</button><button class="payment-button">Buy now</button>',
  ],
  ['a link on how to buy', `${box('note', 'Нет в наличии')}<a href="#how">Как купить</a>`],
  ['a link to the basket', `${box('note', 'Sold out')}<a class="btn-cart" href="/cart">Cart</a>`],
  ['a wish list button', `${box('note', 'Sold out')}<a class="add-to-cart wishlist" href="#">Save</a>`],
])('a page is sold out with %s', (_, status) => {
  expect(mainOffer(`${TITLE}${PRICE}${status}`, jsonLd(product({ price: 45 })))?.availability).toBe(
    'out_of_stock',
  );
});

test.each([
  ['its box is named so', box('product outofstock', TITLE + PRICE)],
  ['its title says so', `<h1>Steel Kettle - SOLD OUT</h1>${PRICE}`],
  ['a notice is all that comes before other products', `${TITLE}<p>Derzeit nicht verfügbar.</p>`],
])('a product without markup is sold out if %s', (_, body) => {
  expect(mainOffer(body)?.availability).toBe('out_of_stock');
});

test.each([
  [
    'a badge, and an order form in unknown words',
    `${box('badge', 'Sold out')}<form action="/cart/add"><button name="add">Kaupa</button></form>`,
  ],
  ['a message hidden by a class', `${box('stock no-display', 'Out of stock')}${BUY}`],
  ['a message that a script shows', `<p class="stock" v-if="gone">Out of stock</p>${BUY}`],
  ['a list of sizes', '<p><b>S</b><i>Sold out</i></p><p><b>M</b></p>'],
  ['the stock of a branch', `${BUY}${box('stock', '<h4>Leeds branch</h4><i>Out of stock</i>')}`],
  ['a key to symbols', box('key', '<i>In stock</i><i>Out of stock</i>')],
  ['a service that is not available', box('note', 'Engraving not available')],
  ['a place where it is not available', box('note', 'No disponible para Canarias')],
  ['a sale that lasts until it is sold out', box('note', '售完為止')],
])('a page is not sold out with %s', (_, status) => {
  expect(mainOffer(`${TITLE}${PRICE}${status}`, jsonLd(product({ price: 45 })))?.availability).toBe(
    'in_stock',
  );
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
])('the SKU in %s is %s', (codes, sku) => {
  expect(mainOffer(`${TITLE}${PRICE}${codes}${BUY}`)?.sku).toBe(sku);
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

test.each([
  ['a price in its introduction', `<p>Our kettles start at $19.99</p><ul>${cards(9)}</ul>`],
  ['a price filter', `${box('price-range', '<b>$10</b> - <b>$90</b>')}<ul>${cards(9)}</ul>`],
  ['a stock filter', `<a href="?stock=0">Out of stock</a><ul>${cards(9)}</ul>`],
  ['no pictures', `<ul>${cards(3).replaceAll(/<img[^>]*>/g, '')}</ul>`],
])('a list with %s gives no offer', (_, list) => {
  expect(offersIn(page(TITLE + list))).toEqual([]);
});
