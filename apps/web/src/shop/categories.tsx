import type { Category, CategoryAnswer } from '@mannerly/products';
import { Link } from 'wouter';
import { categoryPath } from '../addresses.ts';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';

const MOST_CHILDREN = 3;

/** The tree, or only its fullest categories. */
export function useCategories(limit?: number) {
  return useApi<{ categories: Category[] }>(withQuery('/categories', { limit }));
}

export function useCategory(id: string | undefined) {
  return useApi<CategoryAnswer>(id ? `/categories/${encodeURIComponent(id)}` : null);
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
