import { FEED_AS_PAGE, LIST_ONLY, type NoticeSourceEntry, PAGE_AS_FEED } from '@mannerly/notices';
import type { SourceStatus } from '@mannerly/sources';
import { REALTIME_AS_SCHEDULE, type TransitEntry } from '@mannerly/transit';
import type { Fix } from './listing.ts';

const says = ({ feeds }: SourceStatus, problem: string) => feeds.some((feed) => feed.problem === problem);

export function storeFix({ details: { movedTo } }: SourceStatus): Fix | undefined {
  return typeof movedTo === 'string'
    ? { label: `Move it to ${movedTo}`, patch: { url: movedTo } }
    : undefined;
}

export function noticeFix(status: SourceStatus, { feed, page }: NoticeSourceEntry): Fix | undefined {
  if (says(status, PAGE_AS_FEED)) return { label: 'Read it as a page', patch: { feed: null, page: feed } };
  if (!says(status, FEED_AS_PAGE)) return undefined;

  const dropped = Object.fromEntries(['page', ...LIST_ONLY].map((key) => [key, null]));

  return { label: 'Read it as a feed', patch: { ...dropped, feed: page } };
}

export function transitFix(status: SourceStatus, { schedule, realtime = [] }: TransitEntry): Fix | undefined {
  return says(status, REALTIME_AS_SCHEDULE)
    ? {
        label: 'Read it as a realtime feed',
        patch: { schedule: null, realtime: [...new Set([...realtime, schedule])] },
      }
    : undefined;
}
