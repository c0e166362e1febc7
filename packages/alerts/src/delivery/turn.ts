import { type Log, SECOND, systemClock } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { channelOf } from '../subscriptions/addresses.ts';
import { type Road, attempt } from './attempt.ts';
import { type Claim, claimDeliveries } from './claim.ts';
import { type Result, settle } from './settle.ts';

/** How long a finished request waits for others, so that they are stored and replaced together. */
const GATHER_MS = 100;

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
 * Serves one receiver until nothing of its own is due. It claims only what it can send at once and never waits for
 * a whole batch, so memory is flat and a slow request holds up no other.
 */
export async function serveReceiver(
  { db, log, stopping }: { db: Db; log: Log; stopping: AbortSignal },
  receiver: string,
  road: Road,
): Promise<void> {
  const { atOnce } = road.channel;
  const results: Result[] = [];
  let inFlight = 0;
  let gathering = new AbortController();

  const worthStoring = () => inFlight === 0 || results.length >= atOnce / 2;

  async function send(claim: Claim): Promise<void> {
    inFlight += 1;
    const outcome = await attempt(road, claim);
    inFlight -= 1;

    results.push({ claim, outcome });
    if (worthStoring()) gathering.abort();
  }

  async function storeAndClaim(): Promise<void> {
    // Counted now, so that a slot is used again only once its result, perhaps a Retry-After, is stored.
    const room = atOnce - inFlight;
    const batch = [...results];

    if (batch.length > 0) {
      await settle(db, channelOf(receiver), batch, road.clock.now());
      results.splice(0, batch.length);
      report(log, receiver, batch);
    }
    if (room === 0 || stopping.aborted) return;

    for (const claim of await claimDeliveries(db, receiver, room, road.clock.now())) void send(claim);
  }

  do {
    try {
      await storeAndClaim();
    } catch (err) {
      // The results are kept for another try; dropping them would send everything again.
      log.warn({ err, receiver }, 'could not read or store deliveries');
      if (stopping.aborted) return;
      await systemClock.sleep(SECOND, stopping);
    }

    gathering = new AbortController();
    if (!worthStoring()) await systemClock.sleep(GATHER_MS, gathering.signal);
  } while (inFlight > 0 || results.length > 0);
}
