import { BUY, TITLE, box, jsonLd, page, product, table } from '../sample-pages.ts';
import type { Example } from './example.ts';

const stated = (price: string, priceCurrency: string) => jsonLd(product({ price, priceCurrency }));
const specified = (...priceSpecification: object[]) => jsonLd(product({ priceSpecification }));
const rate = (value: number, currency: string) => ({ shippingRate: { value, currency } });

const CASES: [name: string, markup: string, offer: Example['offer']][] = [
  ['a lira price has no third decimal', stated('51.999', 'TRY'), { price: '51999' }],
  ['a đồng price has no decimals', stated('250.000', 'VND'), { price: '250000' }],
  ['a dinar price has three decimals in markup', stated('51.999', 'KWD'), { price: '51.999' }],
  [
    'a dinar price has three decimals on the page',
    box('price', '1 199,000 DT'),
    { price: '1199', currency: 'TND' },
  ],
  ['a small dinar price is not thousands', box('price', '45,500 DT'), { price: '45.50' }],
  [
    'the page shows that a dot is the point',
    stated('595.848', 'TRY') + box('price', '595,85 TL'),
    { price: '595.85' },
  ],
  [
    'the page shows that zeros only fill the places',
    stated('140.000', 'EUR') + box('price', '140,00 €'),
    { price: '140' },
  ],
  [
    'the page shows that zeros are thousands',
    stated('140.000', 'TRY') + box('price', '140.000 TL'),
    { price: '140000' },
  ],
  [
    'a stated rate of tax is added',
    box('fiyat', '2.500,00 TL + %20 KDV'),
    { price: '3000', currency: 'TRY' },
  ],
  [
    'a stated rate of tax is added in any language',
    box('price', '100,00 € zzgl. 19% MwSt.'),
    { price: '119' },
  ],
  [
    'a price with tax in lira beats markup before tax in dollars',
    stated('100.00', 'USD') + box('fiyat', '100,00 USD + KDV') + box('kdvli-fiyat', 'KDV Dahil: 5.160,00 TL'),
    { price: '5160', currency: 'TRY' },
  ],
  [
    'a table gives prices before and after tax',
    table([
      ['Price (excl. tax)', '£37.50'],
      ['Price (incl. tax)', '£45.00'],
      ['Tax', '£7.50'],
    ]),
    { price: '45' },
  ],
  [
    'a multipack’s struck price is not one item’s',
    stated('14.90', 'CZK') +
      box('price', '14,90 Kč') +
      box('multipack', '6 ks: <del>89,40 Kč</del> 80,50 Kč'),
    { price: '14.90', listPrice: null },
  ],
  [
    'markup has two list prices',
    specified(
      { price: 150, priceType: 'MSRP' },
      { price: 120, priceType: 'StrikethroughPrice' },
      { price: 100 },
    ),
    { price: '100', listPrice: '120' },
  ],
  [
    'markup has a sale that has ended',
    specified({ price: 70, validThrough: '2020-01-01' }, { price: 100 }),
    { price: '100' },
  ],
  [
    'markup has a sale that is yet to come',
    specified({ price: 70, validFrom: '2999-01-01' }, { price: 100 }),
    { price: '100' },
  ],
  [
    'markup’s only price has an old date',
    specified({ price: 100, validThrough: '2020-01-01' }),
    { price: '100' },
  ],
  [
    'markup has a price for fifty',
    specified({ price: 70, eligibleQuantity: { minValue: 50 } }, { price: 100 }),
    { price: '100' },
  ],
  [
    'markup has delivery to another country first',
    jsonLd(
      product({ price: 900, priceCurrency: 'TRY', shippingDetails: [rate(15, 'EUR'), rate(79.9, 'TRY')] }),
    ),
    { price: '900', shipping: '79.90' },
  ],
];

/** Decimals, tax and the terms of a price. */
export const MONEY: Example[] = CASES.map(([name, markup, offer]) => ({
  name,
  html: page(TITLE + markup + BUY),
  offer,
}));
