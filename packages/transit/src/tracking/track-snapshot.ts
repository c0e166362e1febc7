// The part of a poll that a replay shares: give vehicles their trips, follow them, and learn from their calls.
import { assignTrips } from '../assignment/assign.ts';
import type { Fleet } from '../assignment/fleet.ts';
import { type Learned, learn, newLearned } from '../prediction/learn.ts';
import { runTrials } from '../prediction/trials.ts';
import type { Snapshot } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { type Announced, withoutSkipped } from './announced.ts';
import { type Runs, observe } from './observe.ts';

export interface Knowledge {
  runs: Runs;
  /** Only a feed that has shown vehicles has these two. */
  fleet?: Fleet | undefined;
  learned?: Learned | undefined;
}

/** Changes `known` in place. The answer's `snapshot` has the trips that vehicles were given. */
export function trackSnapshot(
  known: Knowledge,
  given: Snapshot,
  moment: { timetables: Timetable[]; announced: Announced; now: number },
) {
  const { runs } = known;
  const { timetables, announced, now } = moment;
  if (given.vehicles.length > 0) {
    known.fleet ??= new Map();
    known.learned ??= newLearned();
  }

  const assignment = known.fleet && assignTrips(known.fleet, given.vehicles, { runs, timetables, now });
  const snapshot = assignment ? { ...given, vehicles: assignment.vehicles } : given;
  const observed = observe(runs, snapshot, timetables, now);
  const calls = withoutSkipped(observed.calls, announced);

  if (known.learned) {
    learn(known.learned, calls, timetables);
    runTrials(known.learned, { ...observed, calls }, moment);
  }

  return { ...observed, calls, snapshot, assigned: assignment?.assigned ?? null };
}
