// The trips that a vehicle may be running, each with how well it fits.
import type { Point } from '../geometry/path.ts';
import { metresBetween } from '../geometry/plane.ts';
import type { Course, Departure } from '../schedule/timetable.ts';
import { locateAnywhere, scheduledOffset } from '../tracking/locate.ts';
import type { Plan } from '../tracking/run.ts';

/** A vehicle this near to a trip's first stop may be waiting to start it. */
const TERMINUS = 400;
/** In seconds: how far either side of the usual delay vehicles tend to be, and how long they tend to wait. */
const USUAL = { late: 300, early: 260, wait: 900 };
/** The usual delay at a trip's start, what it gains each second, and the most that it comes to. */
const DELAY = { atStart: 90, gain: 0.1, most: 180 };
const FURTHEST = { early: 600, late: 1800, lateInOwnBlock: 3600, wait: 1800 };

export interface Candidate extends Departure {
  day: number;
  startsAt: number;
  plan: Plan;
  key: string;
}

export interface Sighting {
  at: number;
  point: Point;
  /** Where its last move began, if that was lately. */
  cameFrom: Point | null;
  /** The candidates are all of the block that it names. */
  inOwnBlock: boolean;
}

export interface Option {
  candidate: Candidate;
  weight: number;
  /** It waits at the trip's start, drives along it, or merely stands somewhere on the way. */
  state: 'waits' | 'drives' | 'stands';
}

type Placing = { along: number; moves: boolean } | 'waiting' | null;

export function isAround(startsAt: number, lasts: number, now: number): boolean {
  return now > startsAt - FURTHEST.wait && now < startsAt + lasts + FURTHEST.lateInOwnBlock;
}

function place(plan: Plan, course: Course, { at, point, cameFrom }: Sighting): Placing {
  const locate = (spot: Point) => locateAnywhere(plan, course, spot, at, -1);
  const along = locate(point);
  const isNearStart = metresBetween(point, plan.timetable.schedule.stops[plan.pattern.stops[0]!]!) < TERMINUS;
  if (along === null) return isNearStart ? 'waiting' : null;

  const before = cameFrom && locate(cameFrom);
  const moves = before !== null && along - before > metresBetween(cameFrom!, point) / 2;
  if (isNearStart && (!moves || along < course.stops[0]! + TERMINUS / 4)) return 'waiting';

  const isOver = along > course.stops.at(-1)! - TERMINUS / 2;

  return isOver || (cameFrom && !moves) ? null : { along, moves };
}

function likelihood(delay: number, into: number, isWaiting: boolean, latest: number): number {
  if (delay > latest || (!isWaiting && delay < -FURTHEST.early)) return 0;

  // Squaring a part of it favours the pairing in which a line's vehicles have kept their order.
  const beyond = delay - Math.min(DELAY.most, DELAY.atStart + DELAY.gain * into);
  const off = Math.abs(beyond) / (beyond > 0 ? USUAL.late : isWaiting ? USUAL.wait : USUAL.early);

  return Math.exp(-off / 2 - off ** 2 / 4);
}

export function optionsOf(sighting: Sighting, candidates: Candidate[]): Option[] {
  const placings = new Map<Course, Placing>();
  const latest = sighting.inOwnBlock ? FURTHEST.lateInOwnBlock : FURTHEST.late;
  const options: Option[] = [];

  for (const candidate of candidates) {
    const { plan, trip, startsAt } = candidate;
    const course = plan.timetable.course(trip.pattern);
    if (!course) continue;

    if (!placings.has(course)) placings.set(course, place(plan, course, sighting));
    const placing = placings.get(course);
    if (!placing) continue;

    const isWaiting = placing === 'waiting';
    const into = isWaiting ? 0 : scheduledOffset(plan, course, placing.along);
    const weight = likelihood(sighting.at - startsAt - into, into, isWaiting, latest);
    const state = isWaiting ? 'waits' : placing.moves ? 'drives' : 'stands';

    if (weight > 0) options.push({ candidate, weight, state });
  }

  return options;
}
