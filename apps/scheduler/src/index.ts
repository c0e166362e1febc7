import { pruneAlerts, readAlertSettings, tickAlerts } from '@mannerly/alerts';
import { HOUR, SECOND, expectShortLivedWork, repeat, systemClock } from '@mannerly/platform';
import { forgetIdleHosts, forgetOldTraffic } from '@mannerly/fetcher';
import { tendFollowedProducts } from '@mannerly/products';
import { forgetOldRobots } from '@mannerly/robots';
import { type Platform, type RunningApp, createTicker, forgetOldGaps } from '@mannerly/polling';

/** How often each chore looks while it finds nothing. Turns are timed by delayed jobs, so they need no more. */
const IDLE_MS = { turns: SECOND, alerts: SECOND / 2 };
const BUSY_MS = SECOND / 4;
const LOG_EVERY_MS = 10 * SECOND;

/** The chores that keep tables from growing, by name. */
export function clearOuts({ db, clock, settings }: Platform): Record<string, () => Promise<void>> {
  const alertSettings = readAlertSettings(settings);

  return {
    'old events': () => pruneAlerts(db, alertSettings, clock.now()),
    'old traffic': () => forgetOldTraffic(db, clock.now()),
    'old robots.txt': () => forgetOldRobots(db, clock.now()),
    'old gaps': () => forgetOldGaps(db, clock.now()),
    'idle hosts': () => forgetIdleHosts(db, clock.now()),
  };
}

/** Ticks quickly for as long as the tick says that something is waiting. */
function whileBusy(tick: () => Promise<boolean>) {
  return async (stopping: AbortSignal) => {
    while (!stopping.aborted && (await tick())) await systemClock.sleep(BUSY_MS, stopping);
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

  const chores = [
    every(IDLE_MS.turns, 'turns', whileBusy(createTicker(platform))),
    every(
      IDLE_MS.alerts,
      'alerts',
      whileBusy(() => tickAlerts(platform, clock.now())),
    ),
    every(30 * SECOND, 'watched products', () => tendFollowedProducts(db, clock.now())),
    ...Object.entries(clearOuts(platform)).map(([chore, task]) => every(HOUR, chore, task)),
  ];

  return {
    async stop() {
      await Promise.all(chores.map((chore) => chore.stop()));
    },
  };
}
