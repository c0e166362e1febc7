import type { IncomingHttpHeaders } from 'node:http';
import { FOREVER } from '@mannerly/platform/clock';

/** The time a `Retry-After` header names. A date is measured against the site's own `Date`, whose clock may be off. */
export function parseRetryAfter(headers: IncomingHttpHeaders, now: Date): Date | null {
  const value = headers['retry-after']?.trim();
  if (!value) return null;

  const siteNow = Math.min(Date.parse(headers.date ?? '') || Infinity, now.getTime());
  const waitMs = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - siteNow;

  return waitMs > 0 ? new Date(now.getTime() + Math.min(waitMs, FOREVER)) : null;
}
