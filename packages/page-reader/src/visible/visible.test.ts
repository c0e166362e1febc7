import { describe, expect, test } from '@jest/globals';
import { BUY, TITLE, cards, jsonLd, offersIn, page, product } from '../sample-pages.ts';

const shown = (box: string, head = '') => offersIn(page(`<main>${TITLE}<div>${box}</div></main>`, head))[0];
const marked = (price) => jsonLd(product({ price }));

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

  const DECOYS = [
    '3 x 40,00 TL',
    'or 4 payments of $30.00',
    '$10.00/mo',
    '10 rat po 12,00 zł',
    'Aylık 20,00 TL’den başlayan taksitler',
    '(60,00 € / 1 kg)',
    '1 l = 60,00 €',
    'Free shipping on orders over $75.00',
    '500 TL ve üzeri kargo bedava',
    'Darmowa dostawa od 99,00 zł',
    'zzgl. 4,95 € Versand',
    'Member price: $99.00',
    'Sepette 99,00 TL',
    '99,00 zł z kodem LATO',
    'You save $60.00',
    '$100.00 excl. VAT',
    '97,56 zł netto',
    'Najniższa cena z 30 dni przed obniżką: 110,00 zł',
  ];

  test.each(DECOYS)('is not "%s", whether that comes before or after it', (decoy) => {
    const sign = /TL|zł|€|\$/.exec(decoy)[0];
    const [other, price] = [`<p class="price-note">${decoy}</p>`, `<p class="price">120,00 ${sign}</p>`];

    expect([shown(other + price + BUY).price, shown(price + other + BUY).price]).toEqual(['120', '120']);
  });

  test.each([
    '<del>$60.00</del> <ins>$45.00</ins>',
    '<span class="old-price"><span class="price">$60.00</span></span><span class="special-price"><span class="price">$45.00</span></span>',
    '<span style="text-decoration: line-through">$60.00</span><span>$45.00</span>',
    '<p>Was $60.00, now $45.00</p>',
    '<p class="price"><span class="a1">$60.00</span><span class="a2">$45.00</span><i>-25%</i></p>',
    '<p>45,00 € <small>UVP 60,00 €</small></p>',
  ])('is the lower one in %s, even if markup gives the higher', (box) => {
    expect(shown(box + BUY)).toMatchObject({ price: '45', listPrice: '60' });
    expect(shown(box + BUY, marked(60))).toMatchObject({ price: '45', listPrice: '60', priceSource: 'page' });
  });

  test('overrules markup that is out of date, before tax or for the basket only', () => {
    const prices = [
      shown(`<p class="price">$45.00</p>${BUY}`, marked(50)),
      shown(`<p class="price">123,00 zł</p><p>100,00 zł netto</p>${BUY}`, marked(100)),
      shown(`<p class="price">700 TL</p><p>Sepette 630 TL</p>${BUY}`, marked(630)),
    ].map((offer) => offer.price);

    expect(prices).toEqual(['45', '123', '700']);
  });

  test('does not overrule markup when it is converted, rounded or only mentioned', () => {
    const head = jsonLd(product({ price: 49.6, priceCurrency: 'EUR' }));
    const boxes = [
      '<p class="price">£42.00</p>',
      '<p class="price">50 €</p>',
      '<p>Goes well with our 20,00 € descaler, sold separately in all good shops.</p>',
    ];

    expect(boxes.map((box) => shown(box + BUY, head).price)).toEqual(['49.60', '49.60', '49.60']);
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
  test.each([
    '<p>Tükendi</p>',
    '<p>Produkt niedostępny</p>',
    '<button disabled>Sold out</button>',
    '<button>Tükendi</button>',
    '<button class="add-to-cart" disabled>Ausverkauft</button>',
    `<p class="stock-status">TÜKENDİ</p>${BUY}`,
    `<p>Produkt niedostępny</p>${BUY}`,
    '<p>Out of stock</p><button disabled>Add to cart</button>',
  ])('overrules markup that says in stock with %s', (box) => {
    expect(shown(`<p class="price">$45.00</p>${box}`, marked(45))).toMatchObject({
      price: '45',
      availability: 'out_of_stock',
    });
  });

  test.each([
    '<span class="badge price__badge-sold-out">Sold out</span>',
    '<select><option>S - Sold out</option></select>',
    '<ul class="sizes"><li>S <i>Tükendi</i></li></ul>',
    '<p hidden>Out of stock</p>',
    '<p>Pickup currently unavailable</p>',
    '<p>Tükeniyor!</p>',
    '<div class="related"><b>Mug</b><p>Sold out</p></div>',
  ])('is not sold out by %s', (box) => {
    expect(shown(`<p class="price">$45.00</p>${box}${BUY}`, marked(45)).availability).toBe('in_stock');
  });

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
