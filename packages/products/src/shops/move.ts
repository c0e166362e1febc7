import type { Queryable } from '@mannerly/db';
import { hostOf, readOwnerRequests } from '@mannerly/fetcher';
import { type Source, releaseHeld } from '@mannerly/polling';
import { moveToHost } from '../storage/new-host.ts';
import type { StoreEntry } from './entry.ts';

/** What the shop's owner asked of us at the old host holds at the new one too. */
async function keepOwnerRequests(tx: Queryable, from: string, host: string): Promise<void> {
  const [old, present] = [await readOwnerRequests(tx, from), await readOwnerRequests(tx, host)];
  if (!old.stopped && old.delayMs === 0 && old.excluded.length === 0) return;

  const asked = {
    stopped: old.stopped || present.stopped,
    delayMs: Math.max(old.delayMs, present.delayMs),
    excluded: [...new Set([...old.excluded, ...present.excluded])].toSorted(),
  };
  await tx.prisma.host.upsert({ where: { host }, create: { host, ...asked }, update: asked });
}

/** A store whose address has been given another host carries on there, with its offers and their history. */
export async function followMove(tx: Queryable, source: Source<StoreEntry>, previous: StoreEntry, now: Date) {
  const from = hostOf(previous.url);
  if (from === source.host) return;

  await keepOwnerRequests(tx, from, source.host);
  await moveToHost(tx, source.id, new URL(source.config.url).origin, source.host);

  // The move explains why its pages were gone.
  await releaseHeld(tx, source, 'gone', 'accepted', now);
  await tx.prisma.store.updateMany({
    where: { sourceId: source.id },
    data: { tallies: {}, failuresInARow: 0, unreadInARow: 0 },
  });
}
