import { MINUTE, after, latest } from '@mannerly/platform';
import { Temporal } from 'temporal-polyfill';
import { type Hours, OUTSIDE_HOURS, WEEKDAYS } from '../subscriptions/hours.ts';
import type { Claim, Outcome } from './claim.ts';

/** What came this shortly before a window began may have come in the one before it. */
const GRACE_MS = MINUTE;

/** When the window that is open now began, or else when the next one begins. */
export function openingOf({ timeZone, windows }: Hours, now: Date): Date {
  const today = Temporal.Instant.fromEpochMilliseconds(now.getTime())
    .toZonedDateTimeISO(timeZone)
    .toPlainDate();
  const timeOn = (date: Temporal.PlainDate, plainTime: string) =>
    date.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds;

  for (let date = today.subtract({ days: 1 }); ; date = date.add({ days: 1 })) {
    const starts = windows
      .filter(({ days }) => days.includes(WEEKDAYS[date.dayOfWeek - 1]!))
      .filter(({ from, to }) => timeOn(to > from ? date : date.add({ days: 1 }), to) > now.getTime())
      .map(({ from }) => timeOn(date, from));

    if (starts.length > 0) return new Date(Math.min(...starts));
  }
}

const EXPIRED = { kind: 'expired' } as const;

/**
 * Gives a function that keeps a push to its device's hours. Outside them it waits, if it will still be true when they
 * begin, and then it gets as long to arrive as a new one would.
 */
export function hoursKeeper(now: Date): (claim: Claim) => { claim: Claim; outcome?: Outcome } {
  // Most of a batch's devices have the same few hours.
  const openings = new Map<string, Date>();

  return (claim) => {
    const { hours, event } = claim;
    if (!hours || (event.type !== 'notice' && event.type !== 'disruption')) return { claim };

    const key = JSON.stringify(hours);
    if (!openings.has(key)) openings.set(key, openingOf(hours, now));

    const opening = openings.get(key)!;
    const { holdsUntil, createdAt, expiresAt } = event;
    if (opening <= now && opening <= after(createdAt, GRACE_MS)) return { claim };
    if (!holdsUntil || holdsUntil <= latest(opening, now)) return { claim, outcome: EXPIRED };
    if (opening > now)
      return { claim, outcome: { kind: 'postponed', dueAt: opening, problem: OUTSIDE_HOURS } };

    const lifeMs = expiresAt.getTime() - createdAt.getTime();

    return { claim: { ...claim, event: { ...event, expiresAt: after(opening, lifeMs) } } };
  };
}
