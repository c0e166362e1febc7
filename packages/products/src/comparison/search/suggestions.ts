import type { Queryable } from '@mannerly/db';
import type { Suggestions } from '../answers.ts';
import { nameWordsOf } from '../categories/paths.ts';
import type { Viewer } from '../shown-offers.ts';
import { searchProducts } from './search.ts';

/** For a query that is still being typed. */
export async function suggest(db: Queryable, typed: string, viewer: Viewer): Promise<Suggestions> {
  // One letter begins too many words to tell anything.
  const q = typed.replace(/(?:^|\s)\p{L}$/u, '');
  const starts = nameWordsOf(q).match(/ \S+/g);
  if (!starts) return { products: [], categories: [] };

  const [{ products }, categories] = await Promise.all([
    searchProducts(db, { q, limit: 6, offset: 0 }, viewer),
    db.prisma.category.findMany({
      where: {
        mergedInto: null,
        productCount: { gt: 0 },
        AND: starts.map((contains) => ({ nameWords: { contains } })),
      },
      select: { id: true, name: true },
      orderBy: [{ productCount: 'desc' }, { id: 'asc' }],
      take: 3,
    }),
  ]);

  return { products: products.map(({ id, name, image }) => ({ id, name, image })), categories };
}
