import { escapeMarkup } from '../site/markup.ts';
import type { Resource } from '../site/resource.ts';
import type { ShopProduct } from './products.ts';

export interface Storefront {
  name: string;
  currency: string;
  origin: string;
}

export function plainPage(shop: Storefront, title: string, content = '', head = ''): string {
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${escapeMarkup(`${title} | ${shop.name}`)}</title>${head}</head>
<body>
<nav><a href="/">${escapeMarkup(shop.name)}</a> <a href="/unlisted-offer">Offer of the day</a> <a href="/cart">Cart</a></nav>
<main><h1>${escapeMarkup(title)}</h1>${content}</main>
<footer>A simulated shop. Nothing here is for sale.</footer>
</body>
</html>`;
}

export function imagePath(product: ShopProduct): string {
  return `/images/${product.sku}.svg`;
}

/** Its review is there to be left behind: it is the personal data that no bot may keep. */
export const REVIEW = { author: 'simulated-reviewer-4711', text: 'Simulated review text.' };

export function productPage(shop: Storefront, product: ShopProduct): Resource {
  const { name, sku, gtin, price, inStock } = product;
  const markup = {
    '@context': 'https://schema.org',
    '@type': 'Product',
    name,
    sku,
    gtin13: gtin,
    brand: { '@type': 'Brand', name: product.brand },
    image: shop.origin + imagePath(product),
    review: {
      '@type': 'Review',
      author: { '@type': 'Person', name: REVIEW.author },
      reviewBody: REVIEW.text,
    },
    offers: {
      '@type': 'Offer',
      url: shop.origin + product.path,
      price,
      priceCurrency: shop.currency,
      availability: `https://schema.org/${inStock ? 'InStock' : 'OutOfStock'}`,
    },
  };
  const content = `
<img src="${imagePath(product)}" alt="" width="240" height="240">
<p class="price">${price} ${shop.currency}</p>
${inStock ? '<form method="post" action="/cart"><button>Add to cart</button></form>' : '<p class="stock">Out of stock</p>'}
<section class="reviews"><p>${REVIEW.text} <cite>${REVIEW.author}</cite></p></section>`;
  const head = `<script type="application/ld+json">${JSON.stringify(markup).replaceAll('<', '\\u003c')}</script>`;

  return {
    body: plainPage(shop, name, content, head),
    modifiedAt: product.modifiedAt,
    headers: { 'set-cookie': 'visitor=1; Path=/' },
  };
}
