import { brokenPromises } from '../judge/every-bot.ts';
import { type Check, HOUR, type Terms, revisits, verdict } from '../judge/terms.ts';
import type { LoggedRequest } from '../site/request-log.ts';

const pollsSparingly: Check = function* (log) {
  const polls = log.filter(({ method, path }) => method === 'GET' && path.endsWith('.pb'));

  for (const [request, earlier] of revisits(polls)) {
    if (request.at - earlier.at < 10_000) yield [request, 'came within ten seconds of the last'];
  }
};

const downloadsDaily: Check = function* (log) {
  const downloads = log.filter(({ method, path }) => method === 'GET' && path.endsWith('.zip'));

  for (const [request, earlier] of revisits(downloads)) {
    if (earlier.status === 200 && request.at - earlier.at < 24 * HOUR)
      yield [request, 'came within a day of a download'];
  }
};

/** Judges a bus operator's log by the GTFS collector's shortest gaps and every bot's promises. Empty if none was broken. */
export function brokenCollectorPromises(log: LoggedRequest[], terms: Terms = {}): string[] {
  return [...brokenPromises(log, terms), ...verdict({ 21: pollsSparingly, 22: downloadsDaily }, log, terms)];
}
