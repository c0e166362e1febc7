import { CONDUCT, DAY, SECOND } from '@mannerly/platform';
import type { Poller } from '@mannerly/polling';
import { ARCHIVE_DOWNLOAD } from '../downloads.ts';
import type { TransitEntry } from '../entry.ts';
import { withArchive } from '../schedule/archive.ts';
import { saveArchive } from '../storage/archives.ts';

/** It only keeps the archive. The import is separate work, so that one which is cut off needs no second download. */
export function schedulePoller(): Poller<TransitEntry> {
  return {
    ...ARCHIVE_DOWNLOAD,
    gapCountsDownloads: true,
    backOff: { first: 30 * SECOND, longest: CONDUCT.transit.longestBackOff },
    unconditionalEveryMs: 7 * DAY,
    head: 'learned',

    async read({ source, turn }, fetched) {
      // An error page must not take the place of the last archive.
      await withArchive(fetched.body, () => saveArchive(turn.db, source.id, fetched));

      return {};
    },
  };
}
