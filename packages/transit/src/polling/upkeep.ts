import { type Env, readEnv, wholeNumber } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { dropOldObservations } from '../storage/arrivals.ts';
import { expireDisruptions } from '../storage/disruptions.ts';
import { pruneSchedules } from '../storage/schedules.ts';

/** For how many days single arrivals are kept. */
export function arrivalDays(env: Env): number {
  return readEnv(env, { MANNERLY_ARRIVAL_DAYS: wholeNumber(2, 36_500).default(30) }).MANNERLY_ARRIVAL_DAYS;
}

/** Clears away what time has made useless. Any number of workers may run it. */
export async function transitUpkeep(db: Db, keptDays: number, now: Date): Promise<void> {
  await expireDisruptions(db, now);
  await pruneSchedules(db, now);
  await dropOldObservations(db, keptDays, now);
}
