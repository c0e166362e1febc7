import { setFlagsFromString } from 'node:v8';
import { MINUTE, SECOND, repeat } from '@mannerly/config';
import { type Platform, type RunningApp, startTurns } from '@mannerly/sources';
import { arrivalDays, transitBot, transitUpkeep } from '@mannerly/transit';

const DOWNLOADS_AT_ONCE = 4;

export function start(platform: Platform): RunningApp {
  // A poll's runs all live until it ends. V8 takes that for a long life, and would put them where only a full collection frees them.
  setFlagsFromString('--no-allocation-site-pretenuring');

  const { db, clock, log, settings } = platform;
  const keptDays = arrivalDays(settings.env);
  const bot = transitBot(platform);
  const failed = (chore: string) => (err: unknown) => log.error({ err, chore }, 'a transit chore failed');

  const running = [
    startTurns(platform, 'realtime', bot.works.realtime),
    startTurns(platform, 'download', bot.works.download, { concurrency: DOWNLOADS_AT_ONCE }),
    repeat(3 * SECOND, bot.importArchives, failed('imports')),
    repeat(3 * SECOND, bot.summarise, failed('summaries')),
    repeat(5 * MINUTE, () => transitUpkeep(db, keptDays, clock.now()), failed('upkeep')),
  ];

  return {
    async stop() {
      await Promise.all(running.map((part) => part.stop()));
    },
  };
}
