import type { Queryable } from '@mannerly/db';
import type { History } from '../prediction/history.ts';
import { pack, unpack } from './packed.ts';

export interface SlotHistory {
  slot: number;
  history: History;
}

export async function loadHistory(db: Queryable, feedId: number, slot: number): Promise<SlotHistory> {
  const stored = await db.prisma.travelHistory.findUnique({ where: { feedId_slot: { feedId, slot } } });

  return { slot, history: stored ? unpack(stored.legs) : [] };
}

export async function saveHistory(tx: Queryable, feedId: number, { slot, history }: SlotHistory) {
  const legs = pack(history);

  await tx.prisma.travelHistory.upsert({
    where: { feedId_slot: { feedId, slot } },
    create: { feedId, slot, legs },
    update: { legs },
    select: { slot: true },
  });
}
