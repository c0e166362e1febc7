import type { IncomingHttpHeaders } from 'node:http';
import { FOREVER } from '@mannerly/platform/clock';

/** In milliseconds, or NaN. HTTP dates are in GMT, but the old asctime form does not say so and would be read as local time. */
export function parseHttpDate(text: string | null | undefined): number {
  const date = text?.trim() ?? '';

  return Date.parse(
    /:\d\d( \d{4})?$/.test(date) && !/[+-]\d\d:\d\d$/.test(date)
      ? `${date.replace(/(?<=\d)T/, ' ')} GMT`
      : date,
  );
}

/** The time a `Retry-After` header names. A date is measured against the site's own `Date`, whose clock may be off. */
export function parseRetryAfter(headers: IncomingHttpHeaders, now: Date): Date | null {
  const value = headers['retry-after']?.trim();
  if (!value) return null;

  const siteNow = Math.min(parseHttpDate(headers.date) || Infinity, now.getTime());
  const waitMs = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : parseHttpDate(value) - siteNow;

  return waitMs > 0 ? new Date(now.getTime() + Math.min(waitMs, FOREVER)) : null;
}
