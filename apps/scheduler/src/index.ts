import { pruneAlerts, readAlertSettings, tickAlerts } from '@mannerly/alerts';
import { HOUR, SECOND, expectShortLivedWork, repeat, systemClock } from '@mannerly/config';
import { forgetIdleHosts, forgetOldTraffic } from '@mannerly/fetcher';
import { matchWaitingOffers, rankWatchedPages } from '@mannerly/products';
import { forgetOldRobots } from '@mannerly/robots';
import { type Platform, type RunningApp, createTicker } from '@mannerly/sources';

/** Turns are timed by delayed jobs, so a quicker tick would only start new work a moment sooner. */
const TICK_MS = SECOND / 2;
const BUSY_TICK_MS = TICK_MS / 2;
const LOG_EVERY_MS = 10 * SECOND;

/** The chores that keep tables from growing, by name. */
export function clearOuts({ db, clock, settings }: Platform): Record<string, () => Promise<void>> {
  const alertSettings = readAlertSettings(settings);

  return {
    'old events': () => pruneAlerts(db, alertSettings, clock.now()),
    'old traffic': () => forgetOldTraffic(db, clock.now()),
    'old robots.txt': () => forgetOldRobots(db, clock.now()),
    'idle hosts': () => forgetIdleHosts(db, clock.now()),
  };
}

/** Turns what Postgres says is due into jobs, and runs the chores. Any number of schedulers may run. */
export function start(platform: Platform): RunningApp {
  const { db, clock, log } = platform;
  expectShortLivedWork();

  function every(ms: number, chore: string, task: (stopping: AbortSignal) => Promise<unknown>) {
    let loggedAt = -Infinity;

    return repeat(ms, task, (err) => {
      if (performance.now() - loggedAt < LOG_EVERY_MS) return;

      loggedAt = performance.now();
      log.error({ err, chore }, 'a scheduler chore failed');
    });
  }

  async function tickAlertsWhileBusy(stopping: AbortSignal) {
    while (!stopping.aborted && (await tickAlerts(platform, clock.now())))
      await systemClock.sleep(BUSY_TICK_MS, stopping);
  }

  const chores = [
    every(TICK_MS, 'turns', createTicker(platform)),
    every(TICK_MS, 'alerts', tickAlertsWhileBusy),
    every(SECOND, 'matching', (stopping) => matchWaitingOffers(db, clock.now(), stopping)),
    every(30 * SECOND, 'watched products', () => rankWatchedPages(db, clock.now())),
    ...Object.entries(clearOuts(platform)).map(([chore, task]) => every(HOUR, chore, task)),
  ];

  return {
    async stop() {
      await Promise.all(chores.map((chore) => chore.stop()));
    },
  };
}
