import { escapeMarkup } from '../site/markup.ts';

interface Look {
  operator: string;
  language: 'pl' | 'en';
  origin: string;
  now: Date;
  /** Counts the site's answers. */
  load: number;
}

interface Entry {
  path: string;
  guid: string | null;
  /** In a feed. Unless it is given, an item's title only lists the lines. */
  title?: string;
  headline: string;
  lines: string[];
  body: string;
  publishedAt: Date;
}

const WORDS = {
  pl: {
    listed: 'Utrudnienia w komunikacji',
    list: 'Zakłócenia w ruchu',
    none: 'Obecnie brak utrudnień.',
    more: 'Czytaj więcej',
    clock: 'Stan na',
    footer: '<p>Aktualne informacje także w naszej aplikacji.</p><p>Infolinia: 19 000</p>',
  },
  en: {
    listed: 'Disruption on lines',
    list: 'Service disruptions',
    none: 'There are currently no disruptions.',
    more: 'Read more',
    clock: 'As of',
    footer: '<p>Get the latest news in our app.</p><p>Hotline: 19 000</p>',
  },
};

const BANNERS = ['Buy tickets in the app', 'We are hiring drivers', 'Summer timetable is coming'];

function page({ operator, language, load }: Look, title: string, main: string): string {
  return `<!doctype html><html lang="${language}"><head><meta charset="utf-8">
<title>${escapeMarkup(`${title} – ${operator}`)}</title><meta name="csrf-token" content="token-${load}"></head><body>
<header><nav><ul><li><a href="/">Home page of the operator</a></li><li><a href="/tickets">Tickets and fares</a></li></ul></nav></header>
<main class="page-main"><div class="promo-banner">${BANNERS[load % BANNERS.length]}</div>
<h1>${escapeMarkup(title)}</h1>${main}</main>
<footer><p>© ${escapeMarkup(operator)}</p></footer></body></html>`;
}

export function entryPage(look: Look, { headline, body }: Pick<Entry, 'headline' | 'body'>): string {
  return page(
    look,
    headline,
    `<div class="impediment-content">${body}<hr>${WORDS[look.language].footer}</div>`,
  );
}

export function listPage(look: Look, entries: Entry[]): string {
  const words = WORDS[look.language];
  const articles = entries.map(
    ({ path, headline, publishedAt }) => `<article><h2><a href="${path}">${escapeMarkup(headline)}</a></h2>
<time datetime="${publishedAt.toISOString()}">${publishedAt.toISOString().slice(0, 10)}</time>
<a href="${path}?utm_source=${look.load}">${words.more}</a></article>`,
  );

  return page(
    look,
    words.list,
    `<p>${words.clock} ${look.now.toISOString().slice(11, 19)}</p><div class="list">${articles.join('') || `<p>${words.none}</p>`}</div>`,
  );
}

export function rssFeed({ operator, language, origin }: Look, entries: Entry[]): string {
  const items = entries.map(
    ({ path, guid, title, headline, lines, publishedAt }) => `<item>
<title>${escapeMarkup(title ?? `${WORDS[language].listed}: ${lines.join(', ')}`)}</title><link>${origin}${path}</link>
<dc:creator>Duty dispatcher</dc:creator><pubDate>${publishedAt.toUTCString()}</pubDate>
${guid === null ? '' : `<guid isPermaLink="false">${escapeMarkup(guid)}</guid>`}
<description><![CDATA[${headline}]]></description><content:encoded><![CDATA[${headline}]]></content:encoded></item>`,
  );

  return `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><title>${escapeMarkup(operator)}</title><link>${origin}</link><language>${language}</language>
${items.join('\n')}</channel></rss>`;
}
