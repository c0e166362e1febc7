import type { SearchAnswer } from '@mannerly/products';
import { Check, SlidersHorizontal, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { categoryPath } from '../addresses.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { AddressForm } from '../ui/address-form.tsx';
import { useCategory } from './categories.tsx';
import type { Choices, Listing } from './use-listing.ts';

interface Props {
  listing: Listing;
  results: SearchAnswer;
}

const FACETS = { category: 'categories', brand: 'brands', store: 'stores', currency: 'currencies' } as const;
const SHOWN_AT_FIRST = 8;

/** Past the most that are counted, a facet's count is an estimate, and is shown as one. */
function useFacetCount({ totalIsCapped }: SearchAnswer) {
  const { format } = useLanguage();

  return (count: number) =>
    totalIsCapped ? `~${format.number(Number(count.toPrecision(2)))}` : format.number(count);
}

function Option(props: { href: string; isOn: boolean; count?: string; children: ReactNode }) {
  return (
    <Link className="option" href={props.href} rel="nofollow" aria-current={props.isOn || undefined}>
      <i>{props.isOn && <Check />}</i>
      <span>{props.children}</span> {props.count && <small>{props.count}</small>}
    </Link>
  );
}

function Facet({ listing, results, name }: Props & { name: keyof typeof FACETS }) {
  const { t } = useLanguage();
  const countOf = useFacetCount(results);
  const values = results.facets[FACETS[name]];
  if (name in listing.fixed || values.length < (name === 'currency' ? 2 : 1)) return null;

  const options = values.map(({ value, name: label, count }) => {
    const isOn = listing.chosen[name] === value;

    return (
      <Option
        key={value}
        href={listing.addressWith({ [name]: isOn ? undefined : value })}
        isOn={isOn}
        count={countOf(count)}
      >
        {label}
      </Option>
    );
  });

  return (
    <section>
      <h2>{t.shop.filter[name]}</h2>
      {options.slice(0, SHOWN_AT_FIRST)}
      {options.length > SHOWN_AT_FIRST && (
        <details>
          <summary className="link">{t.state.more}</summary>
          {options.slice(SHOWN_AT_FIRST)}
        </details>
      )}
    </section>
  );
}

function PriceRange({ listing: { chosen }, results }: Props) {
  const { t } = useLanguage();
  const usual = useSite().data?.currency;
  const { currencies } = results.facets;
  const likeliest = currencies.find(({ value }) => value === usual) ?? currencies[0];
  // It goes into the address with the bounds, so that a further filter cannot change what they mean.
  const currency = chosen.currency ?? results.currency ?? likeliest?.value;
  const bounds = ['minPrice', 'maxPrice'] as const;

  return (
    <AddressForm key={`${chosen.minPrice} ${chosen.maxPrice}`} sets={[...bounds, 'page']}>
      <h2>
        {t.shop.filter.price} {currency && `(${currency})`}
      </h2>
      {!chosen.currency && currencies.length > 1 && (
        <input type="hidden" name="currency" value={currency ?? ''} />
      )}
      <div className="range">
        {bounds.map((name) => (
          <input
            key={name}
            name={name}
            aria-label={t.shop.filter[name]}
            placeholder={t.shop.filter[name]}
            // Whole numbers, since 1.000 is one in English and a thousand in Turkish.
            inputMode="numeric"
            pattern="[0-9]{1,12}"
            title={t.shop.filter.digits}
            defaultValue={chosen[name]}
          />
        ))}
        <button>{t.site.apply}</button>
      </div>
    </AddressForm>
  );
}

/** Folded away on a phone, and beside the results on a wider screen. */
export function Filters(props: Props) {
  const { filter } = useLanguage().t.shop;
  const { chosen, addressWith } = props.listing;

  return (
    <details className="filters">
      <summary className="button">
        <SlidersHorizontal /> {filter.title}
      </summary>
      <div className="card stack">
        <Option href={addressWith({ inStock: chosen.inStock ? undefined : 'true' })} isOn={!!chosen.inStock}>
          {filter.inStock}
        </Option>
        <Facet {...props} name="category" />
        <PriceRange {...props} />
        <Facet {...props} name="currency" />
        <Facet {...props} name="brand" />
        <Facet {...props} name="store" />
        <section>
          <h2>{filter.condition}</h2>
          {Object.entries(filter.conditions).map(([value, label]) => (
            <Option
              key={value}
              href={addressWith({ condition: chosen.condition === value ? undefined : value })}
              isOn={chosen.condition === value}
            >
              {label}
            </Option>
          ))}
        </section>
      </div>
    </details>
  );
}

/** On a category's page, those below it are pages too. They keep the visitor's filters. */
export function Subcategories({ listing, results }: Props) {
  const { t, format } = useLanguage();
  const countOf = useFacetCount(results);
  const children = useCategory(listing.fixed.category).data?.children ?? [];
  const isFiltered = Object.keys(listing.chosen).some((name) => name !== 'page' && name !== 'sort');
  // The tree's own counts are exact, and leave out no small category.
  const below = isFiltered
    ? results.facets.categories.map(({ value, name, count }) => ({ id: value, name, count: countOf(count) }))
    : children.map((child) => ({ ...child, count: format.number(child.count) }));
  if (!listing.fixed.category || below.length === 0) return null;

  return (
    <nav className="pills scrolling" aria-label={t.shop.categories}>
      {below.map((child) => (
        <Link key={child.id} href={listing.addressWith({}, categoryPath(child))}>
          {child.name} <small>{child.count}</small>
        </Link>
      ))}
    </nav>
  );
}

/** The filters in force, each a link that lifts it. */
export function ChosenFilters({ listing: { chosen, addressWith }, results: { facets, currency } }: Props) {
  const { t, format } = useLanguage();
  const { category, brand, store, minPrice, maxPrice, inStock } = chosen;
  const categoryName = useCategory(category).data?.name;
  const money = (amount: string) => format.money(amount, currency, { short: true });

  const labels: Choices = {
    category: category && (categoryName ?? t.shop.filter.category),
    brand: brand && (facets.brands.find(({ value }) => value === brand)?.name ?? brand),
    store: store && (facets.stores.find(({ value }) => value === store)?.name ?? store),
    currency: chosen.currency,
    minPrice: minPrice && `≥ ${money(minPrice)}`,
    maxPrice: maxPrice && `≤ ${money(maxPrice)}`,
    condition: chosen.condition && t.shop.filter.conditions[chosen.condition],
    inStock: inStock && t.shop.filter.inStock,
  };
  const inForce = Object.entries(labels).filter(([, label]) => label);

  return (
    inForce.length > 0 && (
      <p className="pills">
        {inForce.map(([name, label]) => (
          <Link key={name} className="on" rel="nofollow" href={addressWith({ [name]: undefined })}>
            <span className="unseen">{t.shop.filter.lift}</span> {label} <X />
          </Link>
        ))}
      </p>
    )
  );
}
