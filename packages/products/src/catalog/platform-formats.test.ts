import { describe, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { readCatalog } from './read-catalog.ts';

const STORE = 'https://shop.example';

/** Each row's offer with its key, or its problem. */
async function read(content, options = {}) {
  const body = bodyOf(typeof content === 'string' ? content : JSON.stringify(content));
  const rows = [];
  for await (const batch of readCatalog(body, { storeUrl: STORE, now: new Date('2027-01-05'), ...options }))
    rows.push(...batch.map((entry) => entry.problem ?? { key: entry.key, ...entry.offer }));

  return rows;
}

const tags = (fields) =>
  Object.entries(fields)
    .flatMap(([name, values]) =>
      [values].flat().map((value) => `<${name}>${typeof value === 'object' ? tags(value) : value}</${name}>`),
    )
    .join('');
const GTIN = '4006381333931';

describe('T-Soft', () => {
  const drill = { code: 7, name: 'Matkap', product_link: '/matkap', barcode: GTIN, stock: 4, vat: 20 };
  const prices = { price_list: 2500, price_special: 2250, price_special_vat_included: 2700, currency: 'TL' };
  const feed = (more) => read(tags({ products: { product: { ...drill, ...prices, ...more } } }));

  test.each([[{}], [{ price_list_vat_included: 3000 }]])('prices have their VAT once: %j', async (more) => {
    expect(await feed(more)).toMatchObject([
      { key: '7', price: '2700', listPrice: '3000', currency: 'TRY', gtin: GTIN, availability: 'in_stock' },
    ]);
  });

  test('a variant has its own stock and barcode, and the product’s price unless it has another', async () => {
    const subproduct = [
      { code: 71, type1: 'Mavi', stock: 0, barcode: '', price_list: '0.00' },
      { code: 72, type1: 'Sarı', type2: 'XL', stock: 2, barcode: '', price_list: 3000 },
    ];

    expect(await feed({ subproducts: { subproduct } })).toMatchObject([
      { key: '71', variant: 'Mavi', price: '2700', availability: 'out_of_stock', gtin: null },
      { key: '72', variant: 'Sarı, XL', price: '3600', listPrice: null, availability: 'in_stock' },
    ]);
  });

  test('a store that has mapped the price itself is read as it says', async () => {
    const options = { fields: { url: 'product_link', price: 'price_list' }, pricesIncludeVat: true };

    expect(await read(tags({ product: { ...drill, ...prices } }), options)).toMatchObject([
      { price: '2500' },
    ]);
  });
});

describe('IdeaSoft', () => {
  const shoe = { stockCode: 'A1', label: 'Babet', productLink: '/babet', price1: '125.000', tax: 20 };
  const feed = (more) =>
    read(tags({ root: { item: { ...shoe, currencyAbbr: 'TL', stockAmount: 1, ...more } } }));

  test.each([
    [{ rebate: '0.00000', rebateType: 1 }, [{ key: 'A1', price: '150', listPrice: null, currency: 'TRY' }]],
    [{ rebate: '10.00000', rebateType: 1 }, [{ price: '135', listPrice: '150' }]],
    [{ rebate: '100.00000', rebateType: 0 }, [{ price: '120', listPrice: '150' }]],
    [{ rebate: '10.00000', rebateType: 0 }, [expect.stringContaining('its rebate of 10')]],
    [{ status: 0 }, []],
    [{ mainCategory: 'Kadın', category: 'Ayakkabı', subCategory: '' }, [{ category: 'Kadın > Ayakkabı' }]],
    [
      { variants: { variant: { vStockCode: 'A2', vPrice1: '200.000', vStockAmount: 0 } } },
      [{ key: 'A2', price: '240', availability: 'out_of_stock' }],
    ],
  ])('%j', async (more, rows) => {
    expect(await feed(more)).toMatchObject(rows);
  });
});

test('Cimri’s price is the one for any means of payment', async () => {
  const MerchantItem = {
    merchantItemId: 5,
    itemTitle: 'Çaydanlık',
    itemUrl: '/c',
    priceEft: '873.00',
    pricePlusTax: '900.00',
    shippingFee: '49.90',
    stockStatus: 0,
    eans: { ean: GTIN },
  };

  expect(await read(tags({ MerchantItems: { MerchantItem } }))).toMatchObject([
    { key: '5', price: '900', currency: 'TRY', shipping: '49.90', availability: 'out_of_stock', gtin: GTIN },
  ]);
});

test.each([
  [
    { DELIVERY_DATE: 0, VAT: '21%' },
    { availability: 'in_stock', price: '1299.50', currency: 'CZK' },
  ],
  [{ DELIVERY_DATE: 30 }, { availability: 'preorder' }],
  [{ DELIVERY_DATE: '2027-05-01' }, { availability: 'preorder' }],
  [{ DELIVERY_DATE: -1 }, { availability: 'unknown', condition: null }],
  [{ ITEM_TYPE: 'bazar' }, { condition: 'used' }],
  [{ URL: 'https://obchod.sk/k' }, { currency: 'EUR' }],
  [
    { DELIVERY: [{ DELIVERY_PRICE: 120 }, { DELIVERY_PRICE: 79, DELIVERY_PRICE_COD: 9 }] },
    { shipping: '79' },
  ],
])('Heureka: %j', async (more, offer) => {
  const kettle = { ITEM_ID: 'k', PRODUCTNAME: 'Konvice', URL: 'https://obchod.cz/k', PRICE_VAT: '1 299,50' };

  expect(await read(tags({ SHOP: { SHOPITEM: { ...kettle, ...more } } }))).toMatchObject([offer]);
});

test('Shopify gives an offer for each variant, with a link that selects it', async () => {
  const variant = (id, option1, more) => ({ id, option1, price: '19.90', available: true, ...more });
  const products = [
    { id: 1, title: 'Mug', handle: 'mug', vendor: 'Mira', variants: [variant(11, 'Default Title')] },
    {
      id: 2,
      title: 'Shirt',
      handle: 'shirt',
      images: [{ src: 'https://cdn.example/s.jpg' }],
      variants: [variant(21, 'S', { compare_at_price: '25.00' }), variant(22, 'M', { available: false })],
    },
  ];

  expect(await read({ products }, { currency: 'EUR' })).toMatchObject([
    {
      key: '11',
      url: `${STORE}/products/mug`,
      variant: null,
      brand: 'Mira',
      price: '19.90',
      currency: 'EUR',
    },
    { key: '21', url: `${STORE}/products/shirt?variant=21`, listPrice: '25', availability: 'in_stock' },
    { key: '22', variant: 'M', availability: 'out_of_stock', image: 'https://cdn.example/s.jpg' },
  ]);
});

test.each([
  [
    {},
    {},
    { price: '11.05', listPrice: '15', currency: 'GBP', name: 'Tea & Cake', availability: 'in_stock' },
  ],
  [{ currency_code: 'JPY', currency_minor_unit: 0 }, {}, { price: '1105' }],
  [{ currency_code: 'KWD', currency_minor_unit: 3 }, {}, { price: '1.105' }],
  [{ price_range: { min_amount: '1105', max_amount: '2000' } }, {}, { price: '11.05', listPrice: null }],
  [{}, { is_on_backorder: true }, { availability: 'preorder' }],
  [{}, { is_in_stock: false }, { availability: 'out_of_stock' }],
])('WooCommerce: %j %j', async (terms, more, offer) => {
  const prices = {
    price: '1105',
    regular_price: '1500',
    currency_code: 'GBP',
    currency_minor_unit: 2,
    ...terms,
  };
  const product = {
    id: 3,
    name: 'Tea &#038; Cake',
    permalink: `${STORE}/t`,
    is_in_stock: true,
    prices,
    ...more,
  };

  expect(await read([product])).toMatchObject([offer]);
});

describe('JSON', () => {
  const lamp = (id, price = 10) => `{"id":${id},"name":"Lamp","url":"/l","price":${price}}`;

  test('is read by `item` and `fields`', async () => {
    const goods = [
      { no: 'a', text: { title: 'Lamp' }, url: '/l', cost: { gross: 12.5 }, items: [{ no: 'x' }] },
    ];
    const fields = { id: 'no', name: 'text/title', price: 'cost/gross' };

    expect(await read({ items: [{ no: 1 }], shop: { goods } }, { item: 'shop/goods', fields })).toMatchObject(
      [{ key: 'a', name: 'Lamp', price: '12.50' }],
    );
  });

  test('numbers lose no digit, and their dot is a decimal point', async () => {
    expect(await read(`[${lamp('9007199254740993', '1.299')}]`)).toMatchObject([
      { key: '9007199254740993', price: '1.299' },
    ]);
  });

  test.each([
    [`{"products":[${lamp(1)},${lamp(2).slice(0, -2)}`, 'cut short'],
    [`{"products":[${lamp(1)}`, 'cut short'],
    [`{"products":[${lamp(1)},,${lamp(2)}]}`, 'not valid JSON'],
  ])('keeps what comes before the damage in %s', async (content, problem) => {
    expect(await read(content)).toMatchObject([{ key: '1' }, expect.stringContaining(problem)]);
  });

  test.each([
    ['{"errors":"Not Found"}', '"item"'],
    [`{"goods":[${`${lamp(1)},`.repeat(100_000)}`, '"item"'],
    [`{"a":${'['.repeat(2000)}1]`, 'nest'],
  ])('without a list of products is refused (%#)', async (content, why) => {
    await expect(read(content)).rejects.toThrow(why);
  });

  test('a row that is passed over can be explained', async () => {
    const off = [{ name: 'Lamp', url: '/l', price: 1, on: false }];

    expect(await read(off, { fields: { active: 'on' }, explainSkipped: true })).toEqual([
      'it is switched off',
    ]);
  });
});

test.each([
  ['1.2999E+03', '4,99E+01', { price: '1299.90', shipping: '49.90' }],
  ['1,299E+03 TL', '0.00E+00', { price: '1299', shipping: '0' }],
  ['9.9e-1', '5E+00', { price: '0.99', shipping: '5' }],
  ['1.30E+03', '5', expect.stringContaining('may have rounded the amount 1.30E+03')],
  ['10', '1E+02', expect.stringContaining('may have rounded the amount 1E+02')],
])(
  'the price %s with shipping %s is written out, unless digits may be lost',
  async (price, shipping, row) => {
    expect(await read(`name;url;price;shipping\nLamp;/l;${price};${shipping}\n`)).toMatchObject([row]);
  },
);
