// Crawlee gets the easier job: it fetches, parses and looks up the markup, and stores nothing.
import { json } from 'node:stream/consumers';
import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';

const { urls, concurrency } = await json(process.stdin);
let pages = 0;

log.setLevel(LogLevel.OFF);

const crawler = new CheerioCrawler(
  {
    minConcurrency: concurrency,
    maxConcurrency: concurrency,
    requestHandler({ $ }) {
      $('script[type="application/ld+json"]').text();
      $('[itemprop=price], meta[property="product:price:amount"]').attr('content');
      pages += 1;
    },
  },
  new Configuration({ persistStorage: false }),
);

const before = process.cpuUsage();
await crawler.run(urls);
const { user, system } = process.cpuUsage(before);

console.log(
  JSON.stringify({ pages, cpuMs: (user + system) / 1000, peakMb: process.resourceUsage().maxRSS / 1024 }),
);
