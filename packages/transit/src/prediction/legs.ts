// How long vehicles take from one stop to the next, whatever their line.
import type { Pattern } from '../schedule/schedule.ts';
import { type Plan, stopIdAt } from '../tracking/run.ts';
import { type KeptTimes, type Times, keep, timesIn } from './times.ts';

/** What the timetable, and history at most, weigh against one vehicle that has just passed. */
const WEIGHT = { timetable: 0.6, history: 2 };
/** A mean follows about this many of the latest vehicles. */
const REMEMBERED = { recent: 10, usual: 30 };
/** After this many seconds, recent vehicles weigh half. */
const FADES_IN = 3600;
/** Timetables seldom state dwells, so this share of a leg's time is taken for one, up to so many seconds. */
const DWELL = { share: 0.25, most: 30 };
/** In seconds, how late a trip leaves until we know better, and how many vehicles that belief counts for. */
const LEAVES_LATE: Times = { run: 0, dwell: 45, weight: 2 };
/** A leg's time is evened out with so many legs either side. Calling at a stop takes as long as so many metres. */
const EVENED = { legs: 2, metresPerStop: 200 };

export interface Leg {
  /** Of the last few vehicles, the newest of which passed at `at`. */
  recent: KeptTimes;
  at: number;
  /** In this hour on this type of day. */
  usual: KeptTimes;
  /** The percentage of early vehicles that wait here for their time. */
  percentHeld: number;
}

export interface Roads {
  legs: Map<string, Leg>;
  /** The time that vehicles have lately taken, on all legs together, as a multiple of the timetable's. */
  traffic: number;
}

const NONE = keep({ run: 0, dwell: 0, weight: 0 });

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
  return { recent: NONE, at: 0, usual: NONE, percentHeld: 0 };
}

function fadedWeight({ weight }: Times, at: number, now: number): number {
  const age = Math.max(0, now - at) / FADES_IN;

  return weight / (1 + age * age);
}

/** Timetables round to the minute, so half of a leg's time is its share, by length, of the time of the legs around it. */
function secondsTo({ timetable, trip, timing }: Plan, place: number): number {
  const stated = timing[2 * place]! - timing[2 * place - 1]!;
  const stops = timetable.course(trip.pattern)?.stops;
  if (!stops) return stated;

  const last = Math.min(stops.length - 1, place + EVENED.legs);
  let seconds = 0;
  let metres = 0;

  for (let each = Math.max(1, place - EVENED.legs); each <= last; each++) {
    seconds += timing[2 * each]! - timing[2 * each - 1]!;
    metres += stops[each]! - stops[each - 1]! + EVENED.metresPerStop;
  }

  return (stated + (seconds * (stops[place]! - stops[place - 1]! + EVENED.metresPerStop)) / metres) / 2;
}

/** `traffic` stretches the timetable's times. */
export function timetabled(plan: Plan, place: number, traffic: number): Times {
  if (place === 0) return LEAVES_LATE;

  const between = traffic * secondsTo(plan, place);
  const dwell = Math.min(DWELL.most, between * DWELL.share);

  return { run: between - dwell, dwell, weight: WEIGHT.timetable };
}

/** The timetable, history and recent vehicles, each by its weight. */
export function expectedTimes(leg: Leg | undefined, planned: Times, now: number): Times {
  if (!leg) return planned;

  const recent = timesIn(leg.recent);
  const usual = timesIn(leg.usual);
  const ofRecent = fadedWeight(recent, leg.at, now);
  const ofUsual = Math.min(usual.weight / 2, WEIGHT.history);
  const weight = planned.weight + ofRecent + ofUsual;

  return {
    run: (planned.run * planned.weight + recent.run * ofRecent + usual.run * ofUsual) / weight,
    dwell: (planned.dwell * planned.weight + recent.dwell * ofRecent + usual.dwell * ofUsual) / weight,
    weight,
  };
}

/** For each place of a trip, what to expect of the leg that ends there, and the share of early vehicles that wait. */
export type Outlook = { run: number; dwell: number; holds: number }[];

export function outlookOf(plan: Plan, { legs, traffic }: Roads, now: number): Outlook {
  return legKeys(plan).map((key, place) => {
    const leg = legs.get(key);
    const { run, dwell } = expectedTimes(leg, timetabled(plan, place, traffic), now);

    // A timing point is known by a wait in the timetable, or by what early vehicles did there.
    const hasWait = plan.timing[2 * place + 1]! > plan.timing[2 * place]!;

    return { run, dwell, holds: hasWait ? 1 : (leg?.percentHeld ?? 0) / 100 };
  });
}

/** The same, worked out once for all trips with the same stops and times between them. */
export function sharedOutlooks(roads: Roads, now: number): (plan: Plan) => Outlook {
  const known = new Map<string, Outlook>();

  return (plan) => {
    const key = `${plan.timetable.version} ${plan.trip.pattern} ${plan.trip.timing}`;
    if (!known.has(key)) known.set(key, outlookOf(plan, roads, now));

    return known.get(key)!;
  };
}

function withOneMore(mean: Times, weight: number, run: number, dwell: number): KeptTimes {
  return keep({
    run: mean.run + (run - mean.run) / (weight + 1),
    dwell: mean.dwell + (dwell - mean.dwell) / (weight + 1),
    weight: weight + 1,
  });
}

export function addTimes(leg: Leg, run: number, dwell: number, at: number): void {
  const [recent, usual] = [timesIn(leg.recent), timesIn(leg.usual)];
  const ofRecent = fadedWeight(recent, leg.at, at);

  leg.recent = withOneMore(recent, Math.min(ofRecent, REMEMBERED.recent - 1), run, dwell);
  leg.usual = withOneMore(usual, Math.min(usual.weight, REMEMBERED.usual - 1), run, dwell);
  leg.at = Math.max(leg.at, at);
}
