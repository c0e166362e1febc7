import { type Timetable, departuresOfAll } from '../schedule/timetable.ts';
import type { Run } from './run.ts';

/** A trip that has not shown up this long after it should have ended is counted as never seen. */
const WAITED_FOR = 15 * 60;

/** Weakest first: of two outcomes for one trip, the later in this list stands. */
export const OUTCOMES = ['unseen', 'unknown', 'deleted', 'cancelled', 'seen'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export type TripOutcome = Pick<Run, 'tripId' | 'day' | 'instance' | 'routeId' | 'direction'> & {
  startsAt: number;
  outcome: Outcome;
};

export function outcomeOf({ canceled, deleted, underWay, replaced }: Run): Outcome {
  if (canceled) return 'cancelled';
  if (underWay) return 'seen';

  // A replacement has no pattern to be followed along, so not seeing it move shows nothing.
  return deleted ? 'deleted' : replaced ? 'unknown' : 'unseen';
}

/** For those of the runs that are in the schedule. */
export function outcomesOf(runs: Run[]): TripOutcome[] {
  return runs.flatMap((run) => {
    const { tripId, day, instance, routeId, direction, startsAt } = run;

    return startsAt === null
      ? []
      : { tripId, day, instance, routeId, direction, startsAt, outcome: outcomeOf(run) };
  });
}

/**
 * The scheduled trips whose wait ran out between two times. Only those that we watched from their start count,
 * so a feed's outage makes none. Each is stored as unseen unless some feed of the source has seen it.
 */
export function tripsFallenDue(
  timetables: Timetable[],
  watchedSince: number,
  from: number,
  to: number,
): TripOutcome[] {
  return departuresOfAll(timetables, to).flatMap(
    ({ routeId, trip, day, start, startsAt, timing }): TripOutcome[] => {
      const dueAt = startsAt + timing.at(-1)! + WAITED_FOR;
      // Where only a headway is promised, there is no one trip to miss.
      const isLoose = trip.frequencies?.some(({ exact }) => !exact);
      if (startsAt < watchedSince || dueAt <= from || dueAt > to || isLoose) return [];

      const instance = trip.frequencies ? start : -1;

      return [
        { tripId: trip.id, day, instance, routeId, direction: trip.direction, startsAt, outcome: 'unseen' },
      ];
    },
  );
}
