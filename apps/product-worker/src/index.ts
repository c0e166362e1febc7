import { SECOND, expectShortLivedWork, repeat, systemClock } from '@mannerly/platform';
import { crawlWork, matchWaitingOffers } from '@mannerly/products';
import { type Platform, type RunningApp, startTurns } from '@mannerly/polling';

const LOOK_EVERY_MS = 2 * SECOND;
/** A crawl's offers trickle in, and cost less in fewer, larger batches. */
const GATHER_MS = 3 * SECOND;

/** Crawls stores, and matches and indexes their offers. */
export function start(platform: Platform): RunningApp {
  const { db, clock, log } = platform;
  expectShortLivedWork();

  const turns = startTurns(platform, 'crawl', crawlWork(platform));
  const matching = repeat(
    LOOK_EVERY_MS,
    async (stopping) => {
      if (await matchWaitingOffers(db, clock.now(), stopping)) await systemClock.sleep(GATHER_MS, stopping);
    },
    (err) => log.error({ err }, 'matching failed'),
  );

  return {
    async stop() {
      await Promise.all([turns.stop(), matching.stop()]);
    },
  };
}
