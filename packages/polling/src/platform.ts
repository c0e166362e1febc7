import type { LookupFunction } from 'node:net';
import { type Clock, type Log, type Settings, createLog } from '@mannerly/platform';
import { type Db, openDb } from '@mannerly/db';
import { type Fetcher, createFetcher } from '@mannerly/fetcher';
import { type Queues, openQueues } from '@mannerly/queue';
import { databaseClock } from './storage/database-clock.ts';

/** What every app runs on. One thread has one, however many apps it holds. */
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

/**
 * Loading the queue's libraries takes a tenth of a second, which must not fall into a tick. A `brief` process, which
 * may never use a queue, leaves it until it does.
 */
export async function openPlatform(
  settings: Settings,
  given: { clock?: Clock; lookup?: LookupFunction; brief?: boolean; servesVisitors?: boolean } = {},
): Promise<Platform> {
  const log = createLog(settings.logLevel);
  const db = await openDb({ ...settings, servesVisitors: given.servesVisitors }, log);
  const fleetClock = await databaseClock(db);
  const clock = given.clock ?? fleetClock;
  const queues = openQueues(settings, db, log);
  const fetcher = createFetcher({ db, clock, realClock: fleetClock, settings, lookup: given.lookup });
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
