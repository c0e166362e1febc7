import { Link } from 'wouter';
import { categoryPath } from '../addresses.ts';
import { useLanguage } from '../language/language.tsx';

export interface Crumb {
  name: string;
  path: string;
}

export function breadcrumbList(crumbs: Crumb[], absolute: (path: string) => string) {
  return {
    '@type': 'BreadcrumbList',
    itemListElement: crumbs.map(({ name, path }, index) => ({
      '@type': 'ListItem',
      position: index + 1,
      name,
      item: absolute(path),
    })),
  };
}

/** The pages above this one, the front page first. */
export function Breadcrumbs({ crumbs }: { crumbs: Crumb[] }) {
  return (
    <nav className="breadcrumbs" aria-label={useLanguage().t.site.trail}>
      <ol>
        {crumbs.map(({ name, path }) => (
          <li key={path}>
            <Link href={path}>{name}</Link>
          </li>
        ))}
      </ol>
    </nav>
  );
}

export function categoryCrumbs(categories: { id: number; name: string }[]): Crumb[] {
  return categories.map((category) => ({ name: category.name, path: categoryPath(category) }));
}
