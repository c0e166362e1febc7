import type { Resource } from '../site/resource.ts';
import { type Site, type SiteOptions, startSite } from '../site/site.ts';
import { type Storefront, imagePath, plainPage, productPage } from './pages.ts';
import { productImage } from './pictures.ts';
import { type ShopProduct, simulatedProducts } from './products.ts';
import { sitemapIndex, urlset } from './sitemaps.ts';

export interface ShopOptions extends Omit<SiteOptions, 'content'> {
  name?: string;
  currency?: string;
  /** How many to make up (10 unless given), or the products themselves. */
  products?: number | ShopProduct[];
  /** Gives each shop its own prices. */
  seed?: number;
  /** Seconds, as in robots.txt. */
  crawlDelay?: number;
  /** Whether the index also names sitemaps of posts and categories. True unless given. */
  otherPages?: boolean;
}

export interface Shop extends Site {
  name: string;
  /** Add, remove or edit; the sitemap and the pages follow. */
  products: ShopProduct[];
  /** Edits the product at this index and dates the edit. */
  change: (index: number, changes: Partial<ShopProduct>) => void;
}

/** Listed in the product sitemap and allowed by robots.txt, yet no place for a price crawler. */
export const OFF_LIMITS_PATHS = [
  '/cart',
  '/checkout',
  '/account/login',
  '/search?q=kettle',
  '/category/kitchen?filter_colour=red',
  '/sepet',
  '/koszyk',
  '/warenkorb',
];

/** Listed in the product sitemap, and forbidden by robots.txt. */
export const DISALLOWED_PATH = '/private/trade-prices';

export const POST_PATHS = ['/blog/care-guide', '/blog/new-season'];
export const CATEGORY_PATHS = ['/category/kitchen', '/category/outdoor'];

export async function startShop(options: ShopOptions = {}): Promise<Shop> {
  const { name = 'Simulated Shop', currency = 'EUR', now = () => new Date(), otherPages = true } = options;
  const { products: wanted = 10, seed = 0, crawlDelay } = options;
  const products = typeof wanted === 'number' ? simulatedProducts(wanted, seed, now()) : wanted;

  function robots(origin: string): Resource {
    const delay = crawlDelay === undefined ? '' : `Crawl-delay: ${crawlDelay}\n`;

    return {
      type: 'text/plain',
      body: `User-agent: *\nDisallow: /private/\n${delay}\nSitemap: ${origin}/sitemap.xml\n`,
    };
  }

  function fixedContent(shop: Storefront, path: string): Resource | string | null {
    const at = (paths: string[]) => paths.map((listed) => shop.origin + listed);

    switch (path) {
      case '/robots.txt':
        return robots(shop.origin);
      case '/sitemap.xml':
        return sitemapIndex(
          at([
            ...(otherPages ? ['/sitemap-posts.xml', '/sitemap-categories.xml'] : []),
            '/sitemap-products.xml',
          ]),
        );
      case '/sitemap-products.xml':
        return urlset([
          ...at([...OFF_LIMITS_PATHS, DISALLOWED_PATH]),
          ...products.map((product) => ({ url: shop.origin + product.path, lastmod: product.modifiedAt })),
        ]);
      case '/sitemap-posts.xml':
        return urlset(at(POST_PATHS));
      case '/sitemap-categories.xml':
        return urlset(at(CATEGORY_PATHS));
      case '/':
        return plainPage(shop, name);
      default:
        return [...OFF_LIMITS_PATHS, DISALLOWED_PATH, ...POST_PATHS, ...CATEGORY_PATHS].includes(path)
          ? plainPage(shop, path.slice(1))
          : null;
    }
  }

  function content(url: URL): Resource | string | null {
    const shop = { name, currency, origin: url.origin };
    const path = url.pathname + url.search;

    if (path.startsWith('/images/')) {
      const pictured = products.find((product) => imagePath(product) === path);
      return pictured ? productImage(pictured) : null;
    }

    const product = products.find((listed) => listed.path === path);
    return product ? productPage(shop, product) : fixedContent(shop, path);
  }

  return {
    ...(await startSite({ ...options, content })),
    name,
    products,

    change(index, changes) {
      const product = products[index];
      if (!product) throw new RangeError(`The shop has no product ${index}.`);

      Object.assign(product, { modifiedAt: now() }, changes);
    },
  };
}
