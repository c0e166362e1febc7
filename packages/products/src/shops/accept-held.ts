import type { Queryable } from '@mannerly/db';
import type { HeldChange, Source } from '@mannerly/polling';
import { withdrawUnlisted } from '../catalog/settle.ts';
import { believeDroppedPages } from '../crawl/dropped-pages.ts';
import { newTally, storedTallies } from '../crawl/tallies.ts';
import { believeHeld } from '../offers/held-offers.ts';
import type { Sweep } from '../offers/sweeps.ts';
import { withdrawPages } from '../storage/offers.ts';
import type { StoreEntry } from './entry.ts';

export async function acceptHeld(
  tx: Queryable,
  source: Source<StoreEntry>,
  held: HeldChange,
  now: Date,
): Promise<void> {
  const sourceId = source.id;
  const sweep = held.aspect as Sweep;

  if (sweep === 'unlisted') {
    if (source.config.catalog) await withdrawUnlisted(tx, sourceId, held.seenAt, now);
    else await believeDroppedPages(tx, source, now);

    return;
  }

  if (sweep === 'gone') {
    const pages = await tx.prisma.page.findMany({
      where: { sourceId, outcome: 'gone' },
      select: { id: true },
    });
    const ids = pages.map(({ id }) => Number(id));
    await withdrawPages(tx, ids, now);
  } else await believeHeld(tx, sourceId, {}, ({ doubt }) => doubt === sweep, now);

  // The pages that have not been read yet will show it too.
  const tallies = { ...(await storedTallies(tx, sourceId)), [sweep]: newTally('believed', now) };
  await tx.prisma.store.update({ where: { sourceId }, data: { tallies } });
}
