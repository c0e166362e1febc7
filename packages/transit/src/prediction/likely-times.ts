// The times at which a vehicle is likeliest to reach its coming stops.
import type { Plan, Run, Track } from '../tracking/run.ts';
import type { Outlook } from './legs.ts';

/** In seconds: the least that a vehicle stands between two trips, and takes to pull away. */
const LAYOVER = 90;
const PULLING_AWAY = 40;
/** The share of a vehicle's own pace that lasts, and of a dwell that is still to come while it stands at the stop. */
const PACE_LASTS = 0.25;
const DWELL_LEFT = 0.2;
/** A vehicle that has stood for longer than `usual` seconds will stand for a share of the excess again, up to `most`. */
const STANDING = { usual: 60, share: 0.5, most: 180 };
/** A vehicle that seems further ahead of a trip that it has not begun is still on its way to the start. */
const EARLIEST = { atStart: 120, onTheWay: 600 };
/** A vehicle that is not on its course yet is taken to be laying over, until it is this long overdue. */
const OVERDUE = 600;
/** Within this many metres of its first stop, a vehicle has not begun its trip. */
const TERMINUS = 150;

export interface Likely {
  place: number;
  /** At the first stop, the same as the departure. */
  arrivesAt: number;
  departsAt: number;
}

/** Where a vehicle was at `at`: at the stop of `place`, or with a share of the leg to that stop still to drive. */
export interface Whereabouts {
  at: number;
  place: number;
  toDrive: number;
  /** When it reached that stop, if it has. */
  arrivedAt?: number | undefined;
  /** It will not move on before this. */
  standsUntil?: number;
}

function waitingAt(at: number): Whereabouts {
  return { at, place: 0, toDrive: 0 };
}

function onCourse({ fixes, doubted, still, next, open }: Track, stops: number[]): Whereabouts | null {
  // A leap makes no call until it is borne out, but most are true.
  const [at, along] = doubted ?? fixes.at(-1)!;
  const overStood = doubted ? 0 : Math.max(0, at - still[0] - STANDING.usual);
  const standsUntil = at + Math.min(STANDING.most, STANDING.share * overStood);
  if (open?.departedAt === null && !doubted)
    return { at, place: next - 1, toDrive: 0, arrivedAt: open.arrivedAt ?? at, standsUntil };
  if (next >= stops.length) return null;

  const toDrive = (stops[next]! - along) / (stops[next]! - stops[next - 1]! || 1);

  return { at, place: next, toDrive: Math.min(1, Math.max(0, toDrive)), standsUntil };
}

export function whereaboutsOf(run: Run, plan: Plan): Whereabouts | null {
  const { track, progress, startsAt, underWay, reportedAt = 0 } = run;
  const stops = track && plan.timetable.course(plan.trip.pattern)?.stops;

  if (track && stops) {
    const [at, along] = track.fixes.at(-1)!;
    const { next } = track;
    const isEarly = startsAt !== null && at < startsAt + (plan.timing[2 * next - 1] ?? 0) - EARLIEST.onTheWay;
    const isBeforeStart = startsAt !== null && at < startsAt - EARLIEST.atStart;
    if (!underWay && (along < stops[0]! + TERMINUS || isEarly || isBeforeStart)) return waitingAt(reportedAt);

    const found = onCourse(track, stops);

    // Many lay over beyond the first stop.
    return found && !underWay && startsAt !== null
      ? { ...found, standsUntil: Math.max(found.standsUntil!, startsAt + PULLING_AWAY) }
      : found;
  }

  const place = progress ? plan.pattern.sequences.indexOf(progress.stopSequence) : -1;
  if (progress && place > 0) {
    const { at, arrivedAt } = progress;

    return arrivedAt === null
      ? { at: run.leftPlace === place - 1 ? (run.leftAt ?? at) : at, place, toDrive: 1 }
      : { at, place, toDrive: 0, arrivedAt };
  }

  return place === 0 || reportedAt < (startsAt ?? 0) + OVERDUE ? waitingAt(reportedAt) : null;
}

/** In whole seconds, since V8 allocates each fraction apart and a feed has 100,000 of these. */
function likelyAt(place: number, arrivesAt: number, departsAt: number): Likely {
  return { place, arrivesAt: Math.round(arrivesAt), departsAt: Math.round(departsAt) };
}

/** `pace` is that of the vehicle's run. */
export function likelyTimes(
  plan: Plan,
  from: Whereabouts,
  { outlook, now, pace = 1000 }: { outlook: Outlook; now: number; pace?: number | undefined },
): Likely[] {
  const { timing, startsAt } = plan;
  const slowness = 1 + PACE_LASTS * (pace / 1000 - 1);
  const times: Likely[] = [];
  let time = from.standsUntil ?? from.at;

  for (let place = from.place; place < outlook.length; place++) {
    const { run, dwell, holds } = outlook[place]!;
    const due = startsAt === null ? -Infinity : startsAt + timing[2 * place + 1]!;
    const isNext = place === from.place;

    if (place === 0) {
      time = Math.max(due + dwell, from.at + PULLING_AWAY, now);
      times.push(likelyAt(place, time, time));
      continue;
    }

    const driven = Math.max(now, time + run * slowness * (isNext ? from.toDrive : 1));
    const arrivesAt = isNext ? (from.arrivedAt ?? driven) : driven;
    time = Math.max(now, arrivesAt + dwell * slowness, isNext ? time + dwell * DWELL_LEFT : 0);

    // At a timing point, an early vehicle waits.
    if (due > time) time += holds * (due - time);
    times.push(likelyAt(place, arrivesAt, time));
  }

  return times;
}

/** When a vehicle that ends one trip at `endsAt` can start the next. */
export function freeAfter(endsAt: number): Whereabouts {
  return waitingAt(endsAt + LAYOVER);
}
