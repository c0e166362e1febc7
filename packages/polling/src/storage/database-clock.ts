import { type Clock, MINUTE, systemClock } from '@mannerly/platform';
import { type Db, sql } from '@mannerly/db';

/** The database's time, so that a worker whose own clock is off cannot cut a promised wait short. */
export async function databaseClock(db: Db): Promise<Clock & { stop(): void }> {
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
