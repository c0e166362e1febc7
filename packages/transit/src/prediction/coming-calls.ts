// The calls that one journey has still to make, with the times that we serve.
import { isCurrent } from '../tracking/announced.ts';
import { type Forecast, LONGEST_DETOUR, type Plan, type Run, stopIdAt } from '../tracking/run.ts';
import { leanEarly } from './lean.ts';
import type { Learned } from './learn.ts';
import { type Likely, freeAfter, likelyTimes, whereaboutsOf } from './likely-times.ts';
import { operatorTimes } from './operator-times.ts';
import type { Scores } from './scores.ts';

/** When a trip will start is in doubt too, so its ranges are this much wider until it has. */
const NOT_BEGUN = 1.4;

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
  learned: Learned;
}

/** What is known of a journey. */
export interface Evidence {
  plan: Plan | null;
  tracked?: Tracked | undefined;
  /** The trip that its vehicle must finish first. */
  before?: Tracked | undefined;
  forecast?: Forecast | undefined;
}

function timesOf({ run, plan, learned: roads }: Tracked, now: number): Likely[] {
  const from = run.finished ? null : whereaboutsOf(run, plan);

  return from && now - from.at <= LONGEST_DETOUR
    ? likelyTimes(plan, from, { roads, now, pace: run.pace })
    : [];
}

function ourTimes(plan: Plan, { tracked, before }: Evidence, now: number): Likely[] {
  const endsAt = before && !tracked?.run.underWay && timesOf(before, now).at(-1)?.arrivesAt;
  if (before && endsAt) return likelyTimes(plan, freeAfter(endsAt), { roads: before.learned, now });

  return tracked ? timesOf(tracked, now) : [];
}

/** The operator's time is served as it stands. The range is ours, as operators give none. */
function asStated(arrivesAt: number, departsAt: number, now: number, spread: number) {
  const { earliest, latest } = leanEarly(arrivesAt, now, spread);

  return { expectedAt: arrivesAt, earliest, latest, departsAt, by: 'operator' as const };
}

function leaning({ arrivesAt, departsAt }: Likely, now: number, spread: number) {
  const { expectedAt, earliest, latest } = leanEarly(arrivesAt, now, spread);
  const leavesAt = Math.max(expectedAt, leanEarly(departsAt, now, spread).expectedAt);

  return { expectedAt, earliest, latest, departsAt: leavesAt, by: 'ours' as const };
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
          ...asStated(arrivesAt, departsAt ?? arrivesAt, now, 1),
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

  const spread = ((tracked ?? before)?.learned.spread ?? 1) * (tracked?.run.underWay ? 1 : NOT_BEGUN);
  const byPlace = (times: Likely[]) => times.reduce<Likely[]>((all, at) => ((all[at.place] = at), all), []);
  const ours = byPlace(ourTimes(plan, evidence, now));
  const theirs = byPlace(forecast ? operatorTimes(plan, forecast) : []);
  const calls: ComingCall[] = [];

  for (let place = nextPlace; place < plan.pattern.stops.length; place++) {
    const stopSequence = plan.pattern.sequences[place]!;
    const skipped = forecast?.skipped?.includes(stopSequence) ?? false;
    const [our, their] = [ours[place], theirs[place]];
    const times =
      their && (serving === 'operator' || !our)
        ? asStated(their.arrivesAt, their.departsAt, now, spread)
        : our && leaning(our, now, spread);
    if (!times) continue;

    const { expectedAt, earliest, latest, departsAt, by } = times;
    const stopId = stopIdAt(plan, place);
    calls.push({ place, stopId, stopSequence, expectedAt, earliest, latest, departsAt, skipped, by });
  }

  return calls;
}
