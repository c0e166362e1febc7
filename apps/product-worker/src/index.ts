import { setFlagsFromString } from 'node:v8';
import { crawlWork } from '@mannerly/products';
import { type Platform, type RunningApp, startTurns } from '@mannerly/sources';

const V8_FLAGS = [
  // On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  '--heap-growing-percent=100',
  // The reader is hundreds of small rules. Inlining them all costs seconds of compiling and gains nothing.
  '--max-inlined-bytecode-size-cumulative=150',
  // Little of a page outlives its reading, so helper threads would mostly wait for each other.
  '--no-parallel-scavenge',
];

export function start(platform: Platform): RunningApp {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);

  return startTurns(platform, 'crawl', crawlWork(platform));
}
