export { SITEMAP_LIMITS, type SitemapEntry } from './entry.ts';
export { type SitemapRank, sitemapRank } from './rank.ts';
export { type SitemapOptions, readSitemap } from './read-sitemap.ts';
