import { Temporal } from 'temporal-polyfill';

// Throughout this package a day is a count of days since 1970-01-01, and an instant is Unix seconds.
export const DAY_SECONDS = 86_400;

export function isoDate(day: number): string {
  return new Date(day * DAY_SECONDS * 1000).toISOString().slice(0, 10);
}

export function isoInstant(instant: number | null): string | null {
  return instant === null ? null : new Date(instant * 1000).toISOString();
}

/** Reads `20270102`, or the same order with separators, as spreadsheets save it. */
export function parseDay(text: string): number | null {
  const parts = /^(\d{4})(\d\d)(\d\d)(?:\.0)?$|^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]00:00(?::00)?)?$/.exec(
    text,
  );
  if (!parts) return null;

  const [year = 0, month = 0, dayOfMonth = 0] = parts.slice(1).filter(Boolean).map(Number);
  const date = new Date(Date.UTC(year, month - 1, dayOfMonth));

  return year >= 1900 && date.getUTCMonth() === month - 1 ? date.getTime() / 1000 / DAY_SECONDS : null;
}

/** Monday is 0. */
export function weekday(day: number): number {
  return (((day + 3) % 7) + 7) % 7;
}

/** Reads `H:MM:SS`, where hours may pass 24, or `H:MM`. It runs twice per stop time, so it makes no objects. */
export function parseTime(text: string): number | null {
  let total = 0;
  let part = 0;
  let digits = 0;
  let colons = 0;

  for (let at = 0; at <= text.length; at++) {
    const digit = at < text.length ? text.charCodeAt(at) - 48 : 10;

    if (digit >= 0 && digit <= 9) {
      part = part * 10 + digit;
      digits++;
    } else if (digit === 10 && digits > 0 && digits <= 3 && (colons === 0 || part < 60)) {
      total = total * 60 + part;
      part = digits = 0;
      colons++;
    } else return null;
  }

  return colons === 3 ? total : colons === 2 ? total * 60 : null;
}

export interface ServiceClock {
  /** The instant that a service day's times count from: noon less 12 hours, which is not midnight when clocks change. */
  startOf(day: number): number;
  dayAt(instant: number): number;
}

export function serviceClock(timeZone: string): ServiceClock {
  const starts = new Map<number, number>();

  function startOf(day: number): number {
    let start = starts.get(day);
    if (start === undefined) {
      const noon = Temporal.PlainDate.from(isoDate(day)).toZonedDateTime({ timeZone, plainTime: '12:00' });
      starts.set(day, (start = noon.epochMilliseconds / 1000 - DAY_SECONDS / 2));
    }

    return start;
  }

  function dayAt(instant: number): number {
    const day = Math.floor(instant / DAY_SECONDS);

    return instant < startOf(day) ? day - 1 : instant < startOf(day + 1) ? day : day + 1;
  }

  return { startOf, dayAt };
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(Temporal.Now.zonedDateTimeISO(name));
  } catch {
    return false;
  }
}
