import type { Category } from '@mannerly/products';
import { Link } from 'wouter';
import { categoryPath } from '../addresses.ts';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';

const MOST_CHILDREN = 3;

export function useCategories(isWanted = true) {
  return useApi<{ categories: Category[] }>(isWanted ? '/categories' : null);
}

/** The category and those above it, the root first. Empty if there is none by this id. */
export function trailTo(id: string, among: Category[]): Category[] {
  for (const category of among) {
    if ([category.id, ...category.formerIds].some((each) => String(each) === id)) return [category];

    const below = trailTo(id, category.children);
    if (below.length > 0) return [category, ...below];
  }

  return [];
}

export function CategoryTiles({ categories }: { categories: Category[] }) {
  const { shop } = useLanguage().t;

  return (
    <ul className="categories">
      {categories.map((category) => (
        <li key={category.id} className="card">
          <i aria-hidden>{/./u.exec(category.name)?.[0]}</i>
          <div>
            <h3>
              <Link className="covering" href={categoryPath(category)}>
                {category.name}
              </Link>
            </h3>
            <p className="details fine">{shop.products(category.count)}</p>
            <p className="details below">
              {category.children.slice(0, MOST_CHILDREN).map((child) => (
                <span key={child.id}>
                  <Link href={categoryPath(child)}>{child.name}</Link>
                </span>
              ))}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
