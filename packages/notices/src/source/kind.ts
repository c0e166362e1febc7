import { sql } from '@mannerly/db';
import type { SourceKind } from '@mannerly/sources';
import { eraseNotices } from '../storage/erase.ts';
import { separateByLicence } from '../storage/separate.ts';
import { type NoticeEntry, noticeEntry } from './entry.ts';

export const ROLES = { feed: 'notice-feed', page: 'notice-page' } as const;

export const noticeKind: SourceKind<NoticeEntry> = {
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

  async status(db, sources, now) {
    const counts = await db.query<{ id: string; activeNotices: number }>(sql`
      SELECT id, (
        SELECT count(*) FROM notices WHERE source_id = given.id AND NOT ended AND (expires_at IS NULL OR expires_at > ${now})
      ) AS active_notices
      FROM unnest(${sources.map((source) => source.id)}::text[]) AS given (id)`);

    return new Map(counts.map(({ id, ...details }) => [id, { details }]));
  },
};
