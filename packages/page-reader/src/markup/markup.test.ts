import { describe, expect, test } from '@jest/globals';
import { ADDRESS, BUY, TITLE, jsonLd, offersIn, page, product } from '../sample-pages.ts';

describe('JSON-LD', () => {
  test('every field is read, and no review or author is kept', () => {
    const kettle = product(
      {
        price: 49.9,
        priceCurrency: 'EUR',
        itemCondition: 'https://schema.org/NewCondition',
        seller: { '@type': 'Organization', name: 'Shop Ltd' },
        shippingDetails: { shippingRate: { value: 0 } },
        priceSpecification: { priceType: 'https://schema.org/StrikethroughPrice', price: '59.90' },
      },
      {
        sku: 'K-1',
        mpn: 'SK17',
        gtin13: '4006381333931',
        brand: { name: 'Boil &amp; Co' },
        image: ['/k.jpg'],
        category: 'Kitchen',
        review: { author: 'A reviewer', reviewBody: 'Loud' },
      },
    );

    expect(offersIn(page(TITLE, jsonLd(kettle)))).toEqual([
      {
        url: ADDRESS,
        name: 'Steel Kettle',
        price: '49.90',
        listPrice: '59.90',
        currency: 'EUR',
        availability: 'in_stock',
        gtin: '4006381333931',
        sku: 'K-1',
        mpn: 'SK17',
        brand: 'Boil & Co',
        image: 'https://shop.example/k.jpg',
        category: 'Kitchen',
        seller: 'Shop Ltd',
        shipping: '0',
        condition: 'new',
        priceSource: 'json-ld',
        confidence: expect.closeTo(1, 1),
      },
    ]);
  });

  const json = JSON.stringify(product({ price: '12.50' }, { description: 'NEWLINE' }));

  test.each([
    ['in @graph', `{"@graph":[{"@type":"WebSite"},${json}]}`],
    ['as a page’s main entity', `{"@type":"ItemPage","mainEntity":${json}}`],
    ['in CDATA', `//<![CDATA[\n${json}\n//]]>`],
    ['in a comment', `<!-- ${json} -->`],
    ['with a trailing semicolon', `${json};`],
    ['with names in other letter cases', json.replace('"offers"', '"Offers"').replace('"price"', '"PRICE"')],
    ['with prefixed names', json.replace(/"(offers|price|name)"/g, '"schema:$1"')],
    ['with type for @type', json.replaceAll('@type', 'type')],
    ['with a type of its own beside @type', json.replace('"name"', '"type":"Kettles","name"')],
    ['with raw newlines', json.replace('NEWLINE', 'a\nb')],
    ['with a trailing comma', json.replace(/}$/, ',}')],
    ['with a trailing comma in a long block', json.replace(/}$/, `,"award":"${'x'.repeat(30_000)}",\n}`)],
    ['with its quotes escaped as HTML', json.replaceAll('"', '&quot;')],
    ['with bare quotes in a description', json.replace('NEWLINE', 'a 7" spout, "fast" boil')],
    [
      'with its offer behind an @id',
      '[{"@type":"Product","name":"Steel Kettle","offers":{"@id":"#o"}},{"@id":"#o","@type":"Offer","price":12.5}]',
    ],
  ])('is read %s', (_, text) => {
    expect(offersIn(page(TITLE, `<script type="application/ld+json">${text}</script>`))).toMatchObject([
      { price: '12.50' },
    ]);
  });

  test.each([
    ['140.000', '140,00 €', '140'],
    ['1.299,90', '', '1299.90'],
    ['1.299', '1.299 €', '1299'],
    ['4990', '49,90 €', '49.90'],
  ])('the price %s beside a shown "%s" is %s', (price, shown, expected) => {
    expect(offersIn(page(`${TITLE}<p class="price">${shown}</p>`, jsonLd(product({ price }))))).toMatchObject(
      [{ price: expected }],
    );
  });

  test('a dot before three digits groups thousands in a currency without cents', () => {
    expect(offersIn(page(TITLE, jsonLd(product({ price: '12.990', priceCurrency: 'CLP' }))))).toMatchObject([
      { price: '12990' },
    ]);
  });

  test('one price written two ways is one offer', () => {
    const html = page(TITLE, jsonLd(product({ price: 2879.2 })) + jsonLd(product({ price: '2879.20' })));

    expect(offersIn(html)).toMatchObject([{ price: '2879.20' }]);
  });

  test('a price of 0 and a barcode with a wrong check digit are left out', () => {
    const html = page(
      `${TITLE}<p class="price">0,00 €</p>`,
      jsonLd(product({ price: '0.00' }, { gtin13: '4006381333932' })),
    );

    expect(offersIn(html)).toMatchObject([{ price: null, gtin: null }]);
  });

  test('related products with their own markup are left out', () => {
    const mug = product({ price: 5 }, { name: 'Steel Mug', sku: 'M' });
    const html = page(TITLE, jsonLd([mug, product({ price: 40 }, { sku: 'K', isRelatedTo: mug })]));

    expect(offersIn(html)).toMatchObject([{ name: 'Steel Kettle', price: '40' }]);
  });

  test('prices per unit and for members are not the price', () => {
    const priceSpecification = [
      { price: 2, referenceQuantity: { unitCode: 'KGM' } },
      { price: 35, validForMemberTier: {} },
      { price: 40 },
    ];

    expect(offersIn(page(TITLE, jsonLd(product({ priceSpecification }))))).toMatchObject([{ price: '40' }]);
  });

  test.each(['javascript:alert(1)', 'https://elsewhere.example/kettle', '/'])(
    'an offer that names %s still links to the store’s page',
    (url) => {
      const offers = [
        { price: 1, sku: 'A', url },
        { price: 2, sku: 'B', url },
      ];
      const read = offersIn(page(TITLE, jsonLd(product({}, { offers, image: 'javascript:alert(1)' }))));

      expect(read).toMatchObject([{ url: ADDRESS, image: null }, { url: ADDRESS }]);
    },
  );
});

describe('variants', () => {
  const variant = (size, price, availability = 'InStock') =>
    product({ price, availability, url: `${ADDRESS}?size=${size}` }, { sku: `K-${size}`, size });
  const group = jsonLd({
    '@type': 'ProductGroup',
    name: 'Steel Kettle',
    brand: 'Boil',
    hasVariant: [variant('S', 30, 'OutOfStock'), variant('M', 40), variant('L', 50)],
  });

  test('each is an offer, and the one that the address selects comes first', () => {
    expect(offersIn(page(TITLE, group), { url: `${ADDRESS}?size=L` })).toMatchObject([
      { name: 'Steel Kettle - L', price: '50', sku: 'K-L', brand: 'Boil', url: `${ADDRESS}?size=L` },
      { sku: 'K-M' },
      { sku: 'K-S', availability: 'out_of_stock' },
    ]);
  });

  test('the selected one keeps its price and stock when the server draws another', () => {
    const html = page(`${TITLE}<p class="price">$40.00</p><p class="stock">In stock</p>${BUY}`, group);

    expect(offersIn(html, { url: `${ADDRESS}?size=S` })[0]).toMatchObject({
      price: '30',
      availability: 'out_of_stock',
    });
  });

  test('with none selected, the one whose price is shown comes first', () => {
    expect(offersIn(page(`${TITLE}<p class="price">$50.00</p>`, group))[0].sku).toBe('K-L');
  });

  test('they do not share the product’s barcode', () => {
    const offers = [
      { price: 1, sku: 'A' },
      { price: 2, sku: 'B' },
    ];

    expect(offersIn(page(TITLE, jsonLd(product({}, { offers, gtin13: '4006381333931' }))))).toMatchObject([
      { sku: 'A', gtin: null },
      { sku: 'B', gtin: null },
    ]);
  });

  test('nameless sizes under one printed article number are one offer, in stock if any is', () => {
    const offers = [
      { price: 9, sku: 'K1-036', availability: 'OutOfStock' },
      { price: 9, sku: 'K1-038', availability: 'InStock' },
    ];
    const html = page(`${TITLE}<p>Article number: K1-X</p>`, jsonLd(product({}, { offers })));

    expect(offersIn(html)).toMatchObject([{ sku: 'K1-X', availability: 'in_stock' }]);
  });
});

test('microdata is read, with its brand’s name kept apart from the product’s', () => {
  const html = page(`<div itemscope itemtype="https://schema.org/Product">
    <p itemprop="brand" itemscope itemtype="https://schema.org/Brand"><b itemprop="name">Boil</b></p>
    <h1 itemprop="name">Steel Kettle</h1><img itemprop="image" src="k.jpg">
    <div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
      <span itemprop="price">1.268<sup>50</sup> zł</span><link itemprop="availability" href="https://schema.org/PreOrder">
    </div>
    <div itemprop="isRelatedTo" itemscope itemtype="https://schema.org/Product"><i itemprop="name">Mug</i><meta itemprop="price" content="5"></div>
  </div>`);

  expect(offersIn(html)).toMatchObject([
    {
      name: 'Steel Kettle',
      brand: 'Boil',
      price: '1268.50',
      currency: 'PLN',
      availability: 'preorder',
      priceSource: 'microdata',
    },
  ]);
});

test('RDFa is read', () => {
  const html = page(`<div vocab="https://schema.org/" typeof="Product"><h1 property="name">Steel Kettle</h1>
    <div property="offers" typeof="Offer"><meta property="price" content="19.5"><meta property="priceCurrency" content="GBP">
    <link property="availability" href="https://schema.org/SoldOut"></div></div>`);

  expect(offersIn(html)).toMatchObject([
    { price: '19.50', currency: 'GBP', availability: 'out_of_stock', priceSource: 'rdfa' },
  ]);
});

test('OpenGraph is read, its sale price first', () => {
  const tags = {
    'og:title': 'Steel Kettle',
    'product:price:amount': '30',
    'product:sale_price:amount': '25',
    'product:price:currency': 'TL',
  };
  const head = Object.entries(tags).map(([name, value]) => `<meta property="${name}" content="${value}">`);

  expect(offersIn(page('', head.join('')))).toMatchObject([
    { name: 'Steel Kettle', price: '25', listPrice: '30', currency: 'TRY', priceSource: 'opengraph' },
  ]);
});
