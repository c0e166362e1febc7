import { escapeMarkup } from '../site/markup.ts';
import type { Resource } from '../site/resource.ts';

export type SitemapEntry = string | { url: string; lastmod?: Date | null };

function sitemapXml(root: string, element: string, entries: SitemapEntry[]): Resource {
  const lines = entries.map((entry) => {
    const { url, lastmod } = typeof entry === 'string' ? { url: entry, lastmod: null } : entry;
    const date = lastmod ? `<lastmod>${lastmod.toISOString()}</lastmod>` : '';

    return `<${element}><loc>${escapeMarkup(url)}</loc>${date}</${element}>\n`;
  });

  return {
    type: 'application/xml',
    body: `<?xml version="1.0" encoding="UTF-8"?>
<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${lines.join('')}</${root}>`,
  };
}

export function urlset(entries: SitemapEntry[]): Resource {
  return sitemapXml('urlset', 'url', entries);
}

export function sitemapIndex(entries: SitemapEntry[]): Resource {
  return sitemapXml('sitemapindex', 'sitemap', entries);
}
