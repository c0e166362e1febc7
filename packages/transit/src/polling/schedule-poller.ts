import { CONDUCT, DAY, SECOND } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import type { Body } from '@mannerly/net/body';
import { OtherKindError, type Poller } from '@mannerly/polling';
import { ARCHIVE_DOWNLOAD } from '../downloads.ts';
import type { TransitEntry } from '../entry.ts';
import { readSnapshot } from '../realtime/decode.ts';
import { withArchive } from '../schedule/archive.ts';
import { reopenHeldArchive, saveArchive } from '../storage/archives.ts';
import { SCHEDULE_ASPECT } from './import-archive.ts';

export const REALTIME_AS_SCHEDULE =
  'It is a realtime feed, not a schedule (such a feed is read with `realtime`).';

function isRealtime(body: Body, { json }: TransitEntry): Promise<boolean> {
  return readSnapshot(body, { json }).then(
    () => body.size > 0,
    () => false,
  );
}

/** It only keeps the archive. The import is separate work, so that one which is cut off needs no second download. */
export function schedulePoller(db: Db): Poller<TransitEntry> {
  return {
    ...ARCHIVE_DOWNLOAD,
    gapCountsDownloads: true,
    backOff: { first: 30 * SECOND, longest: CONDUCT.transit.longestBackOff },
    unconditionalEveryMs: 7 * DAY,
    head: 'learned',

    async read({ source }, fetched) {
      // An error page must not take the place of the last archive.
      await withArchive(fetched.body, () => saveArchive(db, source.id, fetched)).catch(
        async (error: unknown) => {
          throw (await isRealtime(fetched.body, source.config))
            ? new OtherKindError(REALTIME_AS_SCHEDULE)
            : error;
        },
      );

      return {};
    },

    // The same archive once more is a read that agrees with one that is held.
    unchanged: async ({ source }) => ({
      store: (tx) => reopenHeldArchive(tx, source.id, SCHEDULE_ASPECT, { accepted: false }),
    }),
  };
}
