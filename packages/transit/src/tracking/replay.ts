// Runs recorded snapshots through the live logic. A recording may interleave a feed of vehicles with one of trip
// updates; each keeps its own state, as it does when live.
import { type History, enterSlot, slotAt } from '../prediction/history.ts';
import { type FeedView, serviceOf } from '../prediction/service.ts';
import { type Freshness, judgeSnapshot } from '../realtime/freshness.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import { isoDate, isoInstant } from '../schedule/service-day.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { announcedIn, withoutSkipped } from './announced.ts';
import type { Arrival } from './arrival-record.ts';
import { arrivalOf, callKey, judgedTimes, strongest } from './arrival.ts';
import { type Observed, closeRun } from './observe.ts';
import { type Knowledge, trackSnapshot } from './track-snapshot.ts';

/** In seconds, how far ahead a replay shows predictions. */
const SHOWN_AHEAD = 30 * 60;

type Snapshots = AsyncIterable<Snapshot> | Iterable<Snapshot>;
type Feed = Knowledge & FeedView & { freshness: Freshness | null };

export interface Prediction {
  madeAt: string;
  tripId: string;
  serviceDate: string;
  stopId: string;
  stopSequence: number;
  expectedAt: string;
  earliest: string;
  latest: string;
}

export function startReplay(timetables: Timetable[]) {
  const newFeed = (): Feed => ({ runs: new Map(), liveAt: 0, freshness: null });
  const [vehicles, updates] = [newFeed(), newFeed()];
  const histories = new Map<number, History>();
  const kept = new Map<string, Observed>();

  function turnHour({ learned }: Feed, now: number): void {
    if (!learned || !timetables[0]) return;

    const slot = slotAt(timetables[0], now);
    const ended = enterSlot(learned, slot, histories.get(slot) ?? [], now);
    if (ended) histories.set(ended.slot, ended.history);
  }

  return {
    /** Answers with the time that the snapshot speaks of, or null if it is no news. */
    add(snapshot: Snapshot): number | null {
      const feed = snapshot.vehicles.length > 0 ? vehicles : updates;
      const { verdict, freshness } = judgeSnapshot(feed.freshness, snapshot, null);
      feed.freshness = freshness;
      if (verdict !== 'new' && verdict !== 'restamped') return null;

      const now = (feed.liveAt = freshness.at);
      const announced = announcedIn(() => [updates.runs], now);
      const { calls, withdrawn } = trackSnapshot(feed, snapshot, { timetables, announced, now });

      strongest(calls, kept);
      for (const key of withdrawn.map(callKey)) if (kept.get(key)?.basis === 'prediction') kept.delete(key);
      turnHour(feed, now);

      return now;
    },

    service: (now: number) => serviceOf([vehicles, updates], timetables, now),

    /** Ends the replay, and gives its calls in order of time. */
    finish(): Observed[] {
      const open = [vehicles, updates].flatMap(({ runs }) =>
        [...runs.values()].flatMap((run) => closeRun(run, timetables)),
      );
      const announced = announcedIn(() => [updates.runs], updates.liveAt);

      return [...strongest(withoutSkipped(open, announced), kept).values()].sort(
        (a, b) => judgedTimes(a).observed - judgedTimes(b).observed || a.stopSequence - b.stopSequence,
      );
    },
  };
}

export async function replaySnapshots(snapshots: Snapshots, timetables: Timetable[]): Promise<Arrival[]> {
  const replay = startReplay(timetables);
  for await (const snapshot of snapshots) replay.add(snapshot);

  return replay.finish().map((call) => arrivalOf(call, null));
}

/** What would have been served after each snapshot. */
export async function* replayPredictions(snapshots: Snapshots, timetables: Timetable[]) {
  const replay = startReplay(timetables);

  for await (const snapshot of snapshots) {
    const now = replay.add(snapshot);
    if (now === null) continue;

    const madeAt = isoInstant(now)!;

    yield [...replay.service(now).trips.values()].flatMap(({ tripId, day, calls }) =>
      calls()
        .filter(({ expectedAt, skipped }) => !skipped && expectedAt >= now && expectedAt <= now + SHOWN_AHEAD)
        .map(({ stopId, stopSequence, expectedAt, earliest, latest }): Prediction => ({
          madeAt,
          tripId,
          serviceDate: isoDate(day),
          stopId,
          stopSequence,
          expectedAt: isoInstant(expectedAt)!,
          earliest: isoInstant(earliest)!,
          latest: isoInstant(latest)!,
        })),
    );
  }
}
