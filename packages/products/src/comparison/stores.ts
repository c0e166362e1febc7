import type { Queryable } from '@mannerly/db';
import { findSource, stoppedSourceIds } from '@mannerly/polling';
import type { StoreAnswer } from './answers.ts';
import type { Viewer } from './shown-offers.ts';
import type { StoreTerms } from './store-terms.ts';

/** Null if there is no such store, or the viewer may not see its offers. */
export async function storeAnswer(db: Queryable, id: string, { admin }: Viewer): Promise<StoreAnswer | null> {
  const [source, stopped] = await Promise.all([findSource<{ url: string }>(db, id), stoppedSourceIds(db)]);
  if (source?.kind !== 'store' || stopped.includes(id) || (source.restricted && !admin)) return null;

  // The entry's address may hold a key.
  return { id, name: source.name, url: new URL(source.config.url).origin, licence: source.licence };
}

export async function termsOfStores(
  db: Queryable,
  offers: { source: string }[],
): Promise<Map<string, StoreTerms>> {
  const sources = await db.prisma.source.findMany({
    where: { id: { in: [...new Set(offers.map((offer) => offer.source))] } },
    select: { id: true, config: true },
  });

  return new Map(sources.map(({ id, config }) => [id, config as StoreTerms]));
}
