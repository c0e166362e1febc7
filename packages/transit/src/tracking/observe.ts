import type { Snapshot, VehicleReport } from '../realtime/snapshot.ts';
import type { Timetable } from '../schedule/timetable.ts';
import { followPosition } from './by-position.ts';
import { closeForecast, followPrediction } from './by-prediction.ts';
import { closeProgress, followStatus } from './by-status.ts';
import { closeCall } from './calls.ts';
import { type Mention, keyOf, newRun } from './identify.ts';
import { type Outcome, outcomeOf } from './never-seen.ts';
import { type Call, LONGEST_GAP, type Run, placeOf, planOf } from './run.ts';

/** Feeds go on listing vehicles that fell silent long ago. */
const OLDEST_REPORT = 30 * 60;
const FORGOTTEN_AFTER = 20 * 60;
const LONGEST_TRIP = 6 * 3600;
/** How long a vehicle is still followed on its last trip after the feed has moved it to the next. */
const HAND_OVER = 15 * 60;

export type Runs = Map<string, Run>;

export interface Observed extends Call {
  run: Run;
}

export interface Observation {
  calls: Observed[];
  /** Stops that the operator has just said are skipped. A call taken there from its earlier prediction was none. */
  withdrawn: Pick<Observed, 'run' | 'stopSequence'>[];
  /** Runs whose outcome has just changed, such as those first seen under way. */
  decided: Run[];
  /** The run of each of the snapshot's vehicles, in order. */
  vehicleRuns: (Run | null)[];
  /** Trips that the snapshot names as scheduled, and how many of those the schedule has. */
  trips: number;
  matched: number;
}

/** The calls still open on a run that we have lost sight of. */
export function closeRun(run: Run, timetables: Timetable[]): Observed[] {
  const plan = planOf(run, timetables);
  const calls = [...(plan && run.track ? closeCall(plan, run.track) : []), ...closeProgress(run, plan)];

  return calls.map((call) => ({ ...call, run }));
}

function followVehicle(
  run: Run,
  timetables: Timetable[],
  report: VehicleReport,
  at: number,
  secondHand: boolean,
) {
  const plan = planOf(run, timetables);
  const { lat, lon } = report;
  const course = plan && (lat !== null || run.track) ? plan.timetable.course(plan.trip.pattern) : null;
  run.reportedAt = at;

  if (!plan || !course) return secondHand ? [] : followStatus(run, plan, report, at);
  if (lat === null || lon === null) return [];

  const place = secondHand ? -1 : placeOf(plan, report, 0);
  if (report.status === 'stopped_at') run.atStopAt = at;
  else if (report.status === null) run.atStopAt = undefined;

  return followPosition(run, plan, course, { lat, lon, at, place, secondHand });
}

function isAnotherJourney(run: Run, { trip, copy }: Mention, now: number): boolean {
  const day = copy?.day ?? trip.day;
  const isUntimedRepeat = run.instance >= 0 && run.startsAt === null;
  const isDayOld = run.startsAt !== null && now - run.startsAt > 20 * 3600 && day !== run.day && !run.track;

  return (isUntimedRepeat && run.finished === true) || isDayOld;
}

function isForgotten({ seenAt, canceled, startsAt }: Run, { differential }: Snapshot, now: number): boolean {
  // A differential feed tells of a cancellation once, perhaps hours ahead.
  const staysCancelled = differential && canceled && now < (startsAt ?? 0) + LONGEST_TRIP;

  return now - seenAt > FORGOTTEN_AFTER && !staysCancelled;
}

/** Applies one snapshot, taken at `now`, to a feed's runs, which it changes in place. */
export function observe(runs: Runs, snapshot: Snapshot, timetables: Timetable[], now: number): Observation {
  const result: Observation = {
    calls: [],
    withdrawn: [],
    decided: [],
    vehicleRuns: [],
    trips: 0,
    matched: 0,
  };
  const versions = new Set(timetables.map(({ version }) => version));
  /** The outcome so far of each run that the snapshot names. No other run's can change. */
  const mentioned = new Map<Run, Outcome>();
  const forecast = new Set<Run>();
  const lastRunOf = new Map<string, Run>();

  function add(run: Run, calls: Call[]) {
    for (const call of calls) result.calls.push(Object.assign(call, { run }));
  }

  function runFor(mention: Mention): Run | null {
    const name = keyOf(mention, timetables);
    if (name === null) return null;

    let key = name;
    let run = runs.get(key);

    // A feed may list today's and tomorrow's journeys of one trip side by side.
    const { day } = mention.trip;
    if (run && day !== null && day !== run.day && newRun(name, mention, timetables, now).day !== run.day)
      run = runs.get((key = `${name}|${day}`));

    // A run whose schedule is gone, or that began with none, takes one up as soon as it can.
    const isAdrift =
      mention.trip.relationship === 'scheduled' && !run?.replaced && !versions.has(run?.version ?? 0);
    const hasPlanNow = isAdrift && timetables.some(({ trips }) => trips.has(mention.trip.tripId ?? ''));

    if (!run || hasPlanNow || isAnotherJourney(run, mention, now))
      runs.set(key, (run = newRun(name, mention, timetables, now)));

    run.seenAt = now;
    if (mentioned.has(run)) return run;

    mentioned.set(run, outcomeOf(run));
    if (mention.trip.relationship === 'scheduled') {
      result.trips++;
      if (run.version !== undefined) result.matched++;
    }

    return run;
  }

  for (const [key, run] of runs) {
    if (isForgotten(run, snapshot, now)) {
      result.calls.push(...closeRun(run, timetables));
      runs.delete(key);
      continue;
    }

    if (run.vehicleId === undefined || !run.underWay || now - run.seenAt > HAND_OVER) continue;
    if (run.seenAt >= (lastRunOf.get(run.vehicleId)?.seenAt ?? 0)) lastRunOf.set(run.vehicleId, run);
  }

  for (const report of snapshot.vehicles) {
    const { trip, vehicleId } = report;
    const run = trip && runFor({ trip, vehicleId });
    const at = report.at !== null && report.at <= now + 60 ? report.at : now;
    const last = lastRunOf.get(vehicleId);
    result.vehicleRuns.push(run);
    if (now - at > OLDEST_REPORT) continue;

    // Two vehicles sometimes claim one trip. The first keeps it while it goes on reporting.
    const isOthers = run?.track && run.vehicleId !== vehicleId && at - (run.reportedAt ?? 0) < 60;
    if (run && !run.finished && !isOthers && at >= (run.reportedAt ?? 0) + (run.track ? 1 : 0)) {
      run.vehicleId = vehicleId;
      if (last && last !== run) run.handedOver = true;
      add(run, followVehicle(run, timetables, report, at, false));
    }

    if (last?.track && last !== run && !last.finished && !run?.underWay && at > last.reportedAt!)
      add(last, followVehicle(last, timetables, report, at, true));
  }

  for (const update of snapshot.updates) {
    const run = runFor(update);
    if (!run || forecast.has(run)) continue;

    const { relationship } = update.trip;
    forecast.add(run);
    run.canceled = relationship === 'canceled' || undefined;
    run.deleted = relationship === 'deleted' || undefined;
    run.replaced = relationship === 'replacement' || undefined;
    if (run.replaced) run.version = undefined;

    const { skipped, next = 0 } = run.forecast ?? {};
    if (run.canceled || run.deleted) run.forecast = undefined;
    else add(run, followPrediction(run, timetables, update, now));

    for (const stopSequence of run.forecast?.skipped ?? [])
      if (
        !skipped?.includes(stopSequence) &&
        stopSequence <= (planOf(run, timetables)?.pattern.sequences[next - 1] ?? -1)
      )
        result.withdrawn.push({ run, stopSequence });
  }

  for (const run of runs.values()) {
    if (run.forecast?.expected.length && !forecast.has(run) && !snapshot.differential)
      add(run, closeForecast(run, planOf(run, timetables), now));

    const before = mentioned.get(run);
    if (before && before !== outcomeOf(run)) result.decided.push(run);

    if (!before && now - run.seenAt > LONGEST_GAP && now - (run.reportedAt ?? now) > LONGEST_GAP) {
      result.calls.push(...closeRun(run, timetables));
      run.progress = undefined;
    }
  }

  return result;
}
