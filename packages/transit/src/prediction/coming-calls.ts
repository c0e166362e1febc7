// The calls that one journey has still to make, with the times that we serve.
import { isCurrent } from '../tracking/announced.ts';
import { type Forecast, LONGEST_DETOUR, type Plan, type Run, stopIdAt } from '../tracking/run.ts';
import { leanEarly, rangeAround } from './lean.ts';
import type { Outlook } from './legs.ts';
import { type Likely, freeAfter, likelyTimes, whereaboutsOf } from './likely-times.ts';
import { operatorTimes } from './operator-times.ts';
import type { Scores } from './scores.ts';

/** When a trip will start is in doubt too, so its ranges are this much wider until it has. */
const NOT_BEGUN = 1.3;

/** A call that is still to come. Times are Unix seconds. */
export interface ComingCall {
  /** The stop's place in the trip's pattern; -1 on a trip that is not in the schedule. */
  place: number;
  stopId: string;
  stopSequence: number;
  /** The arrival, or the departure from a trip's first stop. */
  expectedAt: number;
  /** The range that should hold it four times in five. */
  earliest: number;
  latest: number;
  /** When the vehicle is expected to leave. */
  departsAt: number;
  skipped: boolean;
  by: Scores['serving'];
}

/** A run whose vehicle has reported lately, with what its feed has learned. */
export interface Tracked {
  run: Run;
  plan: Plan;
  spread: number;
  outlookOf(this: void, plan: Plan): Outlook;
}

/** What is known of a journey. */
export interface Evidence {
  plan: Plan | null;
  tracked?: Tracked | undefined;
  /** The trip that its vehicle must finish first. */
  before?: Tracked | undefined;
  forecast?: Forecast | undefined;
}

function timesOf({ run, plan, outlookOf }: Tracked, now: number): Likely[] {
  const from = run.finished ? null : whereaboutsOf(run, plan);

  return from && now - from.at <= LONGEST_DETOUR
    ? likelyTimes(plan, from, { outlook: outlookOf(plan), now, pace: run.pace })
    : [];
}

function ourTimes(plan: Plan, { tracked, before }: Evidence, now: number): Likely[] {
  const endsAt = before && !tracked?.run.underWay && timesOf(before, now).at(-1)?.arrivesAt;
  if (before && endsAt) return likelyTimes(plan, freeAfter(endsAt), { outlook: before.outlookOf(plan), now });

  return tracked ? timesOf(tracked, now) : [];
}

function unplannedCalls({ expected, passed = [] }: Forecast, now: number): ComingCall[] {
  return expected.flatMap(([place, arrivesAt, departsAt, stopId, sequence = -1], ahead) =>
    stopId === undefined || arrivesAt === null
      ? []
      : {
          place,
          stopId,
          stopSequence: sequence < 0 ? passed.length + ahead + 1 : sequence,
          skipped: false,
          expectedAt: arrivesAt,
          ...rangeAround(arrivesAt, now, 1),
          departsAt: departsAt ?? arrivesAt,
          by: 'operator' as const,
        },
  );
}

/** Where only one side has a time for a stop, that is served. Otherwise `serving` decides. */
export function comingCalls(
  evidence: Evidence,
  { nextPlace, serving, now }: { nextPlace: number; serving: Scores['serving']; now: number },
): ComingCall[] {
  const { plan, tracked, before } = evidence;
  const forecast = isCurrent(evidence.forecast, now) ? evidence.forecast : undefined;
  if (!plan) return forecast ? unplannedCalls(forecast, now) : [];

  const spread = ((tracked ?? before)?.spread ?? 1) * (tracked?.run.underWay ? 1 : NOT_BEGUN);
  const ours = ourTimes(plan, evidence, now);
  const ourFirst = ours[0]?.place ?? 0;
  const wait = ours[0]?.place === 0 ? ours[0].departsAt - now : 0;
  const theirs = forecast && new Map(operatorTimes(plan, forecast).map((times) => [times.place, times]));
  const calls: ComingCall[] = [];

  for (let place = nextPlace; place < plan.pattern.stops.length; place++) {
    const our = ours[place - ourFirst];
    const their = serving === 'operator' || !our ? theirs?.get(place) : undefined;
    const likely = their ?? our;
    if (!likely) continue;

    // The operator's time is served as it stands. The range is ours, as operators give none.
    const { earliest, latest } = rangeAround(likely.arrivesAt, now, spread);
    const stopSequence = plan.pattern.sequences[place]!;
    const expectedAt = their?.arrivesAt ?? leanEarly(likely.arrivesAt, now, wait);

    calls.push({
      place,
      stopId: stopIdAt(plan, place),
      stopSequence,
      expectedAt,
      earliest,
      latest,
      departsAt: their?.departsAt ?? Math.max(expectedAt, leanEarly(likely.departsAt, now, wait)),
      skipped: forecast?.skipped?.includes(stopSequence) ?? false,
      by: their ? 'operator' : 'ours',
    });
  }

  return calls;
}
