import type { SearchAnswer } from '@mannerly/products';
import { PackageSearch } from 'lucide-react';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { useTitle } from '../ui/text.tsx';
import { ProductCard } from './product-card.tsx';

export function SearchPage() {
  const { shop } = useLanguage().t;
  const [typed, setTyped] = useQueryValue('q');
  const q = typed.trim();
  const answer = usePages<SearchAnswer>(withQuery('/products', { q, limit: 20 }));
  useTitle(q || shop.title);

  return (
    <>
      <header className="hero">
        <h1>{shop.title}</h1>
        <p>{shop.lead}</p>
        <SearchBox name="q" label={shop.search} value={typed} onChange={setTyped} />
      </header>
      <Loaded answer={answer}>
        {(pages) => {
          const products = pages.flatMap((page) => page.products);
          if (products.length === 0) {
            return (
              <Empty
                icon={PackageSearch}
                title={q ? shop.none : shop.empty}
                text={q ? shop.noneText : shop.emptyText}
              />
            );
          }

          return (
            <section className="stack">
              <h2 aria-live="polite">{q ? shop.results(pages[0]?.correctedTo ?? q) : shop.popular}</h2>
              <ul className="products">
                {products.map((product) => (
                  <ProductCard key={product.id} product={product} />
                ))}
              </ul>
            </section>
          );
        }}
      </Loaded>
    </>
  );
}
