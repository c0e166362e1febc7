import { box, jsonLd, page, product, stating, TITLE } from '../sample-pages.ts';
import type { Example } from './example.ts';

// The names of classes and keys are those of each platform's own themes. A shopper pays 120.

const ADD = '<a class="btn" href="#">Sepete Ekle</a>';
const script = (code: string) => `<script>${code}</script>`;
const row = (label: string, value: string) =>
  box('product-list-row', box('product-list-title', label) + box('product-list-content', value));

const ticimaxPrice = (id: string, label: string, amount: string, tax: string) =>
  `<div id="${id}"><span class="left_line">${label}</span><span class="center_line">:</span><span class="right_line"><span class="spanFiyat">${amount}</span><span class="spanKdv">${tax}</span></span></div>`;

const ticimaxState = (totalStockAmount: number) =>
  script(
    `var productDetailModel = ${JSON.stringify({ productName: 'Steel Kettle', productPrice: 100, productPriceKDVIncluded: 119.99999, productCurrency: 'TRY', totalStockAmount })};`,
  );

function tSoftState(quantity: number): string {
  const data = {
    name: 'Steel Kettle',
    sale_price: '100',
    total_base_price: 150,
    total_sale_price: 120,
    vat: 20,
    currency: 'USD',
    currency_target: 'TL',
    available: true,
    quantity,
  };

  return script(`PRODUCT_DATA.push(JSON.parse('${JSON.stringify(data).replaceAll('"', '\\"')}'));`);
}

function ikasState(stockCount: number): string {
  const prices = [
    { sellPrice: 9, currencyCode: 'EUR', priceListId: 'abroad' },
    { sellPrice: 150, discountPrice: 120, currencyCode: 'TRY', priceListId: null },
  ];
  const variants = [
    {
      id: 'v1',
      sku: 'K-1',
      barcodeList: ['4006381333931'],
      sellIfOutOfStock: false,
      stocks: [{ stockCount }],
      prices,
    },
  ];
  const state = { props: { pageProps: { pageSpecificData: { name: 'Steel Kettle', variants } } } };

  return `<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">${JSON.stringify(state)}</script>`;
}

const SHOPER_PRICES =
  box(
    'price',
    '<span class="price-name">Cena brutto:</span><em class="main-price color">120,00 zł</em><del>150,00 zł</del>',
  ) +
  box('price-netto', '<span class="price-name">Cena netto:</span><em>97,56 zł</em>') +
  box('shipping-costs', '<span>Dostawa:</span><span class="lowest-cost">od 12,99 zł</span>');

const shoperForm = (canBuy: boolean) =>
  `<form class="form-basket"><fieldset class="addtobasket-container${canBuy ? '' : ' none'}"><button class="addtobasket btn">Do koszyka</button></fieldset><fieldset class="availability-notifier-container${canBuy ? ' none' : ''}"><button class="availability-notifier-btn btn">powiadom o dostępności</button></fieldset></form>`;

const IDOSELL_PRICES = box(
  'projector_prices',
  '<div id="projector_price_srp_wrapper"><span>Cena katalogowa</span><strong class="projector_prices__srp" id="projector_price_srp">170,00 zł</strong></div><del class="projector_prices__maxprice">150,00 zł</del><strong class="projector_prices__price" id="projector_price_value" data-price="120.00"><span>120,00 zł</span></strong><small><span class="price_vat">brutto</span><span>/</span><span>szt.</span></small><div class="omnibus_price"><span>Najniższa cena z 30 dni przed obniżką:</span><span class="omnibus_price__value">110,00 zł</span></div>',
);

const LIRA = { price: '120', currency: 'TRY', availability: 'in_stock' } as const;
const ZLOTY = { ...LIRA, currency: 'PLN' };
const SOLD_OUT = { availability: 'out_of_stock' } as const;

const CASES: [name: string, body: string, offer: Example['offer']][] = [
  [
    'Ticimax, with prices before and after tax',
    TITLE +
      box(
        'PriceList',
        ticimaxPrice('fiyat', 'Fiyat', '₺100,00', '+ KDV') +
          ticimaxPrice('kdvliFiyat', 'KDV’li', '₺120,00', ''),
      ) +
      ADD +
      stating(100),
    LIRA,
  ],
  [
    'Ticimax, reduced',
    TITLE +
      box(
        'PriceList',
        ticimaxPrice('fiyat', 'Fiyat', '₺150,00', '(KDV Dahil)') +
          ticimaxPrice('indirimliFiyat', 'İndirimli', '₺120,00', '(KDV Dahil)'),
      ) +
      ADD,
    { ...LIRA, listPrice: '150' },
  ],
  ['Ticimax, with only its state', TITLE + ticimaxState(4), LIRA],
  [
    'Ticimax, with markup before tax and no price drawn',
    TITLE + ticimaxState(4) + jsonLd(product({ price: 100, priceCurrency: 'TRY' })),
    LIRA,
  ],
  ['Ticimax, sold out', TITLE + ticimaxState(0), { ...LIRA, ...SOLD_OUT }],
  [
    'T-Soft, with prices before and after tax and for a transfer',
    `${TITLE}${box('product-current-price', '<span class="product-price-not-vat">100,00</span> TL + KDV')}<p>KDV Dahil: <span class="product-price">120,00</span> TL</p>${box('product-money-price', 'Havale Fiyatı : <span>116,40</span> TL')}${ADD}${stating(100)}`,
    LIRA,
  ],
  [
    'T-Soft, reduced',
    `${TITLE}${box('product-discounted-price', '<span class="product-price-not-discounted">150,00</span> TL')}${box('product-current-price', '<span class="product-price">120,00</span> TL')}${ADD}`,
    { ...LIRA, listPrice: '150' },
  ],
  ['T-Soft, with only its state', TITLE + tSoftState(3), { ...LIRA, listPrice: '150' }],
  ['T-Soft, sold out', TITLE + tSoftState(0), { ...LIRA, ...SOLD_OUT }],
  [
    'ikas',
    ikasState(5),
    { ...LIRA, listPrice: '150', sku: 'K-1', gtin: '4006381333931', name: 'Steel Kettle' },
  ],
  ['ikas, sold out', ikasState(0), { ...LIRA, ...SOLD_OUT }],
  [
    'IdeaSoft, with "+ KDV" in a table above the price',
    TITLE +
      box(
        'product-list-container',
        row('Stok Kodu', 'K-17') +
          row('Fiyat', '100,00 TL + KDV') +
          row('Havale', '116,40 TL (%3,00 havale indirimi)'),
      ) +
      box('product-price', box('product-price-old', '120,00 TL')) +
      ADD +
      stating(100),
    LIRA,
  ],
  [
    'IdeaSoft, with its price before tax in dollars',
    TITLE +
      box('product-list-container', row('Stok Kodu', 'K-17') + row('Fiyat', '2,50 USD + KDV')) +
      box('product-price', box('product-price-old', '120,00 TL')) +
      ADD,
    LIRA,
  ],
  [
    'IdeaSoft, sold out',
    `${TITLE}${box('product-price', box('product-price-old', '150,00 TL') + box('product-price-new', '120,00 TL'))}<a class="remind-me-button" data-selector="stock-warning">Gelince Haber Ver</a>${stating(120)}`,
    { ...LIRA, ...SOLD_OUT, listPrice: '150' },
  ],
  ['Shoper', TITLE + SHOPER_PRICES + shoperForm(true), { ...ZLOTY, listPrice: '150' }],
  ['Shoper, sold out', TITLE + SHOPER_PRICES + shoperForm(false) + stating(120), { ...ZLOTY, ...SOLD_OUT }],
  [
    'IdoSell',
    `${TITLE}${IDOSELL_PRICES}<button id="projector_button_basket">Dodaj do koszyka</button>`,
    { ...ZLOTY, listPrice: '150' },
  ],
  [
    'IdoSell, sold out',
    `${TITLE}${IDOSELL_PRICES}<div id="projector_status_description">Produkt niedostępny</div><button id="projector_button_basket">Dodaj do koszyka</button>${stating(120)}`,
    { ...ZLOTY, ...SOLD_OUT },
  ],
];

/** Product pages of the shop platforms that are common in Turkey and Poland. */
export const PLATFORMS: Example[] = CASES.map(([name, body, offer]) => ({ name, html: page(body), offer }));
