import { setFlagsFromString } from 'node:v8';
import { crawlWork } from '@mannerly/products';
import { type Platform, type RunningApp, startTurns } from '@mannerly/sources';

export function start(platform: Platform): RunningApp {
  // On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=100');

  return startTurns(platform, 'crawl', crawlWork(platform));
}
