import type { Queryable } from '@mannerly/db';
import { DAY, MINUTE, after } from '@mannerly/platform';
import { believeHeld } from '../offers/held-offers.ts';
import { FEWEST_IN_A_SWEEP, PATIENCE, DOUBTS, type Sweep, isSweeping, weighSweep } from '../offers/sweeps.ts';
import type { Store } from '../shops/store.ts';
import { withdrawPages } from '../storage/offers.ts';
import { visitEarly } from '../storage/visit-times.ts';
import { type PageSweep, type Tallies, type Tally, newTally, storedTallies } from './tallies.ts';

// Pages are read a few at a time, so the first page of a sweep looks like one product's real change. Such a change
// therefore waits until some other pages have been read, which are visited early for the purpose. If they read as
// before, it is believed at once. If most show it too, it is held, and each page's next visit must show it again.

/** A known product page that has just been read or found gone. */
export interface PageNews {
  pageId: number;
  shows: Set<Sweep | null>;
  /** What its last visit showed and is still held. */
  showed: Set<Sweep | null>;
}

/** Which of a batch's pages with this change are believed: `repeated` ones showed it at their last visit too. */
export type Verdict = 'all' | 'plausible' | 'repeated' | 'none';

const OTHERS_TO_ASK = 4;
/** This many ordinary pages that outnumber the doubtful ones settle it, however narrowly. */
const PLENTY = 32;
/** Pages read later than this say nothing of how the store was when the doubtful one was read. */
const VOUCH_WITHIN_MS = 15 * MINUTE;
/** Every product page is visited within this time, so a confirmed sweep has by then reached them all. */
const TALLY_LASTS_MS = DAY;

interface Weighing {
  tx: Queryable;
  store: Store;
  sweep: PageSweep;
  /** In the order of reading. Pages that are gone say nothing about prices. */
  pages: PageNews[];
  /** Every page of the batch. */
  visitedIds: number[];
  now: Date;
}

type Weighed = [Verdict, Tally | undefined];

async function reportSweep({ tx, store, sweep, pages, now }: Weighing, tally: Tally): Promise<Weighed> {
  const isUp = +(store.lastProductAt ?? 0) > tally.since || pages.some(({ shows }) => !shows.has('gone'));
  const observed = {
    sweep,
    count: tally.doubtful,
    total: tally.doubtful + tally.ordinary,
    of: 'pages read when this began',
    patience: isUp ? PATIENCE.nextVisit : PATIENCE.outage,
  };

  return (await weighSweep(tx, store, observed, now)) === 'held'
    ? ['none', { ...tally, state: 'held', pageIds: [] }]
    : ['all', newTally('believed', now)];
}

/** Only second visits confirm a held sweep or take it back. */
async function weighHeld(weighing: Weighing, before: Tally): Promise<Weighed> {
  const { tx, store, sweep, pages, now } = weighing;
  const count = (showed: boolean, shows: boolean) =>
    pages.filter((page) => page.showed.has(sweep) === showed && page.shows.has(sweep) === shows).length;
  const tally = {
    ...before,
    doubtful: before.doubtful + count(false, true),
    reverted: before.reverted + count(true, false),
  };

  if (2 * tally.reverted > tally.doubtful) {
    await weighSweep(tx, store, { sweep, count: 0, total: 0, of: 'pages' }, now);

    return ['none', undefined];
  }

  return count(true, true) > count(true, false) ? reportSweep(weighing, tally) : ['none', tally];
}

/** Believes what earlier batches left waiting, now that other pages have shown it to be no sweep. */
async function believeWaiting({ tx, store, sweep, now }: Weighing, pageIds: number[]): Promise<void> {
  if (pageIds.length === 0) return;
  if (sweep === 'gone') return withdrawPages(tx, pageIds, now);

  const where = { pageId: { in: pageIds } };
  await believeHeld(tx, store.id, where, ({ doubt, isJump }) => doubt === sweep && !isJump, now);
}

async function weighWaiting(weighing: Weighing, before: Tally): Promise<Weighed> {
  const { tx, store, sweep, pages, visitedIds, now } = weighing;
  const doubtful = pages.filter((page) => page.shows.has(sweep));
  const pageIds = [...new Set([...before.pageIds, ...doubtful.map((page) => page.pageId)])];
  const ordinary = before.ordinary + pages.length - doubtful.length;
  const tally = { ...before, doubtful: pageIds.length, ordinary, pageIds };

  const looksSweeping = isSweeping({ count: pageIds.length, total: pageIds.length + ordinary });
  if (looksSweeping && pageIds.length >= FEWEST_IN_A_SWEEP) return reportSweep(weighing, tally);

  // A sweep that began in the middle of this batch shows at its end.
  const isSettled =
    pages.at(-1)?.shows.has(sweep) === false &&
    ordinary >= Math.max(OTHERS_TO_ASK, Math.min(2 * pageIds.length, PLENTY));
  const others = { count: OTHERS_TO_ASK, since: new Date(before.since), except: visitedIds };

  if (!isSettled && (await visitEarly(tx, store.id, others, now)) > 0) return ['repeated', tally];
  if (looksSweeping) return reportSweep(weighing, tally);

  const waiting = before.pageIds.filter((id) => !visitedIds.includes(id));
  if (before.since >= +after(now, -VOUCH_WITHIN_MS)) await believeWaiting(weighing, waiting);

  return ['plausible', undefined];
}

/** Weighs a batch for each kind of sweep. `tallies` is there only if it is to be stored. */
export async function weighPages(
  batch: Omit<Weighing, 'sweep'>,
): Promise<{ verdicts: Partial<Record<Sweep, Verdict>>; tallies?: Tallies }> {
  const { tx, store, now } = batch;
  const sweeps = [...DOUBTS, 'gone' as const].filter(
    (sweep) => store.tallies[sweep] || batch.pages.some(({ shows }) => shows.has(sweep)),
  );
  if (sweeps.length === 0) return { verdicts: {} };

  // The operator may have accepted a sweep since this turn began.
  const tallies = await storedTallies(tx, store.id);
  const verdicts: Partial<Record<Sweep, Verdict>> = {};

  for (const sweep of sweeps) {
    const pages = batch.pages.filter(({ shows }) => sweep === 'gone' || !shows.has('gone'));
    const weighing = { ...batch, sweep, pages };
    const last = tallies[sweep];
    const tally = last && (last.state === 'held' || +now - last.since < TALLY_LASTS_MS) ? last : undefined;

    let weighed: Weighed = ['all', tally];
    if (tally?.state === 'held') weighed = await weighHeld(weighing, tally);
    else if (tally ? tally.state === 'waiting' : pages.some(({ shows }) => shows.has(sweep)))
      weighed = await weighWaiting(weighing, tally ?? newTally('waiting', now));

    [verdicts[sweep], tallies[sweep]] = weighed;
  }

  return { verdicts, tallies };
}
