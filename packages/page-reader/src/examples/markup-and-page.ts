import { BUY, PRICE, TITLE, box, jsonLd, page, product, prose, shopPage, stating } from '../sample-pages.ts';
import { type Example, alike } from './example.ts';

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

const REDUCTIONS = [
  '<del>$60.00</del> <ins>$45.00</ins>',
  '<span class="old-price"><span class="price">$60.00</span></span><span class="special-price"><span class="price">$45.00</span></span>',
  '<span style="text-decoration: line-through">$60.00</span><span>$45.00</span>',
  '<p>Was $60.00, now $45.00</p>',
  '<p class="price"><span class="a1">$60.00</span><span class="a2">$45.00</span><i>-25%</i></p>',
  '<p>45,00 € <small>UVP 60,00 €</small></p>',
];

const REDUCED = { price: '45', listPrice: '60' };

/** Pages whose markup and visible price may disagree. */
export const MARKUP_AND_PAGE: Example[] = [
  ...DECOYS.flatMap((decoy) => {
    const [other, price] = [
      `<p class="price-note">${decoy}</p>`,
      `<p class="price">120,00 ${/TL|zł|€|\$/.exec(decoy)?.[0]}</p>`,
    ];

    return alike(
      `the price is not "${decoy}"`,
      { price: '120' },
      (markup) => page(TITLE + box('buy', markup + BUY)),
      [
        ['before it', other + price],
        ['after it', price + other],
      ],
    );
  }),

  ...alike('the price is the lower one in', REDUCED, (markup) => page(TITLE + markup + BUY), REDUCTIONS),

  ...alike(
    'markup gives the list price in',
    { ...REDUCED, priceSource: 'page' },
    (markup) => page(TITLE + markup + BUY, stating(60)),
    REDUCTIONS,
  ),

  ...alike(
    'a list price in markup gives way to',
    REDUCED,
    (markup) => shopPage(TITLE + markup + BUY, stating(60)),
    [
      [
        'a class that says there is a list price',
        box('price with-list-price', '$45.00') + box('list-price', '$60.00'),
      ],
      ['a price that is called normal', box('normal-price', '$45.00') + box('old-price', '$60.00')],
    ],
  ),

  ...alike(
    'the price in markup stands against',
    { price: '45' },
    (markup) => shopPage(TITLE + markup + BUY, stating(45)),
    [
      ['a lower amount with unknown words after it', `${PRICE}${box('price', '$30.00 á lítra')}`],
      [
        'a lowest price in unknown words',
        box('final-price', '$45.00') + box('minimal-price', `Frá ${box('final-price', '$39.00')}`),
      ],
      ['the amount before tax', `${box('actual-price', '$37.50')}${box('list-price', '($45.00 inc tax)')}`],
    ],
  ),

  ...alike(
    'the shown price wins over markup that',
    { price: '45', name: 'Steel Kettle' },
    (markup) => page(TITLE + PRICE + BUY + markup),
    [
      ['is out of date', stating(50)],
      ['has only a hidden copy on the page', `<p class="price" hidden>$39.00</p>${stating(39)}`],
      ['is a placeholder', stating(1)],
      ['is about another product', jsonLd(product({ price: 9 }, { name: 'Descaling Tablets' }))],
      ['is in cents', stating(4500)],
    ],
  ),

  ...alike(
    'the shown price wins over markup that',
    { price: '123' },
    (markup) => page(TITLE + markup + BUY),
    [
      ['is shown as before tax', `<p class="price">123,00 zł</p><p>100,00 zł netto</p>${stating(100)}`],
      ['is for the basket only', `<p class="price">123 TL</p><p>Sepette 110 TL</p>${stating(110)}`],
    ],
  ),

  ...alike(
    'a price far down the page wins over markup that',
    { price: '1245' },
    (markup) => shopPage(`${TITLE}${prose(25)}<b>1245,00 €</b>${BUY}`, markup),
    [
      ['is not rounded', stating(1245.004)],
      ['is before tax', stating(1028.93)],
      ['ends at the thousands separator', stating(1)],
    ],
  ),

  ...alike(
    'markup stands against a price that is',
    { price: '49.60' },
    (markup) => page(TITLE + markup + BUY, jsonLd(product({ price: 49.6, priceCurrency: 'EUR' }))),
    [
      ['converted', '<p class="price">£42.00</p>'],
      ['rounded', '<p class="price">50 €</p>'],
      ['only mentioned', '<p>Goes well with our 20,00 € descaler, sold separately in all good shops.</p>'],
      ['for delivery', '<p><span>Standard delivery</span><span class="price">4,90 €</span></p>'],
    ],
  ),

  ...alike(
    'markup’s price of 0 is no price if the page',
    { price: null },
    (markup) => shopPage(TITLE + markup + BUY, stating('0.00')),
    [
      ['shows 0 and then an extra', `${box('price', '$0.00')}<p>Gift box</p>${box('price', '$5.00')}`],
      ['shows only a far upgrade', prose(200) + box('price', '$13.00')],
    ],
  ),

  {
    name: 'markup under another name stands if the page shows no plain price',
    html: page(
      `${TITLE}<p>Engraving for your kettle costs $5.00 more at the till.</p>${BUY}`,
      jsonLd(product({ price: 45 }, { name: 'KT-1700' })),
    ),
    offer: { price: '45' },
  },
  {
    name: 'markup’s price of 0 gives way to a plain price',
    html: shopPage(TITLE + PRICE + BUY, stating('0.00')),
    offer: { price: '45' },
  },
];
