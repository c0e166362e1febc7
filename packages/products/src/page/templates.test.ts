import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { type Lessons, readPage, rereadPage } from './index.ts';
import { BUY, TITLE, jsonLd, page, product } from './sample-pages.ts';

const filler = (kilobytes) => `<p>${'A kettle for every kitchen. '.repeat(35)}</p>`.repeat(kilobytes);

function kettle({ price = 20, marked = price, box = BUY, options = 0, below = '' }) {
  const markup = jsonLd(product({ price: marked, priceCurrency: 'USD' }));
  const body = `${TITLE}${filler(options)}<b class="price">$${price}.00</b>${box}${filler(30)}${below}${filler(60)}`;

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
