import type { Run } from '../tracking/run.ts';
import { LINGERS_UP_TO, RECENT, STALLED_FOR, type Stand } from './stands.ts';

/** Long enough to carry a habit through the night. */
const REMEMBERED_FOR = 24 * 3600;
/** A vehicle that reaches a stop at least this early, and stands, may be waiting for its time. */
const EARLY_BY = 60;

/**
 * For its first minutes, a vehicle stuck at a stop looks the same as one that waits there. What tells them apart
 * is whether the line's vehicles do wait. `holds`: early ones wait for their time. `lingers`: they stand as long
 * as a stalled one with no such reason, and then drive on.
 */
type Habit = 'holds' | 'lingers';

/** A stand at a stop, and what it will have shown if the vehicle drives on now. */
type Lesson = [tripId: string, since: number, seenAt: number, shows: Habit];

/** When a line last showed each habit. */
export type Habits = Partial<Record<Habit, number>> & { pending?: Lesson[] };

/** The seconds of a stand that neither the timetable nor waiting for it accounts for. */
function unexplained({ seconds, call }: Stand, { holds }: Habits): number {
  if (!call) return seconds;

  const beyondWait = seconds - call.scheduledWait;

  return holds || call.scheduledWait > EARLY_BY ? Math.min(beyondWait, call.overdue) : beyondWait;
}

/** `stalled` is enough by itself. `suspect` is ordinary for one vehicle of this line, but not for two at once. */
export function judgeStand(stand: Stand, habits: Habits): 'stalled' | 'suspect' | 'ordinary' {
  const seconds = unexplained(stand, habits);
  if (seconds < STALLED_FOR) return 'ordinary';

  return stand.call && habits.lingers && seconds < LINGERS_UP_TO ? 'suspect' : 'stalled';
}

function habitShown(stand: Stand, habits: Habits): Habit | null {
  const { seconds, call } = stand;
  if (!call) return null;
  if (seconds - call.overdue >= EARLY_BY && call.overdue < STALLED_FOR) return 'holds';

  const lasted = unexplained(stand, habits);

  return lasted >= STALLED_FOR && lasted < LINGERS_UP_TO ? 'lingers' : null;
}

/** Learns from the stands that have just ended, and forgets what the line no longer does. */
export function learnHabits(last: Habits | undefined, runs: Run[], stands: Stand[], now: number): Habits {
  const habits: Habits = {};

  for (const habit of ['holds', 'lingers'] as const)
    if (last?.[habit] && now - last[habit] < REMEMBERED_FOR) habits[habit] = last[habit];

  for (const [tripId, since, seenAt, shows] of last?.pending ?? []) {
    const droveOn = runs.some((run) => run.tripId === tripId && run.track && run.track.still[0] > since);
    if (droveOn && now - seenAt <= RECENT) habits[shows] = now;
  }

  const pending = stands.flatMap((stand): Lesson[] => {
    const shows = habitShown(stand, habits);

    return shows ? [[stand.run.tripId, stand.since, now, shows]] : [];
  });

  return pending.length > 0 ? { ...habits, pending } : habits;
}
