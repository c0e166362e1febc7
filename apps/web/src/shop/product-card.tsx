import type { ProductSummary } from '@mannerly/products';
import { Package } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { productPath } from '../addresses.ts';
import { withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { Licence, webAddress } from '../ui/text.tsx';
import { Condition } from './offers.tsx';

/** In characters. */
const LONG_PRICE = 13;

export function Picture({ image, isMain }: { image: string | null; isMain?: boolean }) {
  const [broken, setBroken] = useState<string>();
  const source = webAddress(image);

  return (
    <div className="picture">
      {source && source !== broken ? (
        <img
          src={source}
          alt=""
          loading={isMain ? 'eager' : 'lazy'}
          referrerPolicy="no-referrer"
          onError={() => setBroken(source)}
        />
      ) : (
        <Package />
      )}
    </div>
  );
}

function ProductCard({
  product,
  currency,
}: {
  product: ProductSummary;
  currency: string | null | undefined;
}) {
  const { t, format } = useLanguage();
  const usual = useSite().data?.currency;
  const priceIn = (wanted: string | null | undefined) =>
    product.best.find((each) => each.currency === wanted);
  const opening = priceIn(usual) ?? product.best[0];
  const best = priceIn(currency ?? product.drop?.currency) ?? opening;
  const drop = product.drop?.currency === best?.currency ? product.drop : null;
  const price = best ? format.money(best.price, best.currency) : t.shop.noPrice;
  // The product's page opens in the currency that the card showed.
  const href = withQuery(productPath(product), { currency: best === opening ? null : best?.currency });

  return (
    <li className="card product-card">
      <Picture image={product.image} />
      {drop && <span className="drop">−{format.percent(drop.share)}</span>}
      <h3>
        <Link className="covering" href={href}>
          {product.name}
        </Link>
      </h3>
      <div>
        <p className={price.length > LONG_PRICE ? 'price long' : 'price'}>{price}</p>
        {drop && <p className="details fine">{t.shop.droppedFrom(format.money(drop.from, drop.currency))}</p>}
        {best && <Condition of={best} />}
        <p className="details">
          <span>{t.shop.stores(product.storeCount)}</span>
          {best && (
            <span>
              {best.availability === 'out_of_stock' ? t.shop.availability.out_of_stock : best.store}
            </span>
          )}
        </p>
        {best?.licence && (
          <p className="details fine">
            <Licence licence={best.licence} />
          </p>
        )}
      </div>
    </li>
  );
}

export function ProductCards({
  products,
  currency,
}: {
  products: ProductSummary[];
  currency?: string | null;
}) {
  return (
    <ul className="products">
      {products.map((product) => (
        <ProductCard key={product.id} product={product} currency={currency} />
      ))}
    </ul>
  );
}
