import type { LookupFunction } from 'node:net';
import { type Clock, type Log, MINUTE, type Settings, createLog, systemClock } from '@mannerly/platform';
import { type Db, openDb, sql } from '@mannerly/db';
import { type Fetcher, createFetcher } from '@mannerly/fetcher';
import { type Queues, openQueues } from '@mannerly/queue';

/** What every app runs on. One process has one, however many apps it holds. */
export interface Platform {
  settings: Settings;
  clock: Clock;
  log: Log;
  db: Db;
  queues: Queues;
  fetcher: Fetcher;
  close(): Promise<void>;
}

export interface RunningApp {
  /** Finishes or hands back work in flight. */
  stop(): Promise<void>;
}

/** The database's time, so that a worker whose own clock is off cannot cut a promised wait short. */
async function databaseClock(db: Db): Promise<Clock & { stop(): void }> {
  let offsetMs = 0;

  async function measure() {
    const sent = Date.now();
    const [row] = await db.query<{ now: Date }>(sql`SELECT clock_timestamp() AS now`);
    const time = row!.now.getTime();

    // The reading was taken some time between sending and now. Correct by no more than that proves.
    offsetMs = Math.min(Math.max(offsetMs, time - Date.now()), time - sent + 1);
  }

  await measure();
  const timer = setInterval(() => void measure().catch(() => {}), MINUTE).unref();

  return { ...systemClock, now: () => new Date(Date.now() + offsetMs), stop: () => clearInterval(timer) };
}

/**
 * Loading the queue's libraries takes a tenth of a second, which must not fall into a tick. A `brief` process, which
 * may never use a queue, leaves it until it does.
 */
export async function openPlatform(
  settings: Settings,
  given: { clock?: Clock; lookup?: LookupFunction; brief?: boolean } = {},
): Promise<Platform> {
  const log = createLog(settings.logLevel);
  const db = await openDb(settings, log);
  const fleetClock = await databaseClock(db);
  const clock = given.clock ?? fleetClock;
  const queues = openQueues(settings, db.connection, log);
  const fetcher = createFetcher({ db, clock, settings, lookup: given.lookup });
  if (!given.brief) queues.load();

  return {
    settings,
    clock,
    log,
    db,
    queues,
    fetcher,
    async close() {
      fleetClock.stop();
      fetcher.close();
      await queues.close();
      await db.close();
    },
  };
}
