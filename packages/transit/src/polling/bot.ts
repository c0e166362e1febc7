import { type Platform, type Work, pollDueFeeds } from '@mannerly/polling';
import { importNextArchive } from '../storage/archives.ts';
import { summariseNextSource } from '../storage/summaries.ts';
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
  const pollers = { realtime: realtimePoller(db), schedule: schedulePoller() };
  let importing: Promise<unknown> = Promise.resolve();

  // One at a time, which bounds a worker's memory however many archives arrive together.
  function importArchives(stopping?: AbortSignal): Promise<void> {
    const next = importing.then(async () => {
      while (!stopping?.aborted && (await importNextArchive(db, log, clock.now(), stopping)));
    });
    importing = next.catch(() => {});

    return next;
  }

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
