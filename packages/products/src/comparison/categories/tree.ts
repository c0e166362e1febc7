import type { Queryable } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import type { Category, CategoryAnswer } from '../answers.ts';

/** A category and those above it, from the top of the tree down. */
export type Lineage = { id: number; name: string }[];

const FULLEST_FIRST = [{ productCount: 'desc' as const }, { nameWords: 'asc' as const }];

/** The id that a category goes by now, which is another if it was merged. */
export async function currentCategoryId(db: Queryable, id: number): Promise<number> {
  return (await db.prisma.category.findUnique({ where: { id } }))?.mergedInto ?? id;
}

/** Loads these categories and all above them. Gives a function for the lineage of any of them. */
export async function lineagesOf(db: Queryable, ids: number[]): Promise<(id: number | null) => Lineage> {
  const rows = new Map<number, { name: string; parentId: number | null; mergedInto: number | null }>();

  for (let wanted = ids; wanted.length > 0;) {
    const found = await db.prisma.category.findMany({
      where: { id: { in: [...new Set(wanted)] } },
      select: { id: true, name: true, parentId: true, mergedInto: true },
    });
    for (const row of found) rows.set(row.id, row);
    wanted = found.flatMap((row) => row.mergedInto ?? row.parentId ?? []).filter((id) => !rows.has(id));
  }

  return function lineageOf(id): Lineage {
    const row = id === null ? undefined : rows.get(id);
    if (!row) return [];

    return row.mergedInto
      ? lineageOf(row.mergedInto)
      : [...lineageOf(row.parentId), { id: id!, name: row.name }];
  };
}

/**
 * The fullest first. Without `withEmpty`, only those that hold a public product. With `most`, only so many: the top of
 * the tree, since none is fuller than the one above it.
 */
export async function categoryTree(db: Queryable, withEmpty: boolean, most?: number): Promise<Category[]> {
  const rows = await db.prisma.category.findMany({
    where: withEmpty ? {} : { OR: [{ productCount: { gt: 0 } }, { mergedInto: { not: null } }] },
    select: { id: true, name: true, parentId: true, mergedInto: true, productCount: true },
    orderBy: FULLEST_FIRST,
    take: most,
  });
  const merged = groupBy(rows, (row) => row.mergedInto);
  const children = groupBy(merged.get(null) ?? [], (row) => row.parentId);

  const below = (parentId: number | null): Category[] =>
    (children.get(parentId) ?? []).map(({ id, name, productCount }) => ({
      id,
      name,
      count: productCount,
      formerIds: merged.get(id)?.map((row) => row.id) ?? [],
      children: below(id),
    }));

  return below(null);
}

/** The categories straight below one that hold a public product. */
async function childrenOf(db: Queryable, parentId: number) {
  const rows = await db.prisma.category.findMany({
    where: { parentId, mergedInto: null, productCount: { gt: 0 } },
    select: { id: true, name: true, productCount: true },
    orderBy: FULLEST_FIRST,
  });

  return rows.map(({ id, name, productCount }) => ({ id, name, count: productCount }));
}

/** A merged category is answered as the one that it joined. Null if it holds no public product. */
export async function categoryAnswer(db: Queryable, askedId: number): Promise<CategoryAnswer | null> {
  const above = (await lineagesOf(db, [askedId]))(askedId);
  const category = above.pop();
  const isPublic =
    category && (await db.prisma.category.count({ where: { id: category.id, productCount: { gt: 0 } } })) > 0;

  return isPublic ? { ...category, above, children: await childrenOf(db, category.id) } : null;
}
