import type { VehicleReport } from '../realtime/snapshot.ts';
import { type Call, LONGEST_GAP, type Plan, type Progress, type Run, placeOf, plannedCall } from './run.ts';

function callAt(plan: Plan | null, stop: Progress, arrivedAt: number, departedAt: number | null): Call[] {
  const { stopId, stopSequence } = stop;
  const place = plan?.pattern.sequences.indexOf(stopSequence) ?? -1;
  if (plan && place >= 0) return [plannedCall(plan, place, { arrivedAt, departedAt }, 'status')];
  if (stopId === null) return [];

  return [
    {
      stopId,
      stopSequence,
      scheduledArrival: null,
      scheduledDeparture: null,
      arrivedAt,
      departedAt,
      basis: 'status',
    },
  ];
}

/** The call of a vehicle that was last reported standing at a stop. Waiting at the first stop is no arrival. */
export function closeProgress(run: Run, plan: Plan | null): Call[] {
  const { progress } = run;
  if (!progress || progress.arrivedAt === null || run.finished) return [];

  return progress.stopSequence === plan?.pattern.sequences[0]
    ? []
    : callAt(plan, progress, progress.arrivedAt, null);
}

function callsBetween(plan: Plan | null, last: Progress, now: Progress): Call[] {
  const isRecent = now.at - last.at <= LONGEST_GAP;

  // A feed stamps a status when it changes, so a long wait at the stop just left is not a gap.
  const isNextStop =
    !plan || plan.pattern.sequences.every((each) => each <= last.stopSequence || each >= now.stopSequence);
  const leftAt = now.arrivedAt === null && (isRecent || isNextStop) ? now.at : null;
  if (last.arrivedAt !== null) return callAt(plan, last, last.arrivedAt, leftAt);

  // It was heading for a stop and is now past it, so it called there between the two reports.
  const midway = Math.round((last.at + now.at) / 2);

  return isRecent && isNextStop ? callAt(plan, last, midway, midway) : [];
}

/** Follows a run by the stop that its vehicle is at or heading for. It works without a schedule too. */
export function followStatus(run: Run, plan: Plan | null, report: VehicleReport, at: number): Call[] {
  const last = run.progress;
  const place = plan
    ? placeOf(plan, report, last ? plan.pattern.sequences.indexOf(last.stopSequence) : 0)
    : -1;
  const counted = last ? last.stopSequence + (report.stopId === last.stopId ? 0 : 1) : 1;
  const stopSequence =
    plan?.pattern.sequences[place] ?? report.stopSequence ?? (report.stopId && !plan ? counted : null);
  if (stopSequence === null || (last && stopSequence < last.stopSequence && run.underWay)) return [];

  const isSameStop = stopSequence === last?.stopSequence;
  const stoppedAt = report.status === 'stopped_at' ? at : null;
  const now = {
    at,
    stopId: report.stopId,
    stopSequence,
    arrivedAt: (isSameStop ? last.arrivedAt : null) ?? stoppedAt,
  };
  const calls = last && stopSequence > last.stopSequence ? callsBetween(plan, last, now) : [];

  run.progress = now;
  if (calls.length > 0) run.underWay = true;
  if (!plan || place < 0 || !run.underWay) return calls;

  run.reached = now.arrivedAt === null ? place - 1 : place;
  if (plan.startsAt !== null && run.reached >= 0) {
    const delay = (now.arrivedAt ?? at) - plan.startsAt - plan.timing[2 * place]!;
    run.delay = now.arrivedAt === null ? Math.max(delay, run.delay ?? delay) : delay;
  }

  if (run.reached === plan.pattern.stops.length - 1) {
    calls.push(...closeProgress(run, plan));
    run.finished = true;
  }

  return calls;
}
