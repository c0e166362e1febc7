import type { Queryable } from '@mannerly/db';
import { hash } from '../matching/keys.ts';
import { folded } from '../matching/words.ts';
import type { ProductAnswer } from './answers.ts';
import { type Viewer, shownOffers } from './shown-offers.ts';
import { descriptionOf } from './summary.ts';
import { familyOf, readTitle } from './titles.ts';

const MOST_VARIANTS = 30;

type Described = Pick<ProductAnswer, 'id' | 'name' | 'brand'>;

const familyOfProduct = ({ name, brand }: Described) => familyOf(readTitle(name, brand));
/** A number stays with the unit after it. */
const piecesOf = (name: string): string[] => name.match(/\d\S* \p{L}{1,4}(?!\S)|\S+/gu) ?? [];

/** The product's other sizes and colours, each labelled with the words that not all of them have. */
export async function variantsOf(
  db: Queryable,
  product: Described,
  viewer: Viewer,
): Promise<ProductAnswer['variants']> {
  const family = familyOfProduct(product);
  if (family === null) return [];

  const rows = await db.prisma.productSearch.findMany({
    where: {
      family: hash(family),
      productId: { not: product.id },
      audience: { in: ['all', viewer.admin ? 'admin' : 'public'] },
    },
    select: { productId: true },
    orderBy: { productId: 'asc' },
    take: MOST_VARIANTS,
  });
  if (rows.length === 0) return [];

  const offers = await shownOffers(
    db,
    rows.map((row) => Number(row.productId)),
    viewer,
  );
  const others = [...offers.values()].map(descriptionOf).filter((other) => familyOfProduct(other) === family);
  const titles = [product, ...others].map(({ name }) => new Set(piecesOf(folded(name))));
  const tells = (piece: string) => !titles.every((pieces) => pieces.has(folded(piece)));

  return others
    .map(({ id, name }) => ({ id, name, label: piecesOf(name).filter(tells).join(' ') || name }))
    .sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
}
