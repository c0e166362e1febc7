import * as z from 'zod';

/** In the order of ISO 8601, where Monday is day 1. */
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** What a delivery says while it waits for them. */
export const OUTSIDE_HOURS = 'held: outside this device’s hours';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const timeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time of day, such as 07:30');

export const hoursSchema = z.strictObject({
  timeZone: z.string().max(64).refine(isTimeZone, 'must be a time zone, such as Europe/Warsaw'),
  windows: z
    .array(
      z.strictObject({
        days: z.array(z.enum(WEEKDAYS)).min(1).max(7).describe('The days on which it begins'),
        from: timeOfDay,
        to: timeOfDay.describe('On the next day, unless it is later than `from`'),
      }),
    )
    .min(1)
    .max(6),
});

export type Hours = z.output<typeof hoursSchema>;
