import type { Queryable } from '@mannerly/db';
import { isListed, shownOffers } from './shown-offers.ts';
import { descriptionOf } from './summary.ts';

const IDS_AT_ONCE = 1000;

export async function lastProductId(db: Queryable): Promise<number> {
  return Number((await db.prisma.product.aggregate({ _max: { id: true } }))._max.id ?? 0);
}

/** The products that have a listed public offer, with ids from `from` up to but not including `to`, in batches. */
export async function* publicProducts(
  db: Queryable,
  { from, to }: { from: number; to: number },
  now: Date,
): AsyncIterable<{ id: number; name: string }[]> {
  for (let first = from; first < to; first += IDS_AT_ONCE) {
    const ids = Array.from({ length: Math.min(IDS_AT_ONCE, to - first) }, (_, at) => first + at);
    const products = await shownOffers(db, ids, { now, admin: false });
    const batch = ids.flatMap((id) =>
      products.get(id)?.some(isListed) ? { id, name: descriptionOf(products.get(id)!).name } : [],
    );

    if (batch.length > 0) yield batch;
  }
}
