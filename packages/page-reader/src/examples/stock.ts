import { BUY, PRICE, TITLE, box, prose, shopPage, stating, table } from '../sample-pages.ts';
import { type Example, alike } from './example.ts';

const DEAD = '<button disabled>Add to cart</button>';

/** Pages that are sold out, and pages that only seem so. */
export const STOCK: Example[] = [
  ...alike(
    'markup that says in stock is overruled by',
    { availability: 'out_of_stock' },
    (markup) => shopPage(TITLE + PRICE + markup, stating(45)),
    [
      [
        'a notice with advice after it',
        '<p>This item is no longer available. See what else our store has in your size.</p>',
      ],
      ['the value of a button', '<input type="submit" class="add-to-cart" value="Sold out" disabled>'],
      ['a notice, with a button far below', `<p>Agotado</p>${prose(70)}${BUY}`],
      ['an ended sale', '<p>Cette vente est terminée.</p>'],
      ['a picture', '<img src="/s.gif" alt="Sold out">'],
      ['a bare word', '<p class="status">SOLD</p>'],
      ['a count of none', `<p class="stock">0 in stock</p>`],
      ['a label and a no', `<dl><dt>In stock:</dt><dd>No</dd></dl>`],
      ['a labelled status beside a live button', `<ul><li>Availability: Out Of Stock</li></ul>${BUY}`],
      [
        'a label, then a status, beside a live button',
        `<ul><li><b>Availability:</b> <span>Out Of Stock</span></li><li>Brand: Boil</li><li>Steel</li><li>Qty</li></ul>${BUY}`,
      ],
      ['an order online', '<p>Out of stock online</p><p>Available in 3 stores</p>'],

      ['an offer to write, in place of the button', '<button>Notify when available</button>'],
      [
        'a buy box after a long description',
        `${'<p>This kettle boils a litre of water in three minutes, and keeps it warm for an hour.</p>'.repeat(1500)}<button disabled>Sold out</button>`,
      ],
      ['a count of none', '<p>Current Stock: <b>0</b></p>'],
      ['a labelled "none"', `<p>Dostępność: <b>Brak</b></p>${BUY}`],
      ['a denial', '<p>There are not enough products in stock</p>'],
      [
        'a button hidden by a class',
        `<p>Dieser Artikel ist nicht mehr auf Lager</p>${box('unvisible', BUY)}`,
      ],
      ['advice after a dash', '<p>Out of stock - email me when it is back</p>'],
      [
        'a live payment button',
        '<button disabled>Sold out</button><button class="payment-button">Buy now</button>',
      ],
      ['a link on how to buy', `${box('note', 'Нет в наличии')}<a href="#how">Как купить</a>`],
      ['a link to the basket', `${box('note', 'Sold out')}<a class="btn-cart" href="/cart">Cart</a>`],
      ['a wish list button', `${box('note', 'Sold out')}<a class="add-to-cart wishlist" href="#">Save</a>`],

      '<p>Tükendi</p>',
      '<p>Produkt niedostępny</p>',
      '<button disabled>Sold out</button>',
      '<button>Tükendi</button>',
      '<button class="add-to-cart" disabled>Ausverkauft</button>',
      `<p class="stock-status">TÜKENDİ</p>${BUY}`,
      `<p>Produkt niedostępny</p>${BUY}`,
      '<p>Out of stock</p><button disabled>Add to cart</button>',
    ],
  ),

  ...alike(
    'a product without markup is sold out if',
    { availability: 'out_of_stock' },
    (markup) => shopPage(markup),
    [
      ['its box is named so', box('product outofstock', TITLE + PRICE)],
      ['its title says so', `<h1>Steel Kettle - SOLD OUT</h1>${PRICE}`],
      ['a notice is all that comes before other products', `${TITLE}<p>Derzeit nicht verfügbar.</p>`],
    ],
  ),

  ...alike(
    'sold out is read, and the price kept, from',
    { price: '45', availability: 'out_of_stock' },
    (markup) => shopPage(TITLE + markup),
    [
      [
        'a status in unknown words, coloured as bad news',
        `${PRICE}<p id="availability"><b class="label-danger">Nebėra</b></p>`,
      ],
      [
        'an icon beside the shop’s own words',
        `${PRICE}${DEAD}<p id="availability"><i class="product-unavailable">x</i>In May</p>`,
      ],
      ['a class on the price', `${box('price price--sold-out', '$45.00')}${DEAD}`],
      [
        'a list with no size left',
        `${PRICE}<select><option>S - Sold out</option><option>M - Sold out</option></select>${DEAD}`,
      ],
      [
        'a button far below the price',
        `${PRICE}${'<p>Brushed steel.</p>'.repeat(100)}<button>Sold out</button>`,
      ],
      ['words with another between them', `${PRICE}<p>Not currently available</p>`],
      ['one word about an auction', `${PRICE}<p>Ended</p>`],
      ['a label that has no field', `${PRICE}<label>Out of stock</label>`],
      ['the value of a button', `${PRICE}<input type="submit" value="Unavailable" disabled>`],
      ['state alone', `${PRICE}<script>state = {"name":"Steel Kettle","price":45,"inStock":false}</script>`],
    ],
  ),

  ...alike(
    'a page with a buy button is not sold out by',
    { availability: 'in_stock' },
    (markup) => shopPage(TITLE + PRICE + markup + BUY, stating(45)),
    [
      ['a count of sales', '<p><b>120</b> <span>sold</span></p>'],
      ['a warning', '<p class="stock">Almost sold out!</p>'],
      ['a condition', '<p class="stock">We will call you if this is out of stock.</p>'],

      '<span class="badge price__badge-sold-out">Sold out</span>',
      '<select><option>S - Sold out</option></select>',
      '<ul class="sizes"><li>S <i>Tükendi</i></li></ul>',
      '<p hidden>Out of stock</p>',
      '<p>Pickup currently unavailable</p>',
      '<p>Tükeniyor!</p>',
      '<div class="related"><b>Mug</b><p>Sold out</p></div>',
    ],
  ),

  ...alike(
    'a page is not sold out by',
    { availability: 'in_stock' },
    (markup) => shopPage(TITLE + PRICE + markup, stating(45)),
    [
      [
        'a badge, and an order form in unknown words',
        `${box('badge', 'Sold out')}<form action="/cart/add"><button name="add">Kaupa</button></form>`,
      ],
      ['a message hidden by a class', `${box('stock no-display', 'Out of stock')}${BUY}`],
      ['a message that a script shows', `<p class="stock" v-if="gone">Out of stock</p>${BUY}`],
      ['a list of sizes', '<p><b>S</b><i>Sold out</i></p><p><b>M</b></p>'],
      ['the stock of a branch', `${BUY}${box('stock', '<h4>Leeds branch</h4><i>Out of stock</i>')}`],
      ['a key to symbols', box('key', '<i>In stock</i><i>Out of stock</i>')],
      ['a service that is not available', box('note', 'Engraving not available')],
      ['a place where it is not available', box('note', 'No disponible para Canarias')],
      ['a sale that lasts until it is sold out', box('note', '售完為止')],

      [
        'one part of a set',
        `${table([
          ['Kettle', '$45.00'],
          ['Lid', `$9.00${box('stock', 'Out of stock')}`],
        ])}${BUY}`,
      ],
      ['one size', `<select><option>S - Sold out</option><option>M</option></select>${DEAD}`],
      ['a button that waits for a choice', '<button disabled>Unavailable</button>'],
    ],
  ),
];
