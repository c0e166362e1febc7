import type { ProductSummary, SearchAnswer } from '@mannerly/products';
import { LayoutGrid, MousePointerClick, PackageSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Picture } from '../shop/product-card.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { NearMatches } from './near-matches.tsx';

interface FinderProps {
  limit: number;
  except?: number;
  action?: (product: ProductSummary) => ReactNode;
}

export function ProductFinder({ limit, except, action }: FinderProps) {
  const { t, format } = useLanguage();
  const [q, setQuery] = useQueryValue('q');
  const answer = usePages<SearchAnswer>(withQuery('/products', { q, limit }));

  return (
    <>
      <SearchBox label={t.shop.search} value={q} onChange={setQuery} />
      <Loaded answer={answer}>
        {(pages) => {
          const products = pages.flatMap((page) => page.products).filter((product) => product.id !== except);
          if (products.length === 0)
            return <Empty icon={PackageSearch} title={q ? t.shop.none : t.shop.empty} />;

          return (
            <ul className="card list">
              {products.map((product) => (
                <li key={product.id} className="row">
                  <Picture image={product.image} />
                  <div className="grow">
                    <h3>
                      <Link href={`/admin/products/${product.id}`}>{product.name}</Link>
                    </h3>
                    <p className="details">
                      <span>{t.shop.stores(product.storeCount)}</span>
                      {product.best[0] && (
                        <span>{format.money(product.best[0].price, product.best[0].currency)}</span>
                      )}
                      {product.gtin && <span>{product.gtin}</span>}
                    </p>
                  </div>
                  {action?.(product)}
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </>
  );
}

export function ProductsPage() {
  return (
    <>
      <PageHead
        title="Products"
        lead="Open a product to edit it, hide an offer, strike a wrong price, split off offers that do not belong to it, or merge it with its twin."
      >
        <Link className="button" href="/admin/categories">
          <LayoutGrid /> Categories
        </Link>
        <Link className="button" href="/admin/clicks">
          <MousePointerClick /> Clicks
        </Link>
      </PageHead>
      <NearMatches />
      <ProductFinder limit={20} />
    </>
  );
}
