import { type Platform, type Work, pollDueFeeds } from '@mannerly/polling';
import pLimit from 'p-limit';
import { summariseNextSource } from '../storage/summaries.ts';
import { importNextArchive } from './import-archive.ts';
import { realtimePoller } from './realtime-poller.ts';
import { schedulePoller } from './schedule-poller.ts';

export interface TransitBot {
  works: { realtime: Work; download: Work };
  /** Imports the archives that are waiting, such as one whose worker died. */
  importArchives(this: void, stopping?: AbortSignal): Promise<void>;
  summarise(this: void, stopping?: AbortSignal): Promise<void>;
}

/** All that one GTFS worker does. */
export function transitBot(platform: Platform): TransitBot {
  const { db, clock, log } = platform;
  const pollers = { realtime: realtimePoller(db), schedule: schedulePoller(db) };
  // This bounds a worker's memory, however many archives arrive together.
  const oneAtATime = pLimit(1);

  const importArchives = (stopping?: AbortSignal) =>
    oneAtATime(async () => {
      while (!stopping?.aborted && (await importNextArchive(db, log, clock.now(), stopping)));
    });

  return {
    importArchives,

    async summarise(stopping) {
      while (!stopping?.aborted && (await summariseNextSource(db, clock.now())));
    },

    works: {
      realtime: (turn) => pollDueFeeds(platform, turn, pollers),

      async download(turn) {
        const next = await pollDueFeeds(platform, turn, pollers);
        await importArchives(turn.interrupted);

        return next;
      },
    },
  };
}
