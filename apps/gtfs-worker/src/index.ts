import { MINUTE, SECOND, expectShortLivedWork, repeat } from '@mannerly/platform';
import { type Platform, type RunningApp, startTurns } from '@mannerly/polling';
import { arrivalDays, transitBot, transitUpkeep } from '@mannerly/transit';

const DOWNLOADS_AT_ONCE = 4;

export function start(platform: Platform): RunningApp {
  expectShortLivedWork();

  const { db, clock, log, settings } = platform;
  const keptDays = arrivalDays(settings.env);
  const bot = transitBot(platform);
  const failed = (chore: string) => (err: unknown) => log.error({ err, chore }, 'a transit chore failed');

  const running = [
    startTurns(platform, 'realtime', bot.works.realtime),
    startTurns(platform, 'download', bot.works.download, { concurrency: DOWNLOADS_AT_ONCE }),
    repeat(5 * SECOND, bot.importArchives, failed('imports')),
    repeat(5 * SECOND, bot.summarise, failed('summaries')),
    repeat(5 * MINUTE, () => transitUpkeep(db, keptDays, clock.now()), failed('upkeep')),
  ];

  return {
    async stop() {
      await Promise.all(running.map((part) => part.stop()));
    },
  };
}
