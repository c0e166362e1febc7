import { BUY, PRICE, TITLE, box, page, prose, shopPage, table } from '../sample-pages.ts';
import { type Example, alike } from './example.ts';

/** The shelf price among other amounts, on pages without markup. */
export const AMOUNTS: Example[] = [
  ...alike('the price is found beside', { price: '45' }, (markup) => page(TITLE + markup + BUY), [
    ['a price before tax in unknown words', '<p class="price"><b>45,00 €</b><i>36,89 € ilma maksuta</i></p>'],
    [
      'a price before tax, under one that is misnamed',
      '<ul class="price"><li class="price-old">45.00€</li><li>Ex Tax: <span>41.10€</span></li></ul>',
    ],
    [
      'an old price, a price before tax and quantity breaks',
      '<ul><li><span style="text-decoration: line-through;">$60.00</span></li><li><h2>$45.00</h2></li><li>Ex Tax: $37.50</li><li>10 or more $40.00</li></ul>',
    ],
    [
      'a label and no currency',
      '<table><tr><td>Weight:</td><td>12</td></tr><tr><td>Price:</td><td>45.00</td></tr></table>',
    ],
    [
      'an old price named as the standard one',
      '<div class="product-price"><span class="price-standard">$60.00</span><span class="price-sales">$45.00</span></div>',
    ],
    [
      'a regular price beside a discounted one',
      '<div class="product-prices"><div class="product-discount"><span class="regular-price">60,00 €</span></div><div class="current-price"><span>45,00 €</span><span class="discount discount-amount">Économisez 15,00 €</span></div></div>',
    ],
    [
      'a saving in words',
      '<h2 id="productPrices"><span class="normalprice">$60.00</span> <span class="productSpecialPrice">$45.00</span><span class="productPriceDiscount">Save: 25% off</span></h2>',
    ],
    ['an old and a new price in one text', '<p class="price">Was $60.00 Now $45.00</p>'],
    ['a price with tax in brackets', '<p class="price">£37.50 (£45.00 inc VAT)</p>'],
    [
      'a price labelled with tax after one with no label',
      '<div><p class="price">£37.50</p><p>£45.00 incl. VAT</p></div>',
    ],
    ['a price with tax in Japanese', '<p class="price">41円 (税込 45円)</p>'],
    [
      'an advertisement after the buy box',
      `<div><p>Price: $45.00</p>${BUY}</div><p>Free returns</p><p>Two years of warranty</p><p>Gift wrap</p><b class="amount">$29.00</b>`,
    ],
    ['instalments', '<div class="price"><p>3 cuotas sin interés de <b>$15,00</b></p><p>$45,00</p></div>'],
    ['instalments in unknown words', '<div class="price"><p>$45.00</p><p>3 × <b>$15.00</b></p></div>'],
    [
      'a saving in unknown words',
      '<div class="price"><del>80,00 €</del><b>45,00 €</b><span>Säästät</span><b>35,00 €</b></div>',
    ],
    ['a unit price', '<div class="price"><b>45,00 €</b><span>(22,50 € / 1 Stück)</span></div>'],
    [
      'a price for a larger quantity',
      '<div class="price"><p>$45.00</p><p>Buy 5 for <b>$40.00</b> each</p></div>',
    ],
    ['a surcharge for an option', '<select><option>Large (+$5.00)</option></select><b>$45.00</b>'],
    ['a range', '<p class="price"><span>$45.00</span> – <span>$60.00</span></p>'],
    ['a sign drawn as an icon', '<p class="price"><i class="fa fa-inr"></i> 45/-</p>'],
    [
      'other sellers',
      '<b>$45.00</b><div><div class="box-title">Other sellers</div><p class="price">$41.00</p><p class="price">$42.00</p></div>',
    ],
    [
      'a category that is named like a suggestion',
      `<div class="product product_cat-accessories"><p>Steel</p>${PRICE}</div>`,
    ],
  ]),

  ...alike(
    'the price is read from a buy box with',
    { price: '45' },
    (markup) => shopPage(TITLE + markup + BUY),
    [
      ['a sign at the end of its label', '<b>Our Price: $60.00</b><b>Sale Price: $<span>45.00</span></b>'],
      ['a spacer after the sign', '<p><b>R$</b><b>&nbsp;</b><b>45</b><b>,</b><b>00</b></p>'],
      [
        'a special price and a sale on top',
        box('special-price', '$50.00') + box('sale-price', 'Sale: $45.00'),
      ],
      ['a price named as not discounted', box('price-not-discounted', '60,00 TL') + box('price', '45,00 TL')],
      ['a saving after its percentage', box('price', 'Jetzt nur 45,00 EUR<br>Sie sparen 25% / 15,00 EUR')],
      ['a saving with no label', '<p><span>£45.00</span> <span>£60.00</span> <span>£15.00</span></p>'],
      ['a saving in unknown words', box('price', '<i>Sparaðu</i><b>15,00 €</b><s>60,00 €</s><b>45,00 €</b>')],
      ['a lower price in unknown words', box('prices', '<b>$45.00</b><i>Notað frá</i><b>$30.00</b>')],
      ['a price per unknown unit', box('price', '<b>45,00 €</b><b>15,00 €/kk</b>')],
      [
        'a quantity break before the price',
        `<ul><li>Buy 5 for <b class="price">$40.00</b> each</li></ul>${PRICE}`,
      ],
      [
        'a scale of prices',
        `<table>${[45, 42, 39].map((n) => `<tr><td>${n},00 €</td></tr>`).join('')}</table>`,
      ],
      [
        'labels after the amounts',
        '<p><b>$40.00</b><i>Member price</i></p><p><b>$45.00</b><i>Others</i></p>',
      ],
      ['a starting price and no other', box('price', 'As low as $45.00')],
      ['a net price in another currency', '<p>4,85 USD + KDV</p><p>KDV Dahil: 45,00 TL</p>'],
      ['a model’s name that reads like a price', `<p>AMD 3600</p>${prose(6)}<b>$45.00</b>`],
      ['a weight in a box named for the price', `${box('price-box', '1.25 kg')}<b>45,00 €</b>`],
      [
        'a choice of one purchase or a subscription',
        box('subscription-plan', 'One-time purchase <b>$45.00</b>') +
          box('subscription-plan', 'Subscribe <b>$36.00</b>'),
      ],
      ['a price per portion first', `<p>From <b>$2.50</b> per meal</p>${PRICE}`],
      ['a used one', `<p>Used for <b class="price">$30.00</b></p>${PRICE}`],
      ['a trade price', '<p>Retail price: <b>$45.00</b></p><p>Wholesale price: <b>$30.00</b></p>'],
      ['a net price with "price" after "net"', '<p>Bruttó ár: 45 Ft</p><p>Nettó ár: 35 Ft</p>'],
      ['a rating in a box named for the price', `${box('price-rating', '4.5')}<b>$45.00</b>`],
      ['a price by weight and no other', box('price', '45,00 € / kg')],
      ['free delivery after the price', box('price', '<b>45,00 TL</b><span>Kargo Bedava</span>')],
      ['a box that a plug-in has named', box('product-addons', `${PRICE}<p>Engraving</p>`)],
      ['a capitalised sign', '<p>45,- Kč</p>'],
      ['a dash for the cents and no sign', '<p>45,-</p>'],
      ['an unknown currency', box('price', '45,00 KM')],
      ['Arabic digits', box('price', '٤٥ ر.س')],
      ['full-width digits', '<p>価格：４５円</p>'],
      ['a price in an attribute only', '<div class="price" data-price="45.00"></div>'],
      ['a price in the order form only', '<form><input type="hidden" name="amount" value="45.00"></form>'],
    ],
  ),

  ...alike('the price is read from a page with', { price: '45' }, (markup) => shopPage(markup), [
    [
      'the shop’s name as its h1',
      `<h1><a href="/">Shop</a></h1>${prose(4000)}<h2>Steel Kettle</h2>${PRICE}${BUY}`,
    ],
    ['no button and no class names', `${TITLE}${prose(1)}<b>£45.00</b><p>Call us to order.</p>`],
    [
      'a picture for a button',
      `${TITLE}${prose(60)}<b>Price: $45.00</b><input type="image" src="addtocart.gif">`,
    ],
    ['reviews that can be sorted', `${TITLE}<p>$45.00</p>${BUY}<span>Sort by</span>`],
    [
      'a special offer in a side column',
      `<div><a href="/pan"><img src="p.jpg"></a><a href="/pan">Pan</a><b class="price">$30.00</b></div>${TITLE}${prose(20)}<b>$45.00</b>${BUY}`,
    ],
  ]),

  ...alike(
    'the price is read',
    { price: '45', listPrice: null, availability: 'in_stock' },
    (markup) => shopPage(markup),
    [
      ['in a box that is named like a card', `${TITLE}${box('product-card__price', '$45.00')}${BUY}`],
      [
        'in a part that React streams',
        `<div hidden id="S:1a">${TITLE}</div><div hidden id="S:2">${PRICE}${BUY}</div>`,
      ],
      ['before a list price whose label follows it', `${TITLE}${PRICE}<p><b>$44.00</b> RRP</p>${BUY}`],
      [
        'of the smaller of two quantities',
        `${TITLE}${table([
          ['Bis 9', '45,00 €'],
          ['Ab 10', '36,00 €'],
        ])}${BUY}`,
      ],
      [
        'of the first of many sizes, each with its button',
        TITLE + table([45, 55, 65, 75, 85, 95].map((n, i) => [`${i + 1} l`, box('price', `$${n}.00`), BUY])),
      ],
    ],
  ),
];
