import { DAY, HOUR, InputError, type Log, SECOND, repeat } from '@mannerly/platform';
import type { Db, Queryable } from '@mannerly/db';
import { spool } from '@mannerly/net';
import { type Patience, announceHealth, findSource, weighRead } from '@mannerly/polling';
import { readSchedule } from '../schedule/read-schedule.ts';
import type { Schedule } from '../schedule/schedule.ts';
import { serviceLost } from '../schedule/service-lost.ts';
import { timetableOf } from '../schedule/timetable.ts';
import { CLAIM_MS, type Claimed, claimArchive, endClaim, piecesOf, renewClaim } from '../storage/archives.ts';
import { storeSchedule } from '../storage/schedules.ts';
import { currentTimetable } from '../storage/timetables.ts';

/** An import that keeps killing its worker must not go on doing so. */
const MOST_ATTEMPTS = 5;

export const SCHEDULE_ASPECT = 'schedule';
/** An archive is asked for once a day, so the next day's answer decides. */
const PATIENCE: Patience = { reads: 2, forMs: 12 * HOUR, longestGapMs: 2 * DAY };

/** Whether a schedule must wait, because it has lost most of the service and no later read has said the same. */
async function isHeld(
  db: Db,
  { sourceId, isWanted }: Claimed,
  schedule: Schedule,
  now: Date,
): Promise<boolean> {
  const before = isWanted ? null : await currentTimetable(db, sourceId, now);
  const change = before && serviceLost(before, timetableOf(schedule, 0), now.getTime() / SECOND);
  const weighing = { aspect: SCHEDULE_ASPECT, change, agreesWith: () => true, patience: PATIENCE };

  return db.transaction(async (tx) => {
    const source = await findSource(tx, sourceId);

    return !source || (await weighRead(tx, source, weighing, now)) === 'held';
  });
}

/** The operator hears of the first archive that cannot be imported, and of the next that can. */
async function finish(tx: Queryable, claimed: Claimed, problem: string | null, now: Date): Promise<void> {
  const before = await endClaim(tx, claimed, { problem });
  if (!before || (before.problem === null) === (problem === null)) return;

  const source = await findSource(tx, claimed.sourceId);
  if (source) await announceHealth(tx, source, { problem, part: 'schedule' }, now);
}

/** Imports one archive that is waiting for it. False if there is none. */
export async function importNextArchive(
  db: Db,
  log: Log,
  now: Date,
  stopping?: AbortSignal,
): Promise<boolean> {
  const claimed = await claimArchive(db);
  if (!claimed) return false;

  const { sourceId, options } = claimed;
  const renewing = repeat(
    CLAIM_MS / 4,
    () => renewClaim(db, claimed),
    (err) => log.warn({ err, source: sourceId }, 'could not renew the claim on an import'),
  );

  try {
    if (claimed.attempts > MOST_ATTEMPTS)
      throw new InputError(`The import was cut off ${MOST_ATTEMPTS} times. The worker may need more memory.`);

    const { body } = await spool(piecesOf(db, claimed));
    const read = await readSchedule(body, { ...options, stopping }).finally(() => body.close());
    const alongside = (tx: Queryable) => finish(tx, claimed, null, now);
    const held = await isHeld(db, claimed, read.schedule, now);

    await (held ? db.transaction(alongside) : storeSchedule(db, { sourceId, ...read, alongside }, now));

    const { trips, warnings } = read.summary;
    log.info(
      { source: sourceId, trips, warnings: warnings.length },
      held ? 'held a schedule' : 'imported a schedule',
    );
  } catch (error) {
    if (error instanceof InputError) {
      log.warn({ source: sourceId, problem: error.message }, 'a schedule was not imported');
      await db.transaction((tx) => finish(tx, claimed, error.message, now));
    } else if (stopping?.aborted) await endClaim(db, claimed);
    else throw error;
  } finally {
    await renewing.stop();
  }

  return true;
}
