// What is remembered of the vehicles that name a line but no trip.
import type { Point } from '../geometry/path.ts';
import { metresBetween } from '../geometry/plane.ts';
import type { Run } from '../tracking/run.ts';

/** A shorter move may be an error of the receiver. */
const MOVE = 60;

export interface Member {
  /** The line and block that it last named. */
  duty: string;
  seenAt: number;
  /** Where its last move began and ended, and when it ended. */
  from: Point | null;
  to: Point;
  movedAt: number;
  searchedAt: number;
  /** The trip that it is assigned to, and the one that it ran before. */
  trip: Assigned | null;
  before: Assigned | null;
}

export interface Assigned extends Pick<Run, 'tripId' | 'day'> {
  /** The start of a trip that repeats by frequency. */
  start: number | null;
}

export type Fleet = Map<string, Member>;

/** The same as its run's key among the feed's runs. */
export function keyOfAssigned({ tripId, start }: Assigned): string {
  return start === null ? tripId : `${tripId}|${start}`;
}

/** A vehicle that changes its line or block starts afresh. */
export function sight(fleet: Fleet, id: string, duty: string, point: Point, at: number): Member {
  let member = fleet.get(id);
  if (member?.duty !== duty) {
    member = { duty, seenAt: at, from: null, to: point, movedAt: 0, searchedAt: 0, trip: null, before: null };
    fleet.set(id, member);
  }

  if (at > member.seenAt && metresBetween(member.to, point) >= MOVE) {
    member.from = member.to;
    member.to = point;
    member.movedAt = at;
  }
  member.seenAt = Math.max(at, member.seenAt);

  return member;
}
