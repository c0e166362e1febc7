import type { Queryable } from '@mannerly/db';
import { CONDUCT, DAY, MINUTE } from '@mannerly/platform';
import { type Patience, type Source, weighRead } from '@mannerly/polling';
import type { Doubt } from './change.ts';

// What "sweeping" means for a store, whether it is read by its sitemaps, its pages or its catalog.

/** `gone`: pages that answer 404 or lead elsewhere. `unlisted`: offers that a sitemap or a catalog no longer names. */
export type Sweep = Doubt | 'gone' | 'unlisted';

export const DOUBTS: Doubt[] = ['cheaper', 'dearer', 'currency', 'unavailable'];

/** Of `total` pages or offers, `count` show the change. */
export interface Share {
  count: number;
  total: number;
}

/** Fewer than this changing together is chance, unless they are all that there is. */
export const FEWEST_IN_A_SWEEP = 3;

export function isSweeping({ count, total }: Share): boolean {
  return 2 * count > total && count > 1 && count >= Math.min(FEWEST_IN_A_SWEEP, total);
}

export const PATIENCE = {
  /** A little short of the soonest revisit, which is timed from the request and not from the commit. */
  nextVisit: { reads: 2, forMs: CONDUCT.products.revisit.soonest - 10 * MINUTE, longestGapMs: DAY },
  /** A list that is wrong for a day can be seen by two daily reads. */
  lists: { reads: 3, forMs: 2 * DAY, longestGapMs: 2 * DAY },
  /** No page of the store reads at all. */
  outage: { reads: 2, forMs: 7 * DAY, longestGapMs: 4 * DAY },
} satisfies Record<string, Patience>;

const WHAT_HAPPENED: Record<Sweep, string> = {
  cheaper: 'have fallen to half their price or less',
  dearer: 'have doubled in price or more',
  currency: 'are priced in another currency',
  unavailable: 'have sold out or lost their price',
  gone: 'are missing or lead elsewhere',
  unlisted: 'are no longer listed',
};

export interface Observed extends Share {
  sweep: Sweep;
  /** What was counted, such as `pages just read`. */
  of: string;
  patience?: Patience;
}

/** Whether a change may be stored now. A sweeping one is held until later reads agree or the operator accepts it. */
export async function weighSweep(
  tx: Queryable,
  source: Source,
  observed: Observed,
  now: Date,
): Promise<'ordinary' | 'held' | 'confirmed'> {
  const { sweep, count, total, of, patience = PATIENCE.nextVisit } = observed;
  const reason = `${count} of the ${total} ${of} ${WHAT_HAPPENED[sweep]}.`;
  const change = isSweeping(observed) ? { reason, observation: {} } : null;
  const verdict = await weighRead(
    tx,
    source,
    { aspect: sweep, change, agreesWith: () => true, patience },
    now,
  );

  return verdict === 'held' ? verdict : change ? 'confirmed' : 'ordinary';
}
