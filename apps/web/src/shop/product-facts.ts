import type { Availability, ComparedOffer, ProductAnswer } from '@mannerly/products';
import { productPath } from '../addresses.ts';
import type { PageFacts } from '../api/served.ts';
import type { Wording } from '../language/language.tsx';
import { webAddress } from '../ui/text.tsx';
import { type Crumb, breadcrumbList } from './breadcrumbs.tsx';

const AVAILABILITY: Record<Availability, string | undefined> = {
  in_stock: 'https://schema.org/InStock',
  out_of_stock: 'https://schema.org/OutOfStock',
  preorder: 'https://schema.org/PreOrder',
  unknown: undefined,
};

const CONDITION: Record<string, string> = {
  used: 'https://schema.org/UsedCondition',
  refurbished: 'https://schema.org/RefurbishedCondition',
};

/** Its lowest price is the page's best price, so cheaper offers that are sold out or unusual are left out. */
function aggregateOffer(best: ProductAnswer['best'][number], offers: ComparedOffer[]) {
  const counted = offers.filter(
    ({ price, currency, stale, excluded }) =>
      currency === best.currency && !stale && !excluded && Number(price) >= Number(best.price),
  );

  return {
    '@type': 'AggregateOffer',
    priceCurrency: best.currency,
    lowPrice: best.price,
    highPrice: counted.toSorted((a, b) => Number(b.price) - Number(a.price))[0]?.price,
    offerCount: counted.length,
    availability: AVAILABILITY[best.availability],
    itemCondition: CONDITION[best.condition ?? 'new'],
  };
}

export function productFacts(
  product: ProductAnswer,
  currency: string | undefined,
  above: Crumb[],
  { t, format }: Wording,
): PageFacts {
  const { name, brand, gtin, offers, storeCount } = product;
  const best = product.best.find((each) => each.currency === currency);
  const [path, image] = [productPath(product), webAddress(product.image)];

  return {
    title: name,
    description: best
      ? t.shop.aboutProduct(name, format.money(best.price, best.currency), t.shop.stores(storeCount))
      : `${name}. ${t.shop.noPrice}.`,
    path,
    image,
    things: (absolute) => [
      {
        '@type': 'Product',
        name,
        url: absolute(path),
        image,
        gtin: gtin ?? undefined,
        brand: brand ? { '@type': 'Brand', name: brand } : undefined,
        offers: best && aggregateOffer(best, offers),
      },
      breadcrumbList([...above, { name, path }], absolute),
    ],
  };
}
