import { describe, expect, test } from '@jest/globals';
import { BUY, TITLE, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const mainOffer = (body: string, head = '') => offersIn(page(body, head))[0];
const PRICE = '<p class="price">$45.00</p>';

describe('the shelf price among other amounts', () => {
  test.each([
    ['a price before tax in unknown words', '<p class="price"><b>45,00 €</b><i>36,89 € ilma maksuta</i></p>'],
    [
      'a price before tax, under one that is misnamed',
      '<ul class="price"><li class="price-old">45.00€</li><li>Ex Tax: <span>41.10€</span></li></ul>',
    ],
    [
      'an old price, a price before tax and quantity breaks',
      '<ul><li><span style="text-decoration: line-through;">$60.00</span></li><li><h2>$45.00</h2></li><li>Ex Tax: $37.50</li><li>10 or more $40.00</li></ul>',
    ],
    [
      'a label and no currency',
      '<table><tr><td>Weight:</td><td>12</td></tr><tr><td>Price:</td><td>45.00</td></tr></table>',
    ],
    [
      'an old price named as the standard one',
      '<div class="product-price"><span class="price-standard">$60.00</span><span class="price-sales">$45.00</span></div>',
    ],
    [
      'a regular price beside a discounted one',
      '<div class="product-prices"><div class="product-discount"><span class="regular-price">60,00 €</span></div><div class="current-price"><span>45,00 €</span><span class="discount discount-amount">Économisez 15,00 €</span></div></div>',
    ],
    [
      'a saving in words',
      '<h2 id="productPrices"><span class="normalprice">$60.00</span> <span class="productSpecialPrice">$45.00</span><span class="productPriceDiscount">Save: 25% off</span></h2>',
    ],
    ['an old and a new price in one text', '<p class="price">Was $60.00 Now $45.00</p>'],
    ['a price with tax in brackets', '<p class="price">£37.50 (£45.00 inc VAT)</p>'],
    [
      'a price labelled with tax after one with no label',
      '<div><p class="price">£37.50</p><p>£45.00 incl. VAT</p></div>',
    ],
    ['a price with tax in Japanese', '<p class="price">41円 (税込 45円)</p>'],
    ['instalments', '<div class="price"><p>3 cuotas sin interés de <b>$15,00</b></p><p>$45,00</p></div>'],
    ['instalments in unknown words', '<div class="price"><p>$45.00</p><p>3 × <b>$15.00</b></p></div>'],
    [
      'a saving in unknown words',
      '<div class="price"><del>80,00 €</del><b>45,00 €</b><span>Säästät</span><b>35,00 €</b></div>',
    ],
    ['a unit price', '<div class="price"><b>45,00 €</b><span>(22,50 € / 1 Stück)</span></div>'],
    [
      'a price for a larger quantity',
      '<div class="price"><p>$45.00</p><p>Buy 5 for <b>$40.00</b> each</p></div>',
    ],
    ['a surcharge for an option', '<select><option>Large (+$5.00)</option></select><b>$45.00</b>'],
    ['a range', '<p class="price"><span>$45.00</span> – <span>$60.00</span></p>'],
    ['a sign drawn as an icon', '<p class="price"><i class="fa fa-inr"></i> 45/-</p>'],
    [
      'other sellers',
      '<b>$45.00</b><div><div class="box-title">Other sellers</div><p class="price">$41.00</p><p class="price">$42.00</p></div>',
    ],
    [
      'a category that is named like a suggestion',
      `<div class="product product_cat-accessories"><p>Steel</p>${PRICE}</div>`,
    ],
  ])('%s', (_, prices) => {
    expect(mainOffer(`${TITLE}${prices}${BUY}`).price).toBe('45');
  });

  test('an advertisement after the buy box', () => {
    const advertisement = `<p>Free returns</p><p>Two years of warranty</p><p>Gift wrap</p><div><b class="amount">$29.00</b>${BUY}</div>`;

    expect(mainOffer(`${TITLE}<div><p>Price: $45.00</p>${BUY}</div>${advertisement}`).price).toBe('45');
  });
});

describe('markup that the page contradicts', () => {
  test.each([
    ['has only a hidden copy on the page', '<p class="price" hidden>$39.00</p>', product({ price: 39 })],
    ['is a placeholder', '', product({ price: 1 })],
    ['is about another product', '', product({ price: 9 }, { name: 'Descaling Tablets' })],
  ])('loses if it %s', (_, extra, marked) => {
    expect(mainOffer(`${TITLE}${PRICE}${extra}${BUY}`, jsonLd(marked))).toMatchObject({
      price: '45',
      name: 'Steel Kettle',
    });
  });
});

test('markup under another name stands if the page shows no plain price', () => {
  const body = `${TITLE}<p>Engraving for your kettle costs $5.00 more at the till.</p>${BUY}`;

  expect(mainOffer(body, jsonLd(product({ price: 45 }, { name: 'KT-1700' }))).price).toBe('45');
});

describe('sold out', () => {
  const inStock = jsonLd(product({ price: 45, availability: 'InStock' }));
  const prose = '<p>Brushed steel.</p>'.repeat(70);

  test.each([
    [
      'a notice with advice after it',
      '<p>This item is no longer available. See what else our store has in your size.</p>',
    ],
    ['the value of a button', '<input type="submit" class="add-to-cart" value="Sold out" disabled>'],
    ['a notice, with a button far below', `<p>Agotado</p>${prose}${BUY}`],
    ['an ended sale', '<p>Cette vente est terminée.</p>'],
    ['a picture', '<img src="/s.gif" alt="Sold out">'],
    ['a bare word', '<p class="status">SOLD</p>'],
    ['a count of none', `<p class="stock">0 in stock</p>`],
    ['a label and a no', `<dl><dt>In stock:</dt><dd>No</dd></dl>`],
    ['a labelled status beside a live button', `<ul><li>Availability: Out Of Stock</li></ul>${BUY}`],
    [
      'a label, then a status, beside a live button',
      `<ul><li><b>Availability:</b> <span>Out Of Stock</span></li><li>Brand: Boil</li><li>Steel</li><li>Qty</li></ul>${BUY}`,
    ],
    ['an order online', '<p>Out of stock online</p><p>Available in 3 stores</p>'],
  ])('is read from %s', (_, status) => {
    expect(mainOffer(`${TITLE}${PRICE}${status}`, inStock).availability).toBe('out_of_stock');
  });

  test.each([
    ['a count of sales', '<p><b>120</b> <span>sold</span></p>'],
    ['a warning', '<p class="stock">Almost sold out!</p>'],
    ['a condition', '<p class="stock">We will call you if this is out of stock.</p>'],
  ])('is not read from %s', (_, words) => {
    expect(mainOffer(`${TITLE}${PRICE}${words}${BUY}`, inStock).availability).toBe('in_stock');
  });
});
