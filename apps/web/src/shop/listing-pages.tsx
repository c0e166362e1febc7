import type { CategoryAnswer, SearchAnswer, StoreAnswer } from '@mannerly/products';
import { Link, useParams } from 'wouter';
import { brandPath, categoryPath, storePath } from '../addresses.ts';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { useCanonicalPath } from '../ui/canonical.ts';
import { Loaded, NotFound } from '../ui/states.tsx';
import { Licence, PageHead } from '../ui/text.tsx';
import { categoryCrumbs } from './breadcrumbs.tsx';
import { useCategories, useCategory } from './categories.tsx';
import { Results } from './results.tsx';
import { useListing } from './use-listing.ts';

/** The router has undone every escape but those of the characters that divide an address. */
function useNameInPath(): string {
  return (useParams().name ?? '').replaceAll(/%[2-4][0-9A-F]/gi, decodeURIComponent);
}

export function SearchPage() {
  const { shop } = useLanguage().t;
  const listing = useListing({});
  const { q } = listing.chosen;
  const title = q ? shop.results(listing.answer.data?.correctedTo ?? q) : shop.all;

  return <Results listing={listing} title={title} path={withQuery('/search', { q })} />;
}

function CategoryResults({ category }: { category: CategoryAnswer }) {
  const listing = useListing({ category: String(category.id) });
  const path = categoryPath(category);
  useCanonicalPath(path, `/categories/${category.id}`);

  return (
    <Results listing={listing} title={category.name} path={path} above={categoryCrumbs(category.above)} />
  );
}

export function CategoryPage() {
  return (
    <Loaded answer={useCategory(useParams().id)}>
      {(category) => <CategoryResults category={category} />}
    </Loaded>
  );
}

export function CategoriesPage() {
  const { t, format } = useLanguage();

  return (
    <>
      <PageHead title={t.shop.categories} lead={t.shop.lead} />
      <Loaded answer={useCategories()}>
        {({ categories }) => (
          <div className="category-index">
            {categories.map((category) => (
              <section key={category.id} className="card">
                <h2>
                  <Link href={categoryPath(category)}>{category.name}</Link>
                </h2>
                {category.children.map((child) => (
                  <Link key={child.id} className="option" href={categoryPath(child)}>
                    <span>{child.name}</span> <small>{format.number(child.count)}</small>
                  </Link>
                ))}
              </section>
            ))}
          </div>
        )}
      </Loaded>
    </>
  );
}

export function BrandPage() {
  const brand = useNameInPath();
  const listing = useListing({ brand });

  // A brand exists, and is spelt, as its products say, whatever filters are set.
  return (
    <Loaded answer={useApi<SearchAnswer>(withQuery('/products', { brand, limit: 1 }))}>
      {({ products: [product] }) =>
        product?.brand ? (
          <Results listing={listing} title={product.brand} path={brandPath(product.brand)} />
        ) : (
          <NotFound />
        )
      }
    </Loaded>
  );
}

export function StorePage() {
  const store = useNameInPath();
  const listing = useListing({ store });

  return (
    <Loaded answer={useApi<StoreAnswer>(storePath(store))}>
      {({ name, url, licence }) => (
        <Results
          listing={listing}
          title={name}
          path={storePath(store)}
          lead={
            <p className="details">
              <span>{new URL(url).host}</span>
              <Licence licence={licence} />
            </p>
          }
        />
      )}
    </Loaded>
  );
}
