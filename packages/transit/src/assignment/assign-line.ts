import type { Point } from '../geometry/path.ts';
import type { VehicleReport } from '../realtime/snapshot.ts';
import type { Trip } from '../schedule/schedule.ts';
import { type Timetable, departuresAround, inForce } from '../schedule/timetable.ts';
import type { Runs } from '../tracking/observe.ts';
import { planFor } from '../tracking/run.ts';
import { chancesOf } from './chances.ts';
import { type Member, keyOfAssigned } from './fleet.ts';
import { type Candidate, isAround, optionsOf } from './options.ts';

/** Below this chance a vehicle is left as it is. */
const SURE = 0.75;
/** Below this chance it loses its trip. */
const DOUBTED = 0.2;
/** The weight of running no scheduled trip, where a trip that fits perfectly has 1. */
const NO_TRIP = { byPlace: 0.002, inOwnBlock: 1e-20 };
/** How much likelier a vehicle is to go on with its trip or its block than to change. */
const KEEPS_ON = 8;
/** In seconds. An older move no longer shows which way a vehicle is heading. */
const HEADING_LASTS = 180;

export interface Seeker {
  report: VehicleReport & Point;
  member: Member;
}

export interface Line {
  routeId: string;
  /** Its vehicles whose trip is in question. */
  seekers: Seeker[];
  /** The keys of the trips that vehicles are known to be running, and the blocks that its vehicles name. */
  taken: Set<string>;
  blocks: Set<string>;
}

function assignedOf({ trip, day, start }: Pick<Candidate, 'trip' | 'day' | 'start'>) {
  return { tripId: trip.id, day, start: trip.frequencies ? start : null };
}

function candidatesOf({ routeId, taken }: Line, runs: Runs, timetables: Timetable[], now: number) {
  const isWanted = (startsAt: number, lasts: number) => isAround(startsAt, lasts, now);
  const candidates: Candidate[] = [];

  for (const { trip, day, start, startsAt } of departuresAround(timetables, routeId, now, isWanted)) {
    const key = keyOfAssigned(assignedOf({ trip, day, start }));
    const run = runs.get(key);
    if (taken.has(key) || run?.finished || run?.canceled || run?.deleted) continue;

    const plan = planFor(inForce(timetables, day)!, trip, startsAt);
    candidates.push({ trip, day, start, startsAt, key, plan });
  }

  return candidates;
}

/** Feeds name a block by its id or as a brigade. */
function isInBlock({ block, brigade }: Trip, isWanted: (name: string) => boolean): boolean {
  return (block !== undefined && isWanted(block)) || (brigade !== undefined && isWanted(brigade));
}

function followsOn({ before }: Member, { plan: { timetable }, trip, day }: Candidate): boolean {
  const last = before?.day === day ? timetable.trips.get(before.tripId) : undefined;

  return last !== undefined && timetable.nextInBlock(last, day) === trip;
}

function chooserOf({ report, member }: Seeker, candidates: Candidate[], { blocks }: Line) {
  const isOwn = (name: string) => name === report.block;
  const isNamed = (name: string) => blocks.has(name);
  const own = candidates.filter(({ trip }) => isInBlock(trip, isOwn));
  const inOwnBlock = own.length > 0;
  const direction = report.trip?.direction ?? null;
  const open = (inOwnBlock ? own : candidates.filter(({ trip }) => !isInBlock(trip, isNamed))).filter(
    ({ trip }) => direction === null || (trip.direction ?? direction) === direction,
  );

  const { from, movedAt, seenAt: at, before } = member;
  const cameFrom = at - movedAt <= HEADING_LASTS ? from : null;
  const begun = before && keyOfAssigned(before);

  const options = optionsOf({ at, point: report, cameFrom, inOwnBlock }, open).map((option) => {
    const { candidate, weight } = option;
    const keepsOn = followsOn(member, candidate) || candidate.key === begun;

    // Many vehicles wait at a terminus, and only a block tells which of them leaves next.
    const isShown = option.state === 'drives' || (option.state === 'waits' && (keepsOn || inOwnBlock));

    return { candidate, isShown, key: candidate.key, weight: keepsOn ? weight * KEEPS_ON : weight };
  });

  return { options, none: NO_TRIP[inOwnBlock ? 'inOwnBlock' : 'byPlace'] };
}

/** Weighs a line's vehicles together, and gives a trip to each whose trip is clear. */
export function assignLine(line: Line, runs: Runs, timetables: Timetable[], now: number): void {
  const candidates = candidatesOf(line, runs, timetables, now);
  const choosers = line.seekers.map((seeker) => chooserOf(seeker, candidates, line));

  for (const [seeker, chances] of chancesOf(choosers).entries()) {
    const { member } = line.seekers[seeker]!;
    const { options } = choosers[seeker]!;
    const best = options[chances.findIndex((chance) => chance >= SURE)];
    const current = member.trip && keyOfAssigned(member.trip);

    member.searchedAt = now;
    if ((chances[options.findIndex(({ key }) => key === current)] ?? 1) < DOUBTED) member.trip = null;
    if (!best?.isShown || best.key === current) continue;

    for (const { member: other } of line.seekers)
      if (other.trip && keyOfAssigned(other.trip) === best.key) other.trip = null;
    member.trip = assignedOf(best.candidate);
  }
}
