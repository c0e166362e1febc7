import { type Queryable, lock } from '@mannerly/db';
import type { ShownOffer } from '../shown-offers.ts';
import { levelsOf, nameWordsOf, pathOf } from './paths.ts';
import { type Lineage, lineagesOf } from './tree.ts';

/** A new path grows under wherever its beginning now leads, and joins a category of the same name there. */
async function categoryAt(tx: Queryable, levels: string[]): Promise<number> {
  const [path, name] = [pathOf(levels), levels.at(-1)!];
  const known = await tx.prisma.category.findUnique({ where: { path } });
  if (known) return known.mergedInto ?? known.id;

  const parentId = levels.length > 1 ? await categoryAt(tx, levels.slice(0, -1)) : null;
  const nameWords = nameWordsOf(name);
  const twin = await tx.prisma.category.findFirst({ where: { parentId, nameWords, mergedInto: null } });
  const { id } = await tx.prisma.category.create({
    data: { path, name, nameWords, parentId, mergedInto: twin?.id },
  });

  return twin?.id ?? id;
}

/** Gives each product's lineage: the operator's choice, or else its offers' deepest path, which is added if it is new. */
export async function fileInCategories(tx: Queryable, products: ShownOffer[][]): Promise<Lineage[]> {
  const written = new Set(products.flat().map((offer) => offer.category));
  const levels = new Map([...written].map((category) => [category, levelsOf(category ?? '')]));

  // Breadcrumbs often end with the product itself.
  const levelsOfOffer = ({ category, name }: ShownOffer) =>
    levels.get(category)!.filter((level) => level !== name);
  const deepest = products.map((offers) =>
    offers.map(levelsOfOffer).reduce((a, b) => (b.length > a.length ? b : a)),
  );
  const paths = deepest.map(pathOf);

  const wanted = [...new Set(paths)].filter(Boolean);
  const known =
    wanted.length > 0
      ? await tx.prisma.category.findMany({
          where: { path: { in: wanted } },
          select: { id: true, path: true },
        })
      : [];
  const idOfPath = new Map(known.map(({ path, id }) => [path, id]));

  if (known.length < wanted.length) await lock(tx, 'new categories');
  for (const [at, path] of paths.entries())
    if (path && !idOfPath.has(path)) idOfPath.set(path, await categoryAt(tx, deepest[at]!));

  const ids = products.map(([offer], at) => offer!.editedCategoryId ?? idOfPath.get(paths[at]!) ?? null);

  return ids.map(
    await lineagesOf(
      tx,
      ids.filter((id) => id !== null),
    ),
  );
}
