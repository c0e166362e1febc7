import type { SearchAnswer } from '@mannerly/products';
import { ChevronRight, PackageSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { usePageFacts } from '../ui/text.tsx';
import { CategoryTiles, useCategories } from './categories.tsx';
import { ProductCards } from './product-card.tsx';
import { ProductSearch } from './product-search.tsx';

const MOST_CATEGORIES = 9;
/** Enough for those at the top, and for the fullest below them. */
const CATEGORIES_READ = 150;
const SHELF_SIZE = 10;

function Shelf(props: { title: string; lead?: string; all: string; children: ReactNode }) {
  const { shop } = useLanguage().t;

  return (
    <section className="stack shelf">
      <header className="row">
        <div className="grow">
          <h2>{props.title}</h2>
          {props.lead && <p className="details">{props.lead}</p>}
        </div>
        <Link className="link" href={props.all}>
          {shop.seeAll} <span className="unseen">{props.title}</span> <ChevronRight />
        </Link>
      </header>
      {props.children}
    </section>
  );
}

export function HomePage() {
  const { shop } = useLanguage().t;
  const categories = useCategories(CATEGORIES_READ).data?.categories ?? [];
  const byDrop = useApi<SearchAnswer>(`/products?sort=drop&limit=${SHELF_SIZE}`).data?.products ?? [];
  const drops = byDrop.filter(({ drop }) => drop);
  const popular = useApi<SearchAnswer>(`/products?limit=${SHELF_SIZE}`);
  usePageFacts({ title: shop.title, description: shop.lead });

  return (
    <>
      <header className="hero">
        <h1>{shop.title}</h1>
        <p>{shop.lead}</p>
        <ProductSearch />
      </header>
      {categories.length > 0 && (
        <Shelf title={shop.categories} all="/categories">
          <CategoryTiles categories={categories.slice(0, MOST_CATEGORIES)} />
        </Shelf>
      )}
      {drops.length > 0 && (
        <Shelf title={shop.drops} lead={shop.dropsLead} all="/search?sort=drop">
          <ProductCards products={drops} />
        </Shelf>
      )}
      <Loaded answer={popular}>
        {({ products }) =>
          products.length > 0 ? (
            <Shelf title={shop.popular} all="/search">
              <ProductCards products={products} />
            </Shelf>
          ) : (
            <Empty icon={PackageSearch} title={shop.empty} text={shop.emptyText} />
          )
        }
      </Loaded>
    </>
  );
}
