import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { type Lessons, readPage, rereadPage } from './index.ts';
import { BUY, TITLE, jsonLd, page, product } from './sample-pages.ts';

const filler = (kilobytes) => `<p>${'A kettle for every kitchen. '.repeat(7)}</p>`.repeat(5 * kilobytes);
const gallery = (kilobytes) => `<span class="thumb" data-zoom="${'x'.repeat(970)}"></span>`.repeat(kilobytes);

function kettle({ price = 20, marked = price, box = BUY, options = 0, below = '' }) {
  const markup = jsonLd(product({ price: marked, priceCurrency: 'USD' }));
  const body = `<div>${TITLE}${filler(options)}<b class="price">$${price}.00</b>${box}</div>${filler(30)}${below}${filler(60)}`;

  return page(body, markup);
}

function read(html, lessons: Lessons, host = 'shop.example') {
  const input = { bytes: Buffer.from(html), url: `https://${host}/kettle` };
  const { fingerprint, ...reading } = rereadPage(input, null, lessons);

  return { reading, full: readPage(input), reach: /^[a-z]+/.exec(fingerprint)[0], input, fingerprint };
}

function taught(like = {}): Lessons {
  const lessons = new Map();
  for (let price = 10; price < 18; price++) read(kettle({ ...like, price }), lessons);

  return lessons;
}

test('once its pages have read alike both ways, only the part that a template needs is read', () => {
  const { reading, full, reach } = read(kettle({ price: 99 }), taught());

  expect(reach).toBe('close');
  expect(reading).toEqual(full);
  expect(reading.offers[0].price).toBe('99');
});

test('what one site taught does not apply to another', () => {
  expect(read(kettle({}), taught(), 'other.example').reach).toBe('usual');
});

test('a template that prints a code far down is read that far', () => {
  const below = '<p>Item number: K-100</p>';
  const { reading, reach } = read(kettle({ below }), taught({ below }));

  expect([reach, reading.offers[0].sku]).toEqual(['middle', 'K-100']);
});

test('a sold-out notice is found on a template whose buy box is otherwise drawn by a script', () => {
  const lessons = taught({ box: '' });
  const { reading } = read(kettle({ box: `${filler(12)}<p class="stock">Sold out</p>` }), lessons);

  expect(reading.offers[0].availability).toBe('out_of_stock');
});

test.each([
  ['the words "out of stock"', '<p class="stock">Out of stock</p>', { availability: 'out_of_stock' }],
  ['its former price', '<del>$40.00</del>', { price: '20', listPrice: '40' }],
])('a buy box that goes on behind heavy markup is read up to %s', (_, rest, offer) => {
  const { reading } = read(kettle({ box: `${BUY}${gallery(12)}${rest}` }), taught());

  expect(reading.offers).toMatchObject([offer]);
});

test('a long table of variants in microdata is read to its end, though short ones taught the template', () => {
  const row = (size) => `<p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
    <i itemprop="sku">K-${size}</i><i>Size</i><i>${size} l</i><meta itemprop="price" content="${20 + size}">${gallery(1)}</p>`;
  const withSizes = (length) =>
    page(`<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Steel Kettle</h1>
      <b class="price">$20.00</b>${BUY}${Array.from({ length }, (_, size) => row(size)).join('')}</div>${filler(90)}`);

  const lessons = new Map();
  for (let visit = 0; visit < 8; visit++) read(withSizes(3), lessons);

  expect(read(withSizes(20), lessons).reading.offers).toHaveLength(20);
});

test('a trusted template is still checked now and then, and a change is learned', () => {
  const lessons = taught();
  const changed = kettle({ below: '<p>Item number: K-100</p>' });
  const skus = Array.from({ length: 80 }, () => read(changed, lessons).reading.offers[0].sku);

  expect(new Set(skus.slice(32))).toEqual(new Set(['K-100']));
});

test('a revisit of a page that was read the short way sees a new price, and nothing else', () => {
  const { input, fingerprint } = read(kettle({ price: 30 }), taught());
  const revisit = (html) => rereadPage({ ...input, bytes: Buffer.from(html) }, fingerprint);

  expect(revisit(kettle({ price: 30, below: '<p>Seen by 12 people</p>' })).kind).toBe('unchanged');
  expect(revisit(kettle({ price: 25, marked: 30 })).offers[0].price).toBe('25');
});

test('sold-out pages, stale markup and buy boxes pushed far down give the offers of a full reading', () => {
  const pages = fc.record({
    price: fc.integer({ min: 20, max: 24 }),
    marked: fc.constantFrom(undefined, undefined, 26),
    box: fc.constantFrom(
      BUY,
      BUY,
      '<button disabled>Sold out</button>',
      `${filler(12)}<button>Sold out</button>`,
    ),
    options: fc.constantFrom(0, 0, 0, 5, 12, 30),
  });

  fc.assert(
    fc.property(fc.array(pages, { minLength: 10, maxLength: 20 }), (store) => {
      const lessons = taught();

      for (const one of store) {
        const { reading, full } = read(kettle(one), lessons);
        expect(reading).toEqual(full);
      }
    }),
    { seed: 7, numRuns: 30 },
  );
});
