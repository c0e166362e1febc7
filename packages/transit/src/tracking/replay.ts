import { type Freshness, judgeSnapshot } from '../realtime/freshness.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Arrival, arrivalOf, judgedTimes, strongest } from './arrival.ts';
import { type Observed, type Runs, closeRun, observe } from './observe.ts';

/**
 * Runs recorded snapshots through the live logic, and gives the arrivals in order of time. A recording may
 * interleave a feed of vehicles with one of trip updates; each keeps its own state, as it does when live.
 */
export async function replaySnapshots(
  snapshots: AsyncIterable<Snapshot> | Iterable<Snapshot>,
  timetables: Timetable[],
): Promise<Arrival[]> {
  const newFeed = () => ({ runs: new Map() as Runs, freshness: null as Freshness | null });
  const feeds = { vehicles: newFeed(), updates: newFeed() };
  const kept = new Map<string, Observed>();

  for await (const snapshot of snapshots) {
    const feed = snapshot.vehicles.length > 0 ? feeds.vehicles : feeds.updates;
    const { verdict, freshness } = judgeSnapshot(feed.freshness, snapshot, null);

    feed.freshness = freshness;
    if (verdict === 'new' || verdict === 'restamped')
      strongest(observe(feed.runs, snapshot, timetables, freshness.at).calls, kept);
  }

  for (const { runs } of Object.values(feeds))
    for (const run of runs.values()) strongest(closeRun(run, timetables), kept);

  return [...kept.values()]
    .sort((a, b) => judgedTimes(a).observed - judgedTimes(b).observed || a.stopSequence - b.stopSequence)
    .map((call) => arrivalOf(call, null));
}
