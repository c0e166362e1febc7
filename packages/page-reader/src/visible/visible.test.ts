import { describe, expect, test } from '@jest/globals';
import { BUY, TITLE, cards, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const shown = (box: string, head = '') => offersIn(page(`<main>${TITLE}<div>${box}</div></main>`, head))[0];

describe('a shown price', () => {
  test.each([
    ['<b>1.299,90 TL</b>', '1299.90', 'TRY'],
    ['<b>₺1.226</b>', '1226', 'TRY'],
    ['<b>1&nbsp;299,00&nbsp;zł</b>', '1299', 'PLN'],
    ['<b class="price">1\'299.–</b>', '1299', null],
    ['<b>CHF 1’299.–</b>', '1299', 'CHF'],
    ['<b>$1,299</b>', '1299', 'USD'],
    ['<b>&euro;&#160;12,50</b>', '12.50', 'EUR'],
    ['<b>4 990 Ft</b>', '4990', 'HUF'],
    ['<b>Цена: 1 990 руб.</b>', '1990', 'RUB'],
    ['<b>2,980円（税込）</b>', '2980', 'JPY'],
    ['<b class="price">68<sup>50</sup></b>', '68.50', null],
    ['<b><i>$</i>68<sup>50</sup></b>', '68.50', 'USD'],
    ['<b><i>1 849</i><i>,</i><i>99</i><i>zł</i></b>', '1849.99', 'PLN'],
    ['<b><i>1</i><i>.299</i><i>,90 TL</i></b>', '1299.90', 'TRY'],
    ['<b>12<i></i>990 ₽</b>', '12990', 'RUB'],
    ['<b>68<sup>€50</sup></b>', '68.50', 'EUR'],
    ['<b>68€<sup>50</sup></b>', '68.50', 'EUR'],
    ['<b>$<!-- -->19<!-- -->.<!-- -->99</b>', '19.99', 'USD'],
    ['<b>$19.99 CAD</b>', '19.99', 'CAD'],
    ['<b>£10.00 – £18.00</b>', '10', 'GBP'],
    ['<b class="price">100,00 TL + KDV</b>', '100', 'TRY'],
  ])('%s is %s %s', (box, price, currency) => {
    expect(shown(box + BUY)).toMatchObject({ name: 'Steel Kettle', price, currency, priceSource: 'page' });
  });

  test('is not taken from the basket, a hidden box or other products', () => {
    const html = page(`<div class="mini-cart"><b class="price">$3.00</b></div><ul>${cards(3)}</ul>${TITLE}
      <p class="price" style="display:none">$1.00</p><p>$45.00</p>${BUY}<h2>You may also like</h2><p class="price">$2.00</p>`);

    expect(offersIn(html)).toMatchObject([{ price: '45' }]);
  });

  test('corrects a currency that a switcher relabelled in markup', () => {
    const head = jsonLd(product({ price: 550, priceCurrency: 'EUR' }));

    expect(shown(`<p class="price">€132.00</p><p>550.00 AED</p>${BUY}`, head)).toMatchObject({
      price: '550',
      currency: 'AED',
    });
  });

  test('takes its dollar from the store’s setting or its domain', () => {
    const html = page(`${TITLE}<p class="price">$45.00</p>${BUY}`);

    expect(offersIn(html, { currency: 'NZD' })[0].currency).toBe('NZD');
    expect(offersIn(html, { url: 'https://shop.example.au/kettle' })[0].currency).toBe('AUD');
  });
});

describe('the buy box', () => {
  test.each(['', jsonLd(product({ availability: 'OutOfStock' }))])(
    'sold out with no price takes none from elsewhere on the page',
    (head) => {
      const box = `<p>Sold out</p><p>Free delivery over $50</p><p>Gift wrapping $4.00</p><ul>${cards(4)}</ul>`;

      expect(shown(box, head)).toMatchObject({ price: null, availability: 'out_of_stock' });
    },
  );
});

test('codes and the brand are read from their labels', () => {
  const box = `<p class="price">45,00 zł</p>${BUY}<p>Kod produktu: AB-123</p>
    <table><tr><th>EAN</th><td>4006381333931</td><tr><th>Marka:</th><td>Boil</td><tr><th>Kod producenta</th><td>SK17</td></table>`;

  expect(shown(box)).toMatchObject({ sku: 'AB-123', gtin: '4006381333931', brand: 'Boil', mpn: 'SK17' });
});

test('a product is found under a lesser heading when the h1 is the logo', () => {
  const html = page(
    `<h1>Shop</h1><p>Gifts from $5.00</p><div><h2>Steel Kettle</h2><img alt="Steel Kettle" src="/k.jpg"><p>$45.00</p>${BUY}</div>`,
  );

  expect(offersIn(html)).toMatchObject([
    { name: 'Steel Kettle', price: '45', image: 'https://shop.example/k.jpg' },
  ]);
});
