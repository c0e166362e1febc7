import { type Freshness, judgeSnapshot } from '../realtime/freshness.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { announcedIn, withoutSkipped } from './announced.ts';
import type { Arrival } from './arrival-record.ts';
import { arrivalOf, judgedTimes, strongest } from './arrival.ts';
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
  const keep = (calls: Observed[]) =>
    strongest(
      withoutSkipped(calls, announcedIn([feeds.updates.runs], feeds.updates.freshness?.at ?? 0)),
      kept,
    );

  for await (const snapshot of snapshots) {
    const feed = snapshot.vehicles.length > 0 ? feeds.vehicles : feeds.updates;
    const { verdict, freshness } = judgeSnapshot(feed.freshness, snapshot, null);

    feed.freshness = freshness;
    if (verdict === 'new' || verdict === 'restamped')
      keep(observe(feed.runs, snapshot, timetables, freshness.at).calls);
  }

  for (const { runs } of Object.values(feeds))
    keep([...runs.values()].flatMap((run) => closeRun(run, timetables)));

  return [...kept.values()]
    .sort((a, b) => judgedTimes(a).observed - judgedTimes(b).observed || a.stopSequence - b.stopSequence)
    .map((call) => arrivalOf(call, null));
}
