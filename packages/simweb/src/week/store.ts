import { HOUR } from '../judge/terms.ts';
import type { Listing, Price } from '../readers/truth.ts';
import { catalogOf } from '../shop/catalog.ts';
import { productPage } from '../shop/pages.ts';
import type { ShopProduct } from '../shop/products.ts';
import { urlset } from '../shop/sitemaps.ts';
import { type Content, startSite } from '../site/site.ts';
import type { Setting } from './episodes.ts';

const CATALOG_PATH = '/catalog.xml';
const SITEMAP_PATH = '/sitemap.xml';

/** A store is read every three hours, or a crawled one's followed pages are. One more is to spare. */
export const SHOWN_WITHIN = 4 * HOUR;

/** How a store's answers go wrong for a while. Each address gives its wrong answer once. */
export interface Glitch {
  what: string;
  priceFactor?: number;
  currency?: string;
  /** What is left of the sitemap or the catalog. */
  listed?: (products: ShopProduct[]) => ShopProduct[];
  /** The sitemap's addresses lead here. */
  origin?: string;
}

export type Store = Awaited<ReturnType<typeof startStore>>;

export const times = (price: string | number, factor: number) => (Number(price) * factor).toFixed(2);

/** A shop that is crawled or gives a catalog. It notes in the truth what it really asks. */
export async function startStore(
  setting: Setting,
  options: { source: string; crawled: boolean; products: ShopProduct[] },
) {
  const { now, truth } = setting;
  const { source, crawled, products } = options;
  const withdrawn = new Set<ShopProduct>();
  let trouble: { glitch: Glitch; spentOn: Set<string> } | null = null;

  const listings = products.map(({ name, price, condition }): Listing => {
    const from = now().getTime();

    return { source, name, used: condition === 'used', prices: [{ from, shownBy: from, amount: price }] };
  });
  truth.listings.push(...listings);

  function glitchAt(path: string): Partial<Glitch> {
    if (!trouble || trouble.spentOn.has(path)) return {};

    const { glitch, spentOn } = trouble;
    if (crawled && Boolean(glitch.listed) !== (path === SITEMAP_PATH)) return {};

    if (spentOn.size === 0) truth.sweeps.push({ source, at: now().getTime(), what: glitch.what });
    spentOn.add(path);

    return glitch;
  }

  /** The store as one answer shows it. */
  function seenAt(url: URL) {
    const glitch = glitchAt(url.pathname);
    const { priceFactor = 1, currency = 'EUR', origin = url.origin, listed = (all) => all } = glitch;
    const priced = (product: ShopProduct) => ({ ...product, price: times(product.price, priceFactor) });

    return {
      name: source,
      currency,
      origin,
      priced,
      onSale: listed(products.filter((each) => !withdrawn.has(each))),
    };
  }

  function pageOf(product: ShopProduct): Content {
    return (url) => {
      const shop = seenAt(url);

      return productPage(shop, { ...shop.priced(product), path: url.pathname });
    };
  }

  const site = await startSite({ now });

  if (crawled) {
    for (const product of products) site.set(product.path, pageOf(product));
    site.set(SITEMAP_PATH, (url) => {
      const { origin, onSale } = seenAt(url);

      return urlset([`${origin}/`, ...onSale.map(({ path }) => origin + path)]);
    });
  } else {
    site.set(CATALOG_PATH, (url) => {
      const { origin, onSale, priced, currency } = seenAt(url);

      return catalogOf({ url: origin, products: onSale.map(priced) }, { currency });
    });
  }

  /** Notes in the truth what a shopper would find from now on. */
  function note(index: number, price: Partial<Price> & Pick<Price, 'amount'>, withinMs = SHOWN_WITHIN): void {
    const from = now().getTime();

    listings[index]!.prices.push({ from, shownBy: from + withinMs, ...price });
  }

  return {
    ...setting,
    ...options,
    site,
    catalogUrl: site.url + CATALOG_PATH,
    pageOf,
    note,

    /** Really changes a price. Null withdraws the offer. */
    reprice(index: number, price: Parameters<typeof note>[1], withinMs?: number): void {
      const product = products[index]!;

      if (price.amount === null) withdrawn.add(product);
      else {
        withdrawn.delete(product);
        Object.assign(product, { price: price.amount, modifiedAt: now() });
      }
      note(index, price, withinMs);
    },

    /** Null ends it. */
    glitch(glitch: Glitch | null): void {
      trouble = glitch && { glitch, spentOn: new Set() };
    },
  };
}
