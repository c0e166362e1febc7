import type { ProductSummary } from '@mannerly/products';
import { Package } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { productPath } from '../addresses.ts';
import { useLanguage } from '../language/language.tsx';
import { Licence, webAddress } from '../ui/text.tsx';
import { Condition } from './offers.tsx';

export function Picture({ image }: { image: string | null }) {
  const [broken, setBroken] = useState<string>();
  const source = webAddress(image);

  return (
    <div className="picture">
      {source && source !== broken ? (
        <img
          src={source}
          alt=""
          loading="lazy"
          referrerPolicy="no-referrer"
          onError={() => setBroken(source)}
        />
      ) : (
        <Package />
      )}
    </div>
  );
}

export function ProductCard({ product }: { product: ProductSummary }) {
  const { t, format } = useLanguage();
  const [best] = product.best;

  return (
    <li className="card product-card">
      <Picture image={product.image} />
      <h3>
        <Link className="covering" href={productPath(product)}>
          {product.name}
        </Link>
      </h3>
      <div>
        <p className="price">{best ? format.money(best.price, best.currency) : t.shop.noPrice}</p>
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
