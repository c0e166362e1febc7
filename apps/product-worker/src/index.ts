import { expectShortLivedWork } from '@mannerly/platform';
import { crawlWork } from '@mannerly/products';
import { type Platform, type RunningApp, startTurns } from '@mannerly/polling';

export function start(platform: Platform): RunningApp {
  expectShortLivedWork();

  return startTurns(platform, 'crawl', crawlWork(platform));
}
