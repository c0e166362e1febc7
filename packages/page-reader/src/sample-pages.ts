import type { Offer } from './offer/index.ts';
import { type PageInput, readPage } from './read-page.ts';

/** Small pages for this folder's tests. */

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

export function offersIn(html: string, input: Partial<PageInput> = {}): Offer[] {
  const reading = readPage({ bytes: Buffer.from(html), url: ADDRESS, ...input });

  return reading.kind === 'product' ? reading.offers : [];
}
