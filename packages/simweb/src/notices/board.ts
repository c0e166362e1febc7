import type { Resource } from '../site/resource.ts';
import { type Site, type SiteOptions, startSite } from '../site/site.ts';
import { entryPage, listPage, rssFeed } from './pages.ts';

export interface BoardNotice {
  /** Its page is at `/notices/<slug>/`. */
  slug: string;
  /** Null leaves it out of the feed. */
  guid: string | null;
  headline: string;
  lines: string[];
  /** Markup. */
  body: string;
  publishedAt: Date;
}

export interface BoardOptions extends SiteOptions {
  operator?: string;
  language?: 'pl' | 'en';
  /** How many of the latest notices the feed shows. Ten unless given. */
  feedLength?: number;
  /** What the list's `Last-Modified` does. It follows changes unless given. */
  lastModified?: 'honest' | 'none' | Date;
  crawlDelay?: number;
}

/** When something was published, edited or withdrawn, on the site's clock. */
export interface BoardChange {
  at: number;
  path: string;
  withdrawn: boolean;
}

export interface NoticeBoard extends Site {
  feedUrl: string;
  listUrl: string;
  /** The newest first. */
  notices: BoardNotice[];
  changes: BoardChange[];
  publish(notice: Pick<BoardNotice, 'headline'> & Partial<BoardNotice>): BoardNotice;
  /** An entry shows the edit in the feed only if its headline, lines or date change. */
  edit(notice: BoardNotice, edits: Partial<BoardNotice>): void;
  withdraw(notice: BoardNotice): void;
}

export const FEED_PATH = '/feed/';
export const LIST_PATH = '/disruptions';

export function pathOf({ slug }: BoardNotice): string {
  return `/notices/${slug}/`;
}

/**
 * An operator's site that shows its notices in two ways. The feed works like Warsaw's: an item's title only lists
 * lines, its description is the headline, and the text is on its page, above a footer. The list has no feed,
 * shows only current notices, and has a clock, a token and a banner that differ on every load.
 */
export async function startNoticeBoard(options: BoardOptions = {}): Promise<NoticeBoard> {
  const {
    now = () => new Date(),
    operator = 'City Transit',
    language = 'pl',
    feedLength = 10,
    lastModified = 'honest',
  } = options;
  const notices: BoardNotice[] = [];
  const changes: BoardChange[] = [];
  let changedAt = new Date(now().getTime() - 60_000);
  let [published, loads] = [0, 0];

  function modified(): Pick<Resource, 'modifiedAt'> {
    return lastModified === 'none'
      ? {}
      : { modifiedAt: lastModified === 'honest' ? changedAt : lastModified };
  }

  function note(notice: BoardNotice, withdrawn = false) {
    // Last-Modified counts in seconds, so each change takes one of its own.
    changedAt = new Date(Math.max(now().getTime(), changedAt.getTime() + 1000));
    changes.push({ at: now().getTime(), path: pathOf(notice), withdrawn });
  }

  const site = await startSite({
    ...options,
    content({ pathname, origin }) {
      const look = { operator, language, origin, now: now(), load: ++loads };
      const notice = notices.find((candidate) => pathOf(candidate) === pathname);
      const entries = notices.map((entry) => ({ ...entry, path: pathOf(entry) }));

      if (pathname === '/robots.txt') {
        return {
          type: 'text/plain',
          body: `User-agent: *\nDisallow: /admin/\nCrawl-delay: ${options.crawlDelay ?? 0}\n`,
        };
      }
      if (pathname === FEED_PATH) {
        const body = rssFeed(look, entries.slice(0, feedLength));

        return {
          type: 'application/rss+xml',
          body,
          ...modified(),
          ...(lastModified !== 'honest' && { etag: false }),
        };
      }
      if (pathname === LIST_PATH) return { body: listPage(look, entries), etag: false, ...modified() };

      return notice && entryPage(look, notice);
    },
  });

  return {
    ...site,
    feedUrl: site.url + FEED_PATH,
    listUrl: site.url + LIST_PATH,
    notices,
    changes,

    publish(given) {
      const number = ++published;
      const notice = {
        slug: `notice-${number}`,
        guid: `${site.url}/?p=${number}`,
        lines: [],
        body: '',
        publishedAt: now(),
        ...given,
      };

      notices.unshift(notice);
      note(notice);

      return notice;
    },

    edit(notice, edits) {
      note(Object.assign(notice, edits));
    },

    withdraw(notice) {
      notices.splice(notices.indexOf(notice), 1);
      note(notice, true);
    },
  };
}
