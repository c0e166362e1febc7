import { type Env, readEnv } from '@mannerly/config';
import type { Db } from '@mannerly/db';
import { z } from 'zod';
import { dropOldObservations } from '../store/arrivals.ts';
import { expireDisruptions } from '../store/disruptions.ts';
import { pruneSchedules } from '../store/schedules.ts';

const error = 'must be a whole number of days, from 2 to 36500.';
const days = z.coerce.number({ error }).int({ error }).min(2, { error }).max(36_500, { error });

/** For how many days single arrivals are kept. */
export function arrivalDays(env: Env): number {
  return readEnv(env, { MANNERLY_ARRIVAL_DAYS: days.default(30) }).MANNERLY_ARRIVAL_DAYS;
}

/** Clears away what time has made useless. Any number of workers may run it. */
export async function transitUpkeep(db: Db, keptDays: number, now: Date): Promise<void> {
  await expireDisruptions(db, now);
  await pruneSchedules(db, now);
  await dropOldObservations(db, keptDays, now);
}
