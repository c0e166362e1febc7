import { CONDUCT, HOUR, MINUTE, messageOf } from '@mannerly/platform';
import { InterruptedError, type NotRead, type Turn } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import { type Store, pageFilter } from '../shops/store.ts';
import type { DuePage } from '../storage/pages.ts';
import { saveBatch } from './save-batch.ts';
import { type Finding, type PageVisit, type Visiting, readerOf, visitPage } from './visit.ts';

export const NOT_STORED = 'it was read but could not be stored; see the worker’s log';

const FAILURES_BEFORE_REST = 5;
export const REST = { first: MINUTE, longest: 6 * HOUR };

export const concurrencyOf = (store: Store) => store.config.concurrency ?? CONDUCT.products.concurrency.least;

/** A fault of the site as a whole, as opposed to one odd page or one of our own settings. */
export function isSiteFailing(finding: Finding | NotRead): finding is Extract<NotRead, { kind: 'failed' }> {
  if (finding.kind !== 'failed') return false;
  if (finding.cause === 'status') return (finding.status ?? 0) >= 500;

  return ['robots', 'unreachable', 'timeout', 'broken'].includes(finding.cause);
}

/** Visits pages, as many at once as the store's setting says, until they run out or something says stop. */
async function visitAll(visiting: Visiting, pages: DuePage[], deadline: number) {
  const { turn, store } = visiting;
  const waiting = [...pages];
  const visits: PageVisit[] = [];
  let { failuresInARow } = store;
  let halted: { until: Date | null } | undefined;

  async function visitInTurn() {
    for (
      let page = waiting.shift();
      page;
      page = halted || performance.now() > deadline ? undefined : waiting.shift()
    ) {
      const visit = await visitPage(visiting, page);
      const { finding } = visit;
      visits.push(visit);

      if (finding.kind === 'deferred' || finding.kind === 'refused') halted ??= { until: finding.until };
      else if (!isSiteFailing(finding)) failuresInARow = visit.askedAt ? 0 : failuresInARow;
      else if (++failuresInARow >= FAILURES_BEFORE_REST) halted = await turn.backOff(finding.problem, REST);
    }
  }

  // Whatever goes wrong, the visits that were made are stored, so that they are not repeated.
  const runs = await Promise.allSettled(Array.from({ length: concurrencyOf(store) }, visitInTurn));

  return { visits, failuresInARow, halted, fault: runs.find((run) => run.status === 'rejected') };
}

async function save(
  { clock, log }: Platform,
  turn: Turn,
  store: Store,
  visits: PageVisit[],
  tookMs: number,
): Promise<Store> {
  const commit = (some: PageVisit[]) =>
    turn.commit((tx) => saveBatch(tx, store, { visits: some, tookMs, now: clock.now() }));

  try {
    return await commit(visits);
  } catch (err) {
    if (err instanceof InterruptedError) throw err;
    log.error({ err, source: store.id }, 'a batch of pages could not be stored; storing them one by one');
    turn.report.problem(`a batch of pages could not be stored: ${messageOf(err)}`);
  }

  for (const visit of visits) {
    const finding = { kind: 'unstored', problem: NOT_STORED } as const;

    store = await commit([visit]).catch(() => commit([{ ...visit, finding }]));
  }

  return store;
}

/** Visits pages and stores what was found. `notBefore` is set if something said stop. */
export async function crawlBatch(
  platform: Platform,
  turn: Turn,
  store: Store,
  pages: DuePage[],
  deadline: number,
) {
  const { clock } = platform;
  const visiting = { turn, store, filter: pageFilter(store), reader: readerOf(store), now: clock.now() };
  const startedAt = performance.now();
  const { visits, failuresInARow, halted, fault } = await visitAll(visiting, pages, deadline);
  const notBefore = halted && (halted.until ?? clock.now());

  const waitMs =
    visits.some(({ finding }) => finding.kind === 'deferred') && !(await turn.obstacle())
      ? Math.max(0, +notBefore! - +clock.now())
      : 0;
  const tookMs = performance.now() - startedAt + waitMs;
  turn.report.count('pages', visits.length);
  const saved = await save(platform, turn, { ...store, failuresInARow }, visits, tookMs);
  if (fault) throw fault.reason;

  return { store: saved, notBefore, visited: visits.length };
}
