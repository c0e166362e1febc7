import { pruneAlerts, readAlertSettings, tickAlerts } from '@mannerly/alerts';
import { HOUR, SECOND, repeat } from '@mannerly/config';
import { forgetIdleHosts, forgetOldTraffic } from '@mannerly/fetcher';
import { matchWaitingOffers, rankWatchedPages } from '@mannerly/products';
import { forgetOldRobots } from '@mannerly/robots';
import { type Platform, type RunningApp, createTicker } from '@mannerly/sources';

const TICK_MS = 250;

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

  function every(ms: number, chore: string, task: (stopping: AbortSignal) => Promise<unknown>) {
    let loggedAt = -Infinity;

    return repeat(ms, task, (err) => {
      if (performance.now() - loggedAt < 40 * TICK_MS) return;

      loggedAt = performance.now();
      log.error({ err, chore }, 'a scheduler chore failed');
    });
  }

  const chores = [
    every(TICK_MS, 'turns', createTicker(platform)),
    every(TICK_MS, 'alerts', () => tickAlerts(platform, clock.now())),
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
