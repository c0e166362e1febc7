// A feed's state holds the usual times of the present hour only. Those of the other hours are stored apart.
import { weekday } from '../schedule/service-day.ts';
import type { Timetable } from '../schedule/timetable.ts';
import type { Learned } from './learn.ts';
import { newLeg } from './legs.ts';
import { type Times, keep, timesIn } from './times.ts';

const HOUR = 3600;
/** A leg that no vehicle has driven for this long leaves the feed's state. Its history stays. */
const UNUSED_FOR = 24 * HOUR;

/** The most vehicles that one hour's times count for in the next. */
const CARRIED_OVER = 3;

export type History = [key: string, usual: Times][];

/** The local hour, plus 24 on Saturdays and 48 on Sundays. */
export function slotAt(timetable: Timetable, instant: number): number {
  const day = timetable.dayAt(instant);
  const hour = Math.min(23, Math.floor((instant - timetable.startOf(day)) / HOUR));

  return 24 * Math.max(0, weekday(day) - 4) + hour;
}

/** Takes up another hour's history. Answers with that of the hour that has ended, to be stored. */
export function enterSlot(learned: Learned, slot: number, history: History, now: number) {
  const { legs, slot: ended } = learned;
  if (ended === slot) return null;

  const past: History = [...legs].map(([key, { usual }]) => [key, timesIn(usual)]);
  learned.slot = slot;

  // Where the new hour has no history, the hour before is a better start than none.
  for (const [key, leg] of legs) {
    const usual = timesIn(leg.usual);
    if (now - leg.at > UNUSED_FOR) legs.delete(key);
    else leg.usual = keep({ ...usual, weight: Math.min(usual.weight, CARRIED_OVER) });
  }
  for (const [key, usual] of history) legs.set(key, { ...(legs.get(key) ?? newLeg()), usual: keep(usual) });

  return ended === null ? null : { slot: ended, history: past };
}
