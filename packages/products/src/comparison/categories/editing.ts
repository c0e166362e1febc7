// The operator's changes to the tree. Stores' paths go on leading to the changed categories.
import type { Db, Queryable } from '@mannerly/db';
import { InputError } from '@mannerly/platform';
import { bulkSize } from '../../storage/bulk.ts';
import { outdateProductsWith } from '../../storage/comparison/outdated.ts';
import { whileGrouping } from '../regroup.ts';
import { catchUpIndex } from '../search/indexing.ts';
import { MARKED, quoted } from '../search/marks.ts';
import { nameWordsOf } from './paths.ts';
import { lineagesOf } from './tree.ts';

/** The category that goes by this id now, with those above it. */
export async function existingCategory(tx: Queryable, id: number): Promise<{ id: number; above: number[] }> {
  const ids = (await lineagesOf(tx, [id]))(id).map((category) => category.id);
  if (ids.length === 0) throw new InputError(`There is no category ${id}.`);

  return { id: ids.at(-1)!, above: ids.slice(0, -1) };
}

async function placeOutside(tx: Queryable, placeId: number, id: number): Promise<number> {
  const place = await existingCategory(tx, placeId);
  if (place.id === id || place.above.includes(id))
    throw new InputError('A category cannot go into itself, or into one below it.');

  return place.id;
}

/** Makes a change, and starts indexing the category's products again. The scheduler does the rest. */
function change(
  db: Db,
  id: number,
  now: Date,
  work: (tx: Queryable, currentId: number) => Promise<unknown>,
): Promise<void> {
  return whileGrouping(db, async (tx) => {
    const current = await existingCategory(tx, id);

    await work(tx, current.id);
    await outdateProductsWith(tx, quoted(MARKED.category(current.id)));
    await catchUpIndex(tx, now, bulkSize(db));
  });
}

/** Renames it, or moves it under another. A null `parentId` is the top of the tree. */
export function editCategory(
  db: Db,
  id: number,
  { name, parentId }: { name?: string; parentId?: number | null },
  now: Date,
): Promise<void> {
  return change(db, id, now, async (tx, currentId) =>
    tx.prisma.category.update({
      where: { id: currentId },
      data: {
        name,
        nameWords: name && nameWordsOf(name),
        parentId: parentId && (await placeOutside(tx, parentId, currentId)),
      },
    }),
  );
}

/** Its children go with it, and join those of the same name. */
async function merge(tx: Queryable, id: number, into: number): Promise<void> {
  const { category } = tx.prisma;
  await category.updateMany({ where: { OR: [{ id }, { mergedInto: id }] }, data: { mergedInto: into } });

  for (const child of await category.findMany({ where: { parentId: id, mergedInto: null } })) {
    const twin = await category.findFirst({
      where: { parentId: into, nameWords: child.nameWords, mergedInto: null },
    });

    if (twin) await merge(tx, child.id, twin.id);
    else await category.update({ where: { id: child.id }, data: { parentId: into } });
  }
}

export function mergeCategories(db: Db, id: number, into: number, now: Date): Promise<void> {
  return change(db, id, now, async (tx, currentId) =>
    merge(tx, currentId, await placeOutside(tx, into, currentId)),
  );
}

/** Every path that a store has used, with the category to which it leads. */
export async function categoryPaths(db: Queryable) {
  const rows = await db.prisma.category.findMany({ orderBy: { path: 'asc' } });

  return rows.map(({ id, path, mergedInto }) => ({ id, path, categoryId: mergedInto ?? id }));
}

/** Leads one path to another category. Leading it to its own id makes it a category again. */
export function mapPath(db: Db, pathId: number, categoryId: number, now: Date): Promise<void> {
  return change(db, pathId, now, async (tx, currentId) => {
    const where = { id: pathId };

    if (categoryId === pathId) {
      const { parentId } = await tx.prisma.category.findUniqueOrThrow({ where });
      const parent = parentId && (await existingCategory(tx, parentId)).id;
      await tx.prisma.category.update({ where, data: { mergedInto: null, parentId: parent } });
    } else if (currentId === pathId) await merge(tx, pathId, await placeOutside(tx, categoryId, pathId));
    else
      await tx.prisma.category.update({
        where,
        data: { mergedInto: (await existingCategory(tx, categoryId)).id },
      });
  });
}
