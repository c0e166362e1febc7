// How long vehicles take from one stop to the next, whatever their line.
import type { Pattern } from '../schedule/schedule.ts';
import { type Plan, stopIdAt } from '../tracking/run.ts';

/** What the timetable, and history at most, weigh against one vehicle that has just passed. */
const WEIGHT = { timetable: 1, history: 2 };
/** A mean follows about this many of the latest vehicles. */
const REMEMBERED = { recent: 10, usual: 30 };
/** After this many seconds, recent vehicles weigh half. */
const FADES_IN = 3600;
/** Timetables seldom state dwells, so this share of a leg's time is taken for one, up to so many seconds. */
const DWELL = { share: 0.25, most: 20 };
/** In seconds, how late a trip leaves until we know better. */
const LEAVES_LATE = 45;

/** A mean of the seconds spent driving to a stop and standing at it, and how many vehicles it rests on. */
export interface Times {
  run: number;
  dwell: number;
  weight: number;
}

export interface Leg {
  /** Of the last few vehicles, the newest of which passed at `at`. */
  recent: Times;
  at: number;
  /** In this hour on this type of day. */
  usual: Times;
  /** The share of early vehicles that wait here for their time. */
  holds: number;
}

export interface Roads {
  legs: Map<string, Leg>;
  /** The time that vehicles have lately taken, on all legs together, as a multiple of the timetable's. */
  traffic: number;
}

const NONE: Times = { run: 0, dwell: 0, weight: 0 };

const keysByPattern = new WeakMap<Pattern, string[]>();

/** For each place, the key of the leg that ends there. The first place's leg has only a dwell: how late trips leave. */
export function legKeys(plan: Plan): string[] {
  let keys = keysByPattern.get(plan.pattern);
  if (!keys) {
    keys = plan.pattern.stops.map((_, at) => `${at > 0 ? stopIdAt(plan, at - 1) : ''}>${stopIdAt(plan, at)}`);
    keysByPattern.set(plan.pattern, keys);
  }

  return keys;
}

export function newLeg(): Leg {
  return { recent: NONE, at: 0, usual: NONE, holds: 0 };
}

function recentWeight({ recent, at }: Leg, now: number): number {
  return recent.weight / (1 + (Math.max(0, now - at) / FADES_IN) ** 2);
}

/** `traffic` stretches the timetable's times. */
export function timetabled({ timing }: Plan, place: number, traffic: number): Times {
  if (place === 0) return { run: 0, dwell: LEAVES_LATE, weight: WEIGHT.timetable };

  const between = traffic * (timing[2 * place]! - timing[2 * place - 1]!);
  const dwell = Math.min(DWELL.most, between * DWELL.share);

  return { run: between - dwell, dwell, weight: WEIGHT.timetable };
}

/** The timetable, history and recent vehicles, each by its weight. */
export function expectedTimes(leg: Leg | undefined, planned: Times, now: number): Times {
  if (!leg) return planned;

  const { recent, usual } = leg;
  const [ofRecent, ofUsual] = [recentWeight(leg, now), Math.min(usual.weight / 2, WEIGHT.history)];
  const weight = planned.weight + ofRecent + ofUsual;

  return {
    run: (planned.run * planned.weight + recent.run * ofRecent + usual.run * ofUsual) / weight,
    dwell: (planned.dwell * planned.weight + recent.dwell * ofRecent + usual.dwell * ofUsual) / weight,
    weight,
  };
}

function withOneMore(mean: Times, weight: number, run: number, dwell: number): Times {
  return {
    run: mean.run + (run - mean.run) / (weight + 1),
    dwell: mean.dwell + (dwell - mean.dwell) / (weight + 1),
    weight: weight + 1,
  };
}

export function addTimes(leg: Leg, run: number, dwell: number, at: number): void {
  leg.recent = withOneMore(leg.recent, Math.min(recentWeight(leg, at), REMEMBERED.recent - 1), run, dwell);
  leg.usual = withOneMore(leg.usual, Math.min(leg.usual.weight, REMEMBERED.usual - 1), run, dwell);
  leg.at = Math.max(leg.at, at);
}
