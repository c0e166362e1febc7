import { DAY, HOUR, MINUTE, after } from '@mannerly/platform';
import type { Period, Wording } from '../notice.ts';

type Timed = Pick<Wording, 'periods' | 'communicationPeriods'>;

/** A smaller move is a feed that rewrites its times with each snapshot. */
const SMALLEST_MOVE_MS = 5 * MINUTE;
const FRESH_IN_MIND_MS = 6 * HOUR;
/** A start this close is "now" on a clock that runs a little ahead of ours. */
export const CLOCK_SLACK_MS = 2 * MINUTE;

const startOf = ({ start }: Period) => (start ? Date.parse(start) : -Infinity);
const endOf = ({ end }: Period) => (end ? Date.parse(end) : Infinity);
const dateOf = (time: number) => (Number.isFinite(time) ? new Date(time) : null);

function lastEnd(periods: Period[]): number {
  return periods.length === 0
    ? Infinity
    : periods.reduce((last, each) => Math.max(last, endOf(each)), -Infinity);
}

export function firstStart(periods: Period[]): Date | null {
  return dateOf(periods.reduce((first, each) => Math.min(first, startOf(each)), Infinity));
}

/** The period that runs now, or else the next. */
export function comingPeriod(periods: Period[], now: Date): Period | undefined {
  return periods
    .filter((each) => endOf(each) > now.getTime())
    .toSorted((a, b) => startOf(a) - startOf(b) || 0)[0];
}

/** With no periods, a notice applies from now on. */
export function appliesAt(periods: Period[], time: Date): boolean {
  return (
    periods.length === 0 ||
    periods.some((each) => startOf(each) <= time.getTime() && time.getTime() < endOf(each))
  );
}

/** When the next period starts. Null during one, and after the last. */
export function nextStart(periods: Period[], now: Date): Date | null {
  const coming = comingPeriod(periods, now);

  return coming && startOf(coming) > now.getTime() ? new Date(startOf(coming)) : null;
}

/** When the notice next starts, pauses, resumes or calls for a reminder. */
export function nextBoundary({ periods, communicationPeriods }: Timed, now: Date): Date | null {
  const boundaries = [periods, communicationPeriods].map((list) => {
    const coming = comingPeriod(list, now);
    if (!coming) return Infinity;
    if (startOf(coming) > now.getTime()) return startOf(coming);

    return endOf(coming) < lastEnd(list) ? endOf(coming) : Infinity;
  });

  const reminder = reminderTime(periods, now);

  return dateOf(Math.min(...boundaries, reminder && reminder > now ? reminder.getTime() : Infinity));
}

/** When it stops applying or being shown. Null if it names no end. */
export function finalEnd({ periods, communicationPeriods }: Timed): Date | null {
  return dateOf(Math.min(lastEnd(periods), lastEnd(communicationPeriods)));
}

/** An earlier period ended within the last day, as with nightly works. */
export function isResuming(periods: Period[], now: Date): boolean {
  return periods.some((each) => endOf(each) <= now.getTime() && endOf(each) > now.getTime() - DAY);
}

/** A day before the next period. Null if that only carries on from the one before. */
export function reminderTime(periods: Period[], now: Date): Date | null {
  const start = nextStart(periods, now);

  return start && !isResuming(periods, start) ? after(start, -DAY) : null;
}

/** Riders who heard of it only hours before the reminder's time need none. */
export function isReminderDue(periods: Period[], lastToldAt: Date, now: Date): boolean {
  const time = reminderTime(periods, now);

  return time !== null && time <= now && after(lastToldAt, FRESH_IN_MIND_MS) < time;
}

/** Whether the last end, or a start that is still to come, has moved far enough to matter to a rider. */
export function isRescheduled(before: Period[], periods: Period[], now: Date): boolean {
  const hasMoved = (from: number, to: number) => from !== to && Math.abs(to - from) >= SMALLEST_MOVE_MS;
  const startIn = (list: Period[]) => nextStart(list, now)?.getTime() ?? now.getTime();

  const [endMove, startMove] = [
    lastEnd(periods) - lastEnd(before),
    (firstStart(periods)?.getTime() ?? NaN) - (firstStart(before)?.getTime() ?? NaN),
  ];
  // Some feeds give every alert the period "from now, for an hour".
  const slides = endMove === startMove && nextStart(periods, now) === null;

  return (
    (hasMoved(lastEnd(before), lastEnd(periods)) && !slides) || hasMoved(startIn(before), startIn(periods))
  );
}
