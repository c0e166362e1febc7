import type { SearchAnswer } from '@mannerly/products';
import { ChevronLeft, ChevronRight, PackageSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { AddressForm } from '../ui/address-form.tsx';
import { Empty, Loaded, NotFound } from '../ui/states.tsx';
import { usePageFacts } from '../ui/text.tsx';
import { Breadcrumbs, type Crumb, breadcrumbList } from './breadcrumbs.tsx';
import { ChosenFilters, Filters, Subcategories } from './filters.tsx';
import { ProductCards } from './product-card.tsx';
import { type Listing, PAGE_SIZE } from './use-listing.ts';

interface Props {
  listing: Listing;
  title: string;
  /** The canonical address of its first page. */
  path: string;
  /** The pages between the front page and this one. */
  above?: Crumb[];
  lead?: ReactNode;
}

const PAGES_EITHER_SIDE = 2;

function Sorting({ value = '' }: { value?: string }) {
  const { t } = useLanguage();

  return (
    <AddressForm className="sorting" sets={['sort', 'page']}>
      <select
        name="sort"
        aria-label={t.shop.sort}
        value={value}
        onChange={(event) => event.target.form?.requestSubmit()}
      >
        {Object.entries(t.shop.sorts).map(([sort, label]) => (
          <option key={sort} value={sort === 'relevance' ? '' : sort}>
            {label}
          </option>
        ))}
      </select>
      <button className="without-script">{t.site.apply}</button>
    </AddressForm>
  );
}

function Pager({ listing: { page, addressWith }, results }: { listing: Listing; results: SearchAnswer }) {
  const { shop } = useLanguage().t;
  const hasNext = results.nextOffset !== null;
  const last = hasNext ? Math.max(page + 1, Math.ceil(results.total / PAGE_SIZE)) : page;
  const near = Array.from({ length: 2 * PAGES_EITHER_SIDE + 1 }, (_, at) => page - PAGES_EITHER_SIDE + at);
  const to = (number: number) => addressWith({ page: number > 1 ? String(number) : undefined });

  return (
    last > 1 && (
      <nav className="pager" aria-label={shop.pages}>
        {page > 1 && (
          <Link className="button" rel="prev" aria-label={shop.previous} href={to(page - 1)}>
            <ChevronLeft />
          </Link>
        )}
        {near
          .filter((number) => number >= 1 && number <= last)
          .map((number) => (
            <Link
              key={number}
              className={number === page ? 'button primary' : 'button quiet'}
              aria-current={number === page ? 'page' : undefined}
              href={to(number)}
            >
              {number}
            </Link>
          ))}
        {hasNext && (
          <Link className="button" rel="next" aria-label={shop.next} href={to(page + 1)}>
            <ChevronRight />
          </Link>
        )}
      </nav>
    )
  );
}

/** A list of products with its filters, sorting and pages, all of which are kept in the address. */
export function Results({ listing, title, path, above = [], lead }: Props) {
  const { t, format } = useLanguage();
  const { answer, chosen, fixed, page } = listing;
  const comparesPrices =
    chosen.currency ?? chosen.minPrice ?? chosen.maxPrice ?? chosen.sort?.endsWith('price');
  const crumbs = [{ name: t.nav.prices, path: '/' }, ...above];

  usePageFacts({
    title: page > 1 ? `${title} (${page})` : title,
    description: t.shop.aboutList(title),
    path: withQuery(path, { page: page > 1 ? page : null }),
    // Searches and filters make endless near copies of the pages that are worth finding.
    isUnlisted: Object.keys(fixed).length === 0 || Object.keys(chosen).some((name) => name !== 'page'),
    things: (absolute) => [
      { '@type': 'CollectionPage', name: title, url: absolute(path) },
      breadcrumbList([...crumbs, { name: title, path }], absolute),
    ],
  });

  if (page > 1 && answer.data?.products.length === 0) return <NotFound />;

  return (
    <>
      <header className="listing-head">
        <Breadcrumbs crumbs={crumbs} />
        <h1>{title}</h1>
        {lead}
      </header>
      <Loaded answer={answer}>
        {(results) => (
          <>
            <Subcategories {...{ listing, results }} />
            <div className="listing">
              <Filters {...{ listing, results }} />
              <Sorting value={chosen.sort} />
              <h2 className="count">
                {results.totalIsCapped
                  ? t.shop.manyProducts(format.number(results.total))
                  : t.shop.products(results.total)}
              </h2>
              <div className="stack found">
                <ChosenFilters {...{ listing, results }} />
                {results.products.length > 0 ? (
                  <ProductCards
                    products={results.products}
                    currency={comparesPrices ? results.currency : null}
                  />
                ) : (
                  <Empty icon={PackageSearch} title={t.shop.none} text={t.shop.noneText} />
                )}
                <Pager {...{ listing, results }} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
