import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { excerptsOf } from './html/excerpt.ts';
import { readPage, rereadPage, storeSelectors } from './index.ts';
import { judge } from './read-page.ts';
import { ADDRESS, BUY, TITLE, cards, jsonLd, offersIn, page, product } from './sample-pages.ts';

const input = (html: string) => ({ bytes: Buffer.from(html), url: ADDRESS });
const titled = (title: string, body: string, head = '') =>
  `<title>${title}</title>${head}<h1>${title}</h1>${body}`;

describe('pages that are not products', () => {
  const list = `<label>Sort by</label><ul>${cards(8)}</ul>`;
  const mugs = Array.from({ length: 8 }, (_, i) => product({ price: i + 5 }, { name: `Mug ${i}` }));
  const item = (i) =>
    `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Mug ${i}</b><b itemprop="price">$${i}.00</b>${BUY}</div>`;

  test.each([
    ['a bot challenge', titled('Just a moment...', '<p>Checking your browser</p>'), /challenge/],
    ['an error page with suggestions', titled('Page not found', `<ul>${cards(4)}</ul>`), /error page/],
    ['a category', titled('Mugs', list), /list/],
    [
      'a category with a list in its markup',
      titled('Mugs', list, jsonLd({ '@type': 'ItemList', itemListElement: mugs })),
      /list/,
    ],
    ['a category that marks up each product', titled('Mugs', list, jsonLd(mugs)), /list/],
    ['a category with microdata and no pictures', titled('Mugs', [1, 2, 3].map(item).join('')), /list/],
    [
      'a category marked up as one product',
      titled(
        'Mugs',
        list,
        jsonLd(product({ '@type': 'AggregateOffer', lowPrice: 5, highPrice: 12 }, { name: 'Mugs' })),
      ),
      /list/,
    ],
    ['a category with one product', titled('Mugs', `<ul>${cards(1)}</ul>`), /no product/],
    [
      'an article that quotes a price',
      titled('Our new kettle', '<p>It will cost $45.00 when it comes.</p>'),
      /no product/,
    ],
    ['an empty answer', '', /no product/],
  ])('%s gives no offer, and says why', (_, html, reason) => {
    expect(readPage(input(html))).toEqual({ kind: 'not-product', reason: expect.stringMatching(reason) });
  });
});

test.each([
  ['windows-1254', [0xf0, 0xfd, 0xfe, 0xdd], 'ğışİ'],
  ['iso-8859-2', [0xb3, 0xb1, 0xbf], 'łąż'],
])('%s is decoded, declared in the header or in a meta tag', (charset, letters, name) => {
  const encoded = (head: string) =>
    Buffer.from(
      `${head}<h1>${String.fromCharCode(...letters)}</h1><p class="price">45 TL</p>${BUY}`,
      'latin1',
    );

  expect(offersIn('', { bytes: encoded(''), contentType: `text/html; charset=${charset}` })).toMatchObject([
    { name },
  ]);
  expect(offersIn('', { bytes: encoded(`<meta charset="${charset}">`) })).toMatchObject([{ name }]);
});

describe('a store’s own selectors', () => {
  const html = page(
    `${TITLE}<div id="x"><b>1.268<sup>50</sup> zł</b><i>brak</i><u>Ż-9</u></div>`,
    jsonLd(product({ price: 5 }, { brand: 'Boil' })),
  );

  test('override the fields that they find, and only those', () => {
    const selectors = storeSelectors.parse({
      price: '#x b',
      availability: '#x > i',
      sku: 'u',
      brand: '.none',
    });

    expect(offersIn(html, { selectors })).toMatchObject([
      {
        price: '1268.50',
        currency: 'PLN',
        availability: 'out_of_stock',
        sku: 'Ż-9',
        brand: 'Boil',
        priceSource: 'selector',
      },
    ]);
  });

  test('must be CSS', () => {
    expect(storeSelectors.safeParse({ price: 'div[' }).error.message).toContain('must be a CSS selector');
  });
});

describe('shortcuts', () => {
  const filler = (rows: number) =>
    '<div class="row"><p>Brushed steel, with a spout that does not drip.</p></div>'.repeat(rows);

  test('a list is not taken for its first entry when the others lie far below', () => {
    const entry = (i) =>
      `<div><a href="/kettle-${i}">Kettle ${i}</a><p class="price">$4${i}.00</p>${BUY}</div>`;
    const others = [1, 2, 3, 4, 5, 6, 7].map(entry).join('');
    const html = titled('Kettles', `${entry(0)}${filler(900)}<label>Sort by</label>${others}`);

    expect(readPage(input(html))).toMatchObject({ kind: 'not-product' });
  });

  /** More evidence may move the confidence, but nothing else. */
  const answerOf = (reading) => reading.offers?.map((offer) => ({ ...offer, confidence: null })) ?? reading;

  const PARTS = {
    price: fc.constantFrom('', '<p class="price">$45.00</p>', '<del>$50.00</del> <b>$40.00</b>'),
    stock: fc.constantFrom(BUY, '<p>Sold out</p>'),
    markup: fc.constantFrom(
      '',
      jsonLd(product({ price: 45 })),
      ...[45, 50].map((price) => jsonLd(product({ price }, { sku: 'K-1', image: '/kettle.jpg' }))),
    ),
    state: fc.constantFrom(
      '',
      ...[41, 42].map((price) => `<script>var p = {"name":"Steel Kettle","price":${price}}</script>`),
    ),
    barcode: fc.constantFrom('', '<dl><dt>EAN:</dt><dd>4006381333931</dd></dl>'),
    token: fc.nat(),
  };

  const build = (parts, rows = 0) =>
    page(
      `${filler(rows)}<main>${TITLE}${parts.price}${parts.stock}<!-- ${parts.token} --></main>${filler(rows)}${parts.barcode}<ul>${cards(4)}</ul>${parts.state}`,
      `${parts.markup}<meta name="csrf-token" content="${parts.token}"><script>var took = ${parts.token}</script>`,
    );

  test('parsing only around the title gives the offers that parsing the whole page gives', () => {
    fc.assert(
      fc.property(fc.record(PARTS), (parts) => {
        const { bytes } = input(build(parts, 1200));
        const [usual, whole] = ['usual', 'whole'].map(excerptsOf(bytes, null).at);

        expect(usual.html.length).toBeLessThan(whole.html.length * 0.7);
        expect(answerOf(readPage({ bytes, url: ADDRESS }))).toEqual(
          answerOf(judge({ bytes, url: ADDRESS }, { thorough: true }).reading),
        );
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test.each([
    ['stops close to the title if the buy box is there', 0, /^near/, 'in_stock', BUY],
    [
      'goes further if it is not',
      400,
      /^usual/,
      'out_of_stock',
      '<p class="price">$45.00</p><p>Out of stock</p>',
    ],
  ])('a reading %s', (_, rows, reach, availability, box) => {
    const price = rows ? '<p>Holds 45 cups</p>' : '<p class="price">$45.00</p>';
    const gallery = `<img src="/${'k'.repeat(80)}.jpg">`.repeat(rows);
    const markup = jsonLd(product({ price: 45 }, { sku: 'K-1', image: '/kettle.jpg' }));

    expect(rereadPage(input(page(`${TITLE}${price}${gallery}${box}`, markup)), null)).toMatchObject({
      fingerprint: expect.stringMatching(reach),
      offers: [{ price: '45', availability }],
    });
  });

  test('a reading goes further if the price is near the title but the button is not', () => {
    const gallery = `<img src="/${'k'.repeat(80)}.jpg">`.repeat(400);
    const markup = jsonLd(product({ price: 45 }, { sku: 'K-1', image: '/kettle.jpg' }));
    const html = page(`${TITLE}<p class="price">$45.00</p>${gallery}<p class="stock">Sold out</p>`, markup);

    expect(readPage(input(html))).toMatchObject({ offers: [{ availability: 'out_of_stock' }] });
  });

  test('a reading goes as far as the breadcrumbs and the brand that JSON-LD lacks', () => {
    const gallery = (count) => `<img src="/${'k'.repeat(80)}.jpg">`.repeat(count);
    const crumbs = ['Home', 'Kitchen'].map(
      (name) =>
        `<li itemprop="itemListElement" itemscope itemtype="https://schema.org/ListItem"><b itemprop="name">${name}</b></li>`,
    );
    const trail = `<ol itemscope itemtype="https://schema.org/BreadcrumbList">${crumbs.join('')}</ol>`;
    const buyBox = `${TITLE}<p class="price">$45.00</p>${BUY}`;
    const markup = jsonLd(product({ price: 45 }, { sku: 'K-1', image: '/kettle.jpg' }));
    const html = page(`${trail}${gallery(400)}${buyBox}${gallery(900)}<b>Brand:</b> Boil`, markup);

    expect(offersIn(html)).toMatchObject([{ category: 'Kitchen', brand: 'Boil' }]);
  });

  test('a revisit is "unchanged" only if a full reading would give the same offers', () => {
    fc.assert(
      fc.property(
        fc.record(PARTS),
        fc.record(PARTS),
        fc.constantFrom(...Object.keys(PARTS)),
        (before, other, changed) => {
          const [first, second] = [before, { ...before, [changed]: other[changed] }].map((parts) =>
            input(build(parts)),
          );
          const { fingerprint } = rereadPage(first, null);
          const again = rereadPage(second, fingerprint);

          expect(again.kind === 'unchanged' ? readPage(first) : again).toMatchObject(readPage(second));
          expect(changed !== 'token' || again.kind === 'unchanged').toBe(true);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  test('a page is read again when the store’s settings change', () => {
    const same = input(page(`${TITLE}<p class="price">$45.00</p>${BUY}`));

    expect(rereadPage({ ...same, currency: 'CAD' }, rereadPage(same, null).fingerprint)).toMatchObject({
      offers: [{ currency: 'CAD' }],
    });
  });
});

describe('limits', () => {
  test('nesting past the limit is named as the reason, and markup is still read', () => {
    const deep = '<div>'.repeat(100_000);

    expect(readPage(input(page(deep)))).toEqual({
      kind: 'not-product',
      reason: 'elements nested more than 512 deep',
    });
    expect(offersIn(page(deep, jsonLd(product({ price: 5 }))), { selectors: { price: 'b' } })).toMatchObject([
      { price: '5' },
    ]);
  });

  test('a megabyte of blanks in a script does not hold up the product after it', () => {
    const state = `var a =${' '.repeat(1e6)}1; var product = {"name":"Steel Kettle","price":45};`;
    const html = titled('Steel Kettle', `${BUY}<script>${state}</script>`);

    expect(offersIn(html)).toMatchObject([{ price: '45', priceSource: 'state' }]);
  });

  test('a page gives at most 500 offers, with fields that Postgres can store', () => {
    const offers = Array.from({ length: 900 }, (_, i) => ({ sku: `K${i}`, price: 5 }));
    const read = offersIn(page(TITLE, jsonLd(product({}, { offers, brand: `a\0\ud800${'b'.repeat(900)}` }))));

    expect(read).toHaveLength(500);
    expect(read[0].brand).toMatch(/^ab{400,499}$/);
  });

  test('markup of any shape is read without an error', () => {
    const keys = fc.constantFrom(
      'name',
      'offers',
      'price',
      'sku',
      'image',
      'url',
      'brand',
      'hasVariant',
      'priceSpecification',
      '@id',
      '@graph',
      'variants',
      'public_title',
      'centAmount',
      'fractionDigits',
      'toString',
    );
    const anything = fc.anything({
      key: keys,
      maxDepth: 3,
      values: [fc.constantFrom('Steel Kettle', 5, '', null, true, 'http://[')],
    });

    fc.assert(
      fc.property(fc.dictionary(keys, anything), (value) => {
        const thing = { '@type': 'Product', name: 'Steel Kettle', ...value };

        expect(
          readPage(input(page(`${TITLE}<script>${JSON.stringify(thing)}</script>`, jsonLd(thing)))).kind,
        ).toMatch(/product/);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
