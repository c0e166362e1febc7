import { type Log, SECOND, messageOf, systemClock } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { settle } from '../storage/settle.ts';
import { type Sender, attempt } from './attempt.ts';
import { takeBatch } from './batch.ts';
import type { Outcome, Result, Sending } from './claim.ts';

/** How long a finished request waits for others, so that they are stored and replaced together. */
const GATHER_MS = 100;
/** A request that has been open this long no longer keeps another from starting. */
const SLOW_MS = SECOND;

/** How many deliveries came to each outcome, and the latest cause of a failure. */
export type Tally = Partial<Record<Outcome['kind'], number>> & { problem?: string };

function addToTally(tally: Tally, results: Result[]): void {
  for (const { outcome } of results) {
    tally[outcome.kind] = (tally[outcome.kind] ?? 0) + 1;
    if ('problem' in outcome && outcome.kind !== 'postponed') tally.problem = outcome.problem;
  }
}

function report(log: Log, receiver: string, results: Result[]): void {
  // A switch-off is told once, and not again with each event that is kept for a replay.
  const lost = results.flatMap(({ claim, outcome }) =>
    !claim.offReason && (outcome.kind === 'dead' || outcome.kind === 'switched-off') ? [outcome] : [],
  );
  if (lost[0])
    log.warn({ receiver, count: lost.length, problem: lost[0].problem }, 'deliveries became dead letters');

  const retried = results.find(
    ({ claim, outcome }) => outcome.kind === 'retried' && claim.attempts === 0,
  )?.outcome;
  if (retried?.kind === 'retried')
    log.info({ receiver, problem: retried.problem }, 'a delivery failed and will be tried again');
}

/**
 * Serves one receiver until nothing of its own is due, and keeps `tally` up to date. It claims only what it can send
 * at once and never waits for a whole batch, so memory is flat and a slow request holds up no other.
 */
export async function serveReceiver(
  { db, log, stopping }: { db: Db; log: Log; stopping: AbortSignal },
  receiver: string,
  sender: Sender,
  tally: Tally,
): Promise<void> {
  const { channel, clock } = sender;
  const { atOnce, mostOpen = atOnce } = channel;
  const results: Result[] = [];
  const openSince = new Map<Sending, number>();
  let gathering = new AbortController();

  const worthStoring = () => openSince.size === 0 || results.length >= atOnce / 2;

  function room(): number {
    const slowBefore = performance.now() - SLOW_MS;
    const young = [...openSince.values()].filter((since) => since > slowBefore);

    return Math.min(atOnce - young.length, mostOpen - openSince.size);
  }

  async function send(sending: Sending): Promise<void> {
    openSince.set(sending, performance.now());
    const outcome = await attempt(sender, sending);
    openSince.delete(sending);

    results.push(...sending.claims.map((claim) => ({ claim, outcome })));
    if (worthStoring()) gathering.abort();
  }

  async function storeAndClaim(): Promise<void> {
    // Counted now, so that a place is used again only once its result, perhaps a Retry-After, is stored.
    const most = room();
    const finished = [...results];

    if (finished.length > 0) {
      await settle(db, receiver, finished, clock.now());
      results.splice(0, finished.length);
      addToTally(tally, finished);
      report(log, receiver, finished);
    }
    if (most <= 0 || stopping.aborted) return;

    const { sendings, unsent } = await takeBatch(db, receiver, channel, most, clock.now());
    for (const result of unsent) results.push(result);
    for (const sending of sendings) void send(sending);
  }

  do {
    try {
      await storeAndClaim();
    } catch (err) {
      // The results are kept for another try; dropping them would send everything again.
      log.warn({ err, receiver }, 'could not read or store deliveries');
      tally.problem = `could not read or store deliveries: ${messageOf(err)}`;
      if (stopping.aborted) return;
      await systemClock.sleep(SECOND, stopping);
    }

    gathering = new AbortController();
    if (!worthStoring()) await systemClock.sleep(GATHER_MS, gathering.signal);
  } while (openSince.size > 0 || results.length > 0);
}
