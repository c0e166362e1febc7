import type { SourceKind } from '@mannerly/sources';
import { eraseNotices } from '../storage/erase.ts';
import { countOpenNotices } from '../storage/find.ts';
import { acceptHeldList } from '../storage/review.ts';
import { separateByLicence } from '../storage/separate.ts';
import { NO_FOOTERS } from '../text/footers.ts';
import { type NoticeSourceEntry, expiryOf, noticeEntry } from './entry.ts';

export const ROLES = { feed: 'notice-feed', page: 'notice-page' } as const;

export const noticeKind: SourceKind<NoticeSourceEntry> = {
  kind: 'notices',
  section: 'notices',
  entry: noticeEntry,
  erase: eraseNotices,
  relicensed: separateByLicence,

  describe({ operator, feed, page }) {
    const url = (feed ?? page)!;

    return {
      name: operator,
      url,
      feeds: [{ role: feed ? ROLES.feed : ROLES.page, url, kind: 'notices' }],
      roles: Object.values(ROLES),
    };
  },

  acceptHeld: (tx, { config }, held, now) =>
    acceptHeldList(tx, held, { now, expireAfter: expiryOf(config), footers: NO_FOOTERS }),

  async status(db, sources, now) {
    const ids = sources.map(({ id }) => id);
    const counts = await countOpenNotices(db, ids, now);

    return new Map(ids.map((id) => [id, { details: { activeNotices: counts.get(id) ?? 0 } }]));
  },
};
