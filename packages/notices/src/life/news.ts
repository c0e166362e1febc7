import { DAY, HOUR } from '@mannerly/platform';

/** Up to this many new entries in one read are taken one by one. More are likelier to be a list that has been filled. */
const FEW = 5;

export interface Arrival {
  now: Date;
  /** The list's last good read. */
  lastReadAt: Date | null;
  /** How many entries in this read were never seen before. */
  newEntries: number;
  /** How much later than its date an entry may really have been published, as when the date has no time of day. */
  dateSlackMs: number;
}

/** Whether an entry that was never seen before is an old one that has only now come into view. */
export function isOldEntry(date: number, { now, lastReadAt, newEntries, dateSlackMs }: Arrival): boolean {
  const lastLook = Math.max(lastReadAt?.getTime() ?? 0, now.getTime() - DAY);

  // A lone entry is often dated by when it was drafted, or by when the trouble began.
  return date + dateSlackMs < lastLook - (isBulk(newEntries) ? HOUR : DAY);
}

export function isBulk(newEntries: number): boolean {
  return newEntries > FEW;
}

/** Whether a change to this many of a list's entries at once is held until later reads agree. */
export function isSweeping(changed: number, listed: number): boolean {
  return changed >= 3 && changed > listed / 2;
}
