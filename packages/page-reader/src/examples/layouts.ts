import { BUY, TITLE, box, page, stating } from '../sample-pages.ts';
import { type Example, alike } from './example.ts';

const price = (inner: string) => `<span class="price">${inner}</span>`;

/** Price blocks in the manner of common shop software. The shopper pays 45; the number is what markup might say. */
const BLOCKS: [string, string, number][] = [
  [
    'regular and sale blocks with labels for screen readers',
    box(
      'price price--on-sale',
      box(
        'price__regular',
        '<span class="visually-hidden">Regular price</span><span class="price-item price-item--regular">$60.00</span>',
      ) +
        box(
          'price__sale',
          '<span class="visually-hidden">Regular price</span><s class="price-item price-item--regular">$60.00</s><span class="visually-hidden">Sale price</span><span class="price-item price-item--sale">$45.00</span>',
        ),
    ),
    60,
  ],
  [
    'a regular price above a current one',
    box(
      'product-prices',
      box('product-discount', '<span class="regular-price">60,00 €</span>') +
        box(
          'product-price has-discount',
          box(
            'current-price',
            '<span>45,00 €</span><span class="discount discount-amount">Économisez 15,00 €</span>',
          ),
        ),
    ),
    60,
  ],
  [
    'a price without tax and reward points below',
    '<ul><li><span style="text-decoration: line-through;">$60.00</span></li><li><h2>$45.00</h2></li><li>Ex Tax: $37.50</li><li>Price in reward points: 400</li><li>10 or more $40.00</li></ul>',
    37.5,
  ],
  [
    'prices without and with tax',
    box(
      'price-box',
      `<span class="price-excluding-tax"><span class="label">Excl. Tax:</span>${price('£37.50')}</span><span class="price-including-tax"><span class="label">Incl. Tax:</span>${price('£45.00')}</span>`,
    ),
    37.5,
  ],
  [
    'a net price first, each with its label after',
    box('price', '<b>£37.50</b> <small>ex VAT</small> <b>£45.00</b> <small>inc VAT</small>'),
    37.5,
  ],
  [
    'Turkish labels for the list, net, gross and transfer prices',
    box(
      'product-price-group',
      box('row', '<b>Fiyat</b><span>:</span><span>37,50 TL + KDV</span>') +
        box('row', '<b>KDV Dahil</b><span>:</span><span>45,00 TL</span>') +
        box('row', '<b>Havale</b><span>:</span><span>43,65 TL (%3,00 havale indirimi)</span>'),
    ),
    37.5,
  ],
  [
    'a Turkish market price and a reduced one',
    box('PiyasafiyatiContent', '<span class="spanFiyat">₺60,00</span><span>(KDV Dahil)</span>') +
      box('IndirimliFiyatContent', '<span class="spanFiyat">₺45,00</span><span>(KDV Dahil)</span>'),
    60,
  ],
  [
    'a Polish gross price, a net one and the lowest of 30 days',
    box(
      'price',
      '<span>Cena:</span><em class="main-price">45,00 zł</em><span>Cena regularna:</span><del>60,00 zł</del>',
    ) +
      box('price-netto', '<span>Cena netto:</span><em>36,59 zł</em>') +
      box('x', '<span>Najniższa cena z 30 dni przed obniżką:</span><b>42,00 zł</b>'),
    36.59,
  ],
  [
    'a German price with its content and unit price',
    box(
      'product--price',
      '<span class="price--content">45,00&nbsp;€ *</span><span class="price--line-through">60,00&nbsp;€ *</span><span>(25% gespart)</span>',
    ) +
      box('price--unit', '<span>Inhalt:</span> 1.5 Liter (30,00&nbsp;€ * / 1 Liter)') +
      '<p>inkl. MwSt. <a href="/versand">zzgl. Versandkosten</a></p>',
    60,
  ],
  [
    'a price followed by a note on delivery',
    '<p><b class="price">£45.00</b> <span>Delivery from £4.99</span></p>',
    45,
  ],
  [
    'a price followed by an offer of instalments',
    box('price', '<b>45,00 TL</b><span>Taksit seçenekleri</span>') + '<p>15,00 TL x 3</p>',
    15,
  ],
  [
    'a price after a note on free delivery',
    box('buy', '<span>Free delivery</span><b class="price">£45.00</b><span>Save £15.00</span>'),
    15,
  ],
  [
    'a price after a percentage saved',
    box('pricing', '<span>Save 25%</span><b>$45.00</b><span>Reg. $60.00</span>'),
    60,
  ],
  [
    'a Brazilian from-and-for price with instalments',
    box(
      'descricao-preco',
      '<em class="valor-de">De: <strong>R$ 60,00</strong></em><em class="valor-por">Por: <strong>R$ 45,00</strong></em><em>ou <b>3x</b> de <strong>R$ 15,00</strong></em><em>R$ 42,75 à vista no boleto</em>',
    ),
    60,
  ],
  [
    'a Russian old price and saving',
    box(
      'detail-price',
      box('price-old', '60 руб.') +
        box('price-current', '45 <span class="rub">руб.</span>') +
        box('economy', 'Экономия 15 руб.'),
    ),
    60,
  ],
  [
    'a sign drawn by an icon',
    box('price', '<span>45</span><i class="icon-rouble"></i><span class="unit">/шт</span>'),
    45,
  ],
  ['a sign drawn by an icon after a label', box('product-price', 'Цена: 45 <i class="icon-rouble"></i>'), 45],
  [
    'a reduction for one way of paying',
    box('prices', `${price('45,00 €')}<p>42,75 €</p><p>con 5% di sconto pagando con bonifico</p>`),
    45,
  ],
  ['a range with one sign', box('price', '45,00 – 60,00 zł'), 45],
  [
    'a table of labelled prices',
    '<table><tr><td>List Price:</td><td>$60.00</td></tr><tr><td>Our Price:</td><td>$45.00</td></tr><tr><td>You Save:</td><td>$15.00 (25%)</td></tr></table>',
    60,
  ],
  [
    'a regular and a sale price, told apart by words alone',
    '<p>Regular price: $60.00</p><p>Sale price: $45.00</p>',
    60,
  ],
  [
    'a price in points beside the price',
    box('price', '<b>45円</b><span>（税込）</span><span>4ポイント</span>'),
    45,
  ],
  [
    'a review count before the price',
    box('info', '<span>4.5</span><span>12</span><span class="price">45,00 €</span>'),
    45,
  ],
  [
    'a quantity after the price',
    box('info', '<span class="price">$45</span><span>10</span><span>in stock</span>'),
    45,
  ],
  [
    'a price in a wrapper named for a promotion',
    box('product-sale has-coupon free-shipping', price('$45.00') + '<i>new</i><i>hot</i><i>top</i>'),
    45,
  ],
  [
    'a price in a wrapper that says there is an old one',
    box('price has-old-price', '<span>45,00 €</span><del>60,00 €</del>'),
    60,
  ],
  [
    'a cheaper extra below the price',
    price('$45.00') + box('extra', `<label><input type="checkbox">2-year cover ${price('$15.00')}</label>`),
    45,
  ],
  ['a second currency beside the price', box('price', '<span>45,00 €</span> / <span>88,01 лв.</span>'), 45],
  [
    'a lower price with a store card',
    box('prices', `${price('$45.00')}<span class="price"><b>$40.50</b> with your Shop card</span>`),
    45,
  ],
  [
    'an unexplained lower price after the marked one',
    box('prices', `<span class="price price--main">$45.00</span>${price('$40.50')}`),
    45,
  ],
  ['a pack price with the price of each', box('price', '<b>$45.00</b><span>($15.00 each)</span>'), 45],
];

/** Each block without markup, with right markup and with misleading markup. */
export const LAYOUTS: Example[] = BLOCKS.flatMap(([name, block, marked]) =>
  alike(`${name},`, { price: '45' }, (head) => page(`<main>${TITLE}${block}${BUY}</main>`, head), [
    ['without markup', ''],
    ['with the price in markup', stating(45)],
    [`with ${marked} in markup`, stating(marked)],
  ]),
);
