import { expectShortLivedWork } from '@mannerly/config';
import { crawlWork } from '@mannerly/products';
import { type Platform, type RunningApp, startTurns } from '@mannerly/sources';

export function start(platform: Platform): RunningApp {
  expectShortLivedWork();

  return startTurns(platform, 'crawl', crawlWork(platform));
}
