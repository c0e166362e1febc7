import type { Suggestions } from '@mannerly/products';
import { LayoutGrid, Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { categoryPath, productPath } from '../addresses.ts';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { AddressForm } from '../ui/address-form.tsx';
import { Picture } from './product-card.tsx';

const TYPING_PAUSE_MS = 150;
const SHORTEST_QUERY = 2;

function Suggested({ typed }: { typed: string }) {
  const { t } = useLanguage();
  const [q, setQuery] = useState('');
  const path = q.length < SHORTEST_QUERY ? null : withQuery('/products/suggestions', { q });
  const { data, error } = useApi<Suggestions>(path, 0, { keepPreviousData: true });

  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), TYPING_PAUSE_MS);

    return () => clearTimeout(timer);
  }, [typed]);

  if (!path || !data || error || data.categories.length + data.products.length === 0) return null;

  return (
    // Safari gives a pressed link no focus, so the list would close before the click.
    <ul
      className="suggestions card"
      aria-label={t.shop.suggestions}
      onMouseDown={(event) => event.preventDefault()}
    >
      {data.categories.map((category) => (
        <li key={`category ${category.id}`}>
          <Link href={categoryPath(category)}>
            <LayoutGrid /> <b>{category.name}</b>
          </Link>
        </li>
      ))}
      {data.products.map((product) => (
        <li key={product.id}>
          <Link href={productPath(product)}>
            <Picture image={product.image} /> <span>{product.name}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** The arrow keys move between the box and its suggestions, and Escape closes them. */
export function ProductSearch({ query = '' }: { query?: string }) {
  const { shop } = useLanguage().t;
  const [typed, setTyped] = useState<string | null>(null);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[type=search], a')];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];

    if (by) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target as HTMLElement) + by) % stops.length)?.focus();
    } else if (event.key === 'Escape' && stops.length > 1) {
      event.preventDefault();
      stops[0]?.focus();
      setTyped(null);
    }
  }

  return (
    <AddressForm className="product-search" role="search" action="/search" sets={['q']} onKeyDown={onKeyDown}>
      <input
        type="search"
        name="q"
        aria-label={shop.search}
        placeholder={shop.search}
        maxLength={200}
        autoComplete="off"
        defaultValue={query}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {typed && <Suggested typed={typed} />}
      <button className="primary" aria-label={shop.find}>
        <Search />
      </button>
    </AddressForm>
  );
}
