import { InputError } from '@mannerly/platform/errors';
import { decodeText } from '@mannerly/net/text';
import { parseFeed } from 'feedsmith';
import { LIMITS } from '../limits.ts';
import { dateReader } from '../meaning/time-zones.ts';
import { webLink } from '../text/links.ts';
import { htmlOfText, sanitise } from '../text/sanitise.ts';
import { type Document, type Entry, type Listing, ownLinks, withinLimit } from './entry.ts';

export const PAGE_AS_FEED =
  'It is a web page, not a feed (a list of notices with no feed is read with `page`).';

/** An item of any format, as the feed spells it. */
interface Item {
  guid?: string;
  link?: string;
  title?: string;
  summary?: string;
  content?: string;
  published?: string;
  updated?: string;
  /** `xml:base`: what the item's links are relative to. */
  base?: string;
}

interface Channel {
  home?: string;
  language?: string;
  base?: string;
  items?: Item[];
}

/** Feeds put markup in fields declared as text, and text in fields declared as markup. */
function markup(field: string | undefined): string {
  if (!field) return '';

  return /<\/\w+>|<(br|p|hr|img|li)\b|&#?\w+;/i.test(field) ? field : htmlOfText(field);
}

function pageLink(links: { href?: string; rel?: string }[] | undefined): string | undefined {
  return links?.find((link) => (link.rel ?? 'alternate') === 'alternate')?.href;
}

function channelOf({ format, feed }: ReturnType<typeof parseFeed<string>>): Channel {
  switch (format) {
    case 'rss':
      return {
        home: feed.link,
        language: feed.language,
        base: feed.xml?.base,
        items: feed.items?.map((item) => ({
          base: item.xml?.base,
          guid: item.guid?.value,
          link:
            item.link ??
            pageLink(item.atom?.links) ??
            (item.guid?.isPermaLink === false ? undefined : (webLink(item.guid?.value, null) ?? undefined)),
          title: item.title,
          summary: item.description,
          content: item.content?.encoded,
          published: item.pubDate ?? item.dc?.dates?.[0],
          updated: item.atom?.updated,
        })),
      };
    case 'rdf':
      return {
        home: feed.link,
        language: feed.dc?.languages?.[0],
        items: feed.items?.map((item) => ({
          guid: item.rdf?.about,
          link: item.link,
          title: item.title,
          summary: item.description,
          content: item.content?.encoded,
          published: item.dc?.dates?.[0],
        })),
      };
    case 'atom':
      return {
        home: pageLink(feed.links),
        language: feed.xml?.lang,
        base: feed.xml?.base,
        items: feed.entries?.map((entry) => ({
          guid: entry.id,
          base: entry.xml?.base,
          link: pageLink(entry.links) ?? webLink(entry.id, null) ?? undefined,
          title: entry.title?.value,
          summary: entry.summary?.value,
          content: entry.content?.value,
          published: entry.published,
          updated: entry.updated,
        })),
      };
    case 'json':
      return {
        home: feed.home_page_url,
        language: feed.language,
        items: feed.items?.map((item) => ({
          guid: item.id,
          link: item.url ?? item.external_url,
          title: item.title,
          summary: item.summary,
          content: item.content_html ?? (item.content_text && `<p>${htmlOfText(item.content_text)}</p>`),
          published: item.date_published,
          updated: item.date_modified,
        })),
      };
  }
}

/** The parser builds the whole tree before anything can be counted. */
function refuseOversized(text: string): void {
  let elements = 0;

  for (const [, isTag] of text.matchAll(/<!\[CDATA\[[^]*?(?:\]\]>|$)|<([^/!])/g))
    if (isTag && ++elements > LIMITS.elements)
      throw new InputError(`It has over ${LIMITS.elements} elements.`);
}

function parse(text: string): Channel {
  let parsed: ReturnType<typeof parseFeed<string>>;
  refuseOversized(text);

  try {
    parsed = parseFeed(text);
  } catch {
    if (/<(html|body)\b/i.test(text)) throw new InputError(PAGE_AS_FEED);

    throw new InputError(`It is ${text.trim() ? 'not a well-formed RSS, Atom or JSON feed' : 'empty'}.`);
  }

  // The parser takes half a feed without complaint, and the lost half would look like dropped notices.
  if (parsed.format !== 'json' && !/<\/(\w+:)?(rss|feed|rdf)\s*>|<feed\b[^<>]*\/>/i.test(text)) {
    throw new InputError('The feed is cut short.');
  }

  return channelOf(parsed);
}

/** Reads RSS 1 and 2, Atom and JSON Feed. Authors are left out: they are personal data. */
export function readFeed(document: Document, rules: { timeZone?: string } = {}): Listing {
  const { bytes, url, contentType } = document;
  const { home, language, items = [], ...channel } = parse(decodeText(bytes, contentType));
  const address = url ?? webLink(home, null);
  const base = webLink(channel.base, address) ?? address;
  const dates = dateReader(rules.timeZone, base, language);

  const entries = withinLimit(items).map((item): Entry => {
    const ownBase = webLink(item.base, base);
    const link = webLink(item.link, ownBase ?? base);
    const clean = (field: string | undefined) =>
      field ? sanitise(markup(field), ownBase ?? link ?? webLink('.', base)) : '';
    const summaryHtml = clean(item.summary);

    return {
      guid: item.guid ?? null,
      link,
      titleHtml: clean(item.title),
      summaryHtml,
      html: clean(item.content) || summaryHtml,
      publishedAt: dates.read(item.published),
      updatedAt: dates.read(item.updated),
    };
  });

  return {
    lacksTimeZone: dates.lacksTimeZone,
    entries: entries.filter((entry) => entry.titleHtml || entry.html || entry.link),
    // The last stands in for an entry's missing link. The feed's own address must not: any word in it may be a key.
    homes: [...ownLinks(document), webLink(home, base) ?? webLink('/', base)].filter((link) => link !== null),
  };
}
