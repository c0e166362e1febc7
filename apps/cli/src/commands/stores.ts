import type { CrawlOptions } from '../stores/crawl.ts';
import type { InspectPageOptions } from '../stores/inspect-page.ts';
import { type ExportOptions, type Groups, exportCommand, wholeNumber, withStoreOptions } from './groups.ts';

export function addStoreCommands(groups: Groups): void {
  const { program, inspect } = groups;

  program
    .command('crawl <url...>')
    .description('add these stores, crawl what is due, print their offers and exit')
    .option('--concurrency <n>', 'requests in flight per store, 2 to 5 (default: 2)', wholeNumber(2, 5))
    .option('--limit <n>', 'the most pages to visit per store', wholeNumber(1), 500)
    .option('--contact <contact>', 'a web or e-mail address for the User-Agent, instead of MANNERLY_CONTACT')
    .action(async (urls: string[], options: CrawlOptions) =>
      (await import('../stores/crawl.ts')).crawl(urls, options),
    );

  program
    .command('move <store> <url>')
    .description('follow a store to its new domain, keeping its offers and their history')
    .action(async (id: string, url: string) => (await import('../stores/move.ts')).moveStore(id, url));

  exportCommand(groups, 'offers', 'the offers on sale').action(async (options: ExportOptions) =>
    (await import('../stores/export.ts')).exportOffers(options),
  );

  exportCommand(groups, 'prices', 'every change of price or availability').action(
    async (options: ExportOptions) => (await import('../stores/export.ts')).exportPrices(options),
  );

  withStoreOptions(inspect.command('page <file-or-url>'))
    .description('a page’s offers, the main one first')
    .option('--url <url>', 'the address that the file was saved from')
    .option('--explain', 'show the candidates for the price, and why one won')
    .action(async (input: string, options: InspectPageOptions) =>
      (await import('../stores/inspect-page.ts')).inspectPage(input, options),
    );

  inspect
    .command('sitemap <file-or-url>')
    .description('the pages and sitemaps that a sitemap lists')
    .option('--url <url>', 'the address that the file was saved from')
    .action(async (input: string, { url }: { url?: string }) =>
      (await import('../stores/inspect-sitemap.ts')).inspectSitemap(input, url),
    );

  inspect
    .command('robots <file-or-url> <url...>')
    .description('whether a robots.txt allows each URL')
    .requiredOption('--agent <name>', 'the bot’s name')
    .action(async (input: string, urls: string[], { agent }: { agent: string }) =>
      (await import('../stores/inspect-robots.ts')).inspectRobots(input, agent, urls),
    );
}
