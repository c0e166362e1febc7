import type { Offer } from './offer/index.ts';
import { type PageInput, readPage } from './read-page.ts';

/** Small pages for tests and examples. */

export const ADDRESS = 'https://shop.example/steel-kettle';
export const TITLE = '<h1>Steel Kettle</h1>';
export const BUY = '<button>Add to cart</button>';

export const page = (body: string, head = '') =>
  `<!doctype html><html><head><title>Steel Kettle | Shop</title>${head}</head><body>${body}</body></html>`;

export const box = (name: string, inner: string) => `<div class="${name}">${inner}</div>`;

export const jsonLd = (value: unknown) =>
  `<script type="application/ld+json">${JSON.stringify(value)}</script>`;

export const product = (offer: object, more: object = {}) => ({
  '@type': 'Product',
  name: 'Steel Kettle',
  offers: { '@type': 'Offer', availability: 'https://schema.org/InStock', ...offer },
  ...more,
});

export const cards = (count: number) =>
  Array.from(
    { length: count },
    (_, i) =>
      `<li class="tile"><a href="/mug-${i}"><img src="/${i}.jpg">Mug ${i}</a><span class="price">$${i + 5}.00</span>${BUY}</li>`,
  ).join('');

export const PRICE = box('price', '$45.00');

/** JSON-LD for a product that is in stock at this price. */
export const stating = (price: number | string) => jsonLd(product({ price }));

/** A page that ends in other products, as most do. */
export const shopPage = (body: string, head = '') => page(`${body}<ul>${cards(4)}</ul>`, head);

export const prose = (lines: number) => '<p>Brushed steel.</p>'.repeat(lines);

export const table = (rows: string[][]) =>
  `<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('')}</table>`;

export function offersIn(html: string, input: Partial<PageInput> = {}): Offer[] {
  const reading = readPage({ bytes: Buffer.from(html), url: ADDRESS, ...input });

  return reading.kind === 'product' ? reading.offers : [];
}
