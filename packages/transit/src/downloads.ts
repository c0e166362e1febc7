import { MINUTE, SECOND } from '@mannerly/platform/clock';
import { CONDUCT } from '@mannerly/platform/conduct';

/** The limits on each kind of file, and the promised gap between two reads of one. */
export const ARCHIVE_DOWNLOAD = {
  limits: { maxBytes: 1024 * 2 ** 20, timeoutMs: 15 * MINUTE, spool: true },
  gapMs: CONDUCT.transit.archiveEvery,
};

export const SNAPSHOT_DOWNLOAD = {
  limits: { maxBytes: 64 * 2 ** 20, timeoutMs: 20 * SECOND },
  gapMs: CONDUCT.transit.realtimeEvery.soonest,
};
