import { expect, test } from '@jest/globals';
import { excerptsOf } from './html/excerpt.ts';
import { BUY, TITLE, offersIn, page } from './sample-pages.ts';

const PRICE = '<span class="price">$45.00</span>';
const filler = (bytes: number) => '<p>Boils a litre of water.</p>'.repeat(bytes / 30);

test('class names are read when the spaces between them are escaped', () => {
  const [offer] = offersIn(
    page(`${TITLE}<span class="price&#x20;hidden&#x20;big">$60.00</span><div>${PRICE}</div>${BUY}`),
  );

  expect(offer.price).toBe('45');
});

test('OpenGraph tags are read when their colons are escaped', () => {
  const head =
    '<meta property="og&#x3A;image" content="https&#x3A;&#x2F;&#x2F;shop.example&#x2F;kettle.jpg">';

  expect(offersIn(page(TITLE + PRICE + BUY, head))[0].image).toBe('https://shop.example/kettle.jpg');
});

test.each(['"add-to-cart"', "'add-to-cart'", 'add-to-cart'])(
  'a buy box long before the title is found by id=%s',
  (id) => {
    const box = `<div>${PRICE}<button id=${id}>Add to cart</button></div>`;
    const panel = `<div hidden>${filler(50_000)}</div>`;

    expect(offersIn(page(`<div>${box}${panel}${TITLE}</div>`))).toMatchObject([
      { price: '45', availability: 'in_stock' },
    ]);
  },
);

test('a name that is written in entities is still matched with the title', () => {
  const name = '&#199;elik &#199;aydanl&#x131;k';
  const html = `<title>Çelik Çaydanlık | Mağaza</title><h1>Hoş geldiniz</h1><h2>${name}</h2>${PRICE}${BUY}`;

  expect(offersIn(html)[0].name).toBe('Çelik Çaydanlık');
});

test('a heading ends at its closing tag in either case', () => {
  const welcome = `<H1>Welcome</H1><P>New: Steel Kettle</P>${filler(90_000)}`;

  expect(offersIn(page(`${welcome}<H1>Kettle</H1>${PRICE}${BUY}`))).toMatchObject([{ price: '45' }]);
});

test('wherever the stretch that is parsed ends, it never cuts an amount short', () => {
  const amounts = '<b>$123,456.78</b>'.repeat(5000);

  for (let shift = 0; shift < 18; shift++) {
    const { html } = excerptsOf(Buffer.from(page(TITLE + ' '.repeat(shift) + amounts)), null).at('usual');

    expect(html).toMatch(/(?:78|b>)$/);
  }
});

test('variants are read from an order form whose tag is longer than the stretch that is parsed', () => {
  const variations = Array.from({ length: 30 }, (_, i) => ({
    attributes: { attribute_size: `${i + 1} l` },
    display_price: 45 + i,
    is_in_stock: true,
    variation_description: 'x'.repeat(4000),
  }));
  const data = JSON.stringify(variations).replaceAll('"', '&quot;');
  const offers = offersIn(page(`${TITLE}${PRICE}<form data-product_variations="${data}">${BUY}</form>`));

  expect(offers.map((offer) => Number(offer.price))).toEqual(variations.map((one) => one.display_price));
});
