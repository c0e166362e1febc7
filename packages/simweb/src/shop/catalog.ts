import { escapeMarkup } from '../site/markup.ts';
import type { Resource } from '../site/resource.ts';
import { imagePath } from './pages.ts';
import type { Shop } from './shop.ts';

/** What a shop sells just now, as a Google Merchant feed. */
export function catalogOf(
  { url, products }: Pick<Shop, 'url' | 'products'>,
  { barcodes = true, currency = 'EUR' } = {},
): Resource {
  const items = products.map((product) => {
    const fields = Object.entries({
      id: product.sku,
      title: product.name,
      link: url + product.path,
      image_link: url + imagePath(product),
      price: `${product.price} ${currency}`,
      ...(!product.stockUnstated && { availability: product.inStock ? 'in_stock' : 'out_of_stock' }),
      ...(product.condition && { condition: product.condition }),
      ...(product.category && { product_type: product.category }),
      brand: product.brand,
      gtin: barcodes ? product.gtin : '',
    });

    return `<item>${fields.map(([name, value]) => `<g:${name}>${escapeMarkup(value)}</g:${name}>`).join('')}</item>\n`;
  });

  return {
    type: 'application/xml',
    body: `<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0"><channel>\n${items.join('')}</channel></rss>\n`,
  };
}
