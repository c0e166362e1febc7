import type { Queryable } from '@mannerly/db';
import type { Sweep } from '../offers/sweeps.ts';

export type PageSweep = Exclude<Sweep, 'unlisted'>;

/** What the pages read `since` a doubtful change was first seen have shown. It is stored as JSON. */
export type Tally = {
  state: 'waiting' | 'held' | 'believed';
  since: number;
  /** Pages that have shown the change, that have not, and that showed it and have taken it back. */
  doubtful: number;
  ordinary: number;
  reverted: number;
  /** While `waiting`, the doubtful pages. */
  pageIds: number[];
};

export type Tallies = Partial<Record<PageSweep, Tally>>;

export function newTally(state: Tally['state'], now: Date): Tally {
  return { state, since: +now, doubtful: 0, ordinary: 0, reverted: 0, pageIds: [] };
}

export async function storedTallies(db: Queryable, sourceId: string): Promise<Tallies> {
  const store = await db.prisma.store.findUniqueOrThrow({ where: { sourceId }, select: { tallies: true } });

  return store.tallies as Tallies;
}
