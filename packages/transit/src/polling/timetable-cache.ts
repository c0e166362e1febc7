import { HOUR } from '@mannerly/platform';
import type { Timetable } from '../schedule/timetable.ts';

const KEPT_UNUSED = HOUR;

/** A version never changes, so a worker loads it once. It lets go when the version is pruned or its source is no longer polled. */
export function cachedTimetables(load: (version: number) => Promise<Timetable>) {
  const bySource = new Map<string, { usedAt: number; versions: Map<number, Promise<Timetable>> }>();

  return (sourceId: string, ids: number[], now: Date): Promise<Timetable[]> => {
    const held = bySource.get(sourceId)?.versions;
    const versions = new Map(ids.map((id) => [id, held?.get(id) ?? load(id)]));

    // Set anew, so that the longest unused come first.
    bySource.delete(sourceId);
    bySource.set(sourceId, { usedAt: now.getTime(), versions });

    for (const [id, { usedAt }] of bySource) {
      if (now.getTime() - usedAt < KEPT_UNUSED) break;
      bySource.delete(id);
    }

    return Promise.all(versions.values()).catch((error: unknown) => {
      bySource.delete(sourceId);
      throw error;
    });
  };
}
